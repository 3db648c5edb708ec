#include "server/store/schema.h"

#include "common/base/util.h"

#include <stdio.h>
#include <sys/stat.h>

#define APPLICATION_ID 0x474c4f4d /* "GLOM" */
#define PAGE_BYTES 4096
#define OPENING_TIMEOUT_MS 500

static Database *settled(Database *database, Problem *problem) {
    if (database_settle(database, problem)) {
        return database;
    }
    database_close(database);
    return NULL;
}

static void run_steps(Database *database, const Schema *schema, int from) {
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
             schema->version);
    database_script(database, "BEGIN IMMEDIATE");
    for (int version = from; version < schema->version; version++) {
        database_script(database, schema->steps[version]);
    }
    database_script(database, stamp);
    database_script(database, "COMMIT");
}

static Database *open_in_memory(const Schema *schema, Problem *problem) {
    Database *database = database_connect("memory", SQLITE_OPEN_READWRITE | SQLITE_OPEN_MEMORY);
    database_script(database, "PRAGMA page_size = 4096");
    run_steps(database, schema, 0);
    return settled(database, problem);
}

static int64_t size_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : -1;
}

/* The file appears whole, so one that is empty has been cut short. */
static bool create_file(const Schema *schema, const char *path, Problem *problem) {
    if (size_of(path_with_suffix(path, "-wal").text) > 0) {
        return problem_set(problem, "%s is missing; put it back, or move %s-wal away to start afresh", path,
                           path);
    }
    Database *draft = open_in_memory(schema, problem);
    if (!draft) {
        return false;
    }
    sqlite3_int64 size = 0;
    void *bytes = sqlite3_serialize(draft->handle, "main", &size, 0);
    bool created = bytes ? file_replace(path, bytes, (size_t)size, problem)
                         : problem_set(problem, "cannot make %s: out of memory", path);
    sqlite3_free(bytes);
    database_close(draft);
    return created;
}

/* Checks what the file is, and gives its version. */
static int identify(Database *database, const Schema *schema, const char *pragmas) {
    const char *path = database->path.text;
    /* SQLite would take an empty file for a new one, and fill out a part of a page with zeros. */
    int64_t size = size_of(path);
    if (size == 0 ||
        (size > 0 && size % PAGE_BYTES != 0 && size_of(path_with_suffix(path, "-wal").text) <= 0)) {
        database->failed = true;
        problem_set(&database->problem,
                    "cannot use %s: it is damaged or cut short, so restore it from a backup", path);
    }
    if (!database->failed) {
        sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
        sqlite3_busy_timeout(database->handle, OPENING_TIMEOUT_MS);
    }
    database_script(database, pragmas);
    database_script(database, "PRAGMA cache_size = -256");
    int64_t application = database_run(database, "PRAGMA application_id", NULL);
    int version = (int)database_run(database, "PRAGMA user_version", NULL);
    if (!database->failed && (application != APPLICATION_ID || version < 1)) {
        database->failed = true;
        problem_set(&database->problem, "cannot use %s: it is not Gloam's; choose another data folder", path);
    } else if (!database->failed && version > schema->version) {
        database->failed = true;
        problem_set(&database->problem,
                    "cannot use %s: it has format %d, from a newer version of Gloam; upgrade to open it",
                    path, version);
    }
    return version;
}

static void check_soundness(Database *database) {
    /* With no argument: SQLite 3.46 and later take one for a table's name, not for a count of errors. */
    if (!database_run(database, "SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1", NULL)) {
        database_check(database, SQLITE_CORRUPT);
    }
}

static void upgrade(Database *database, const Schema *schema, int version) {
    char suffix[16];
    snprintf(suffix, sizeof suffix, ".v%d", version);
    Path copy = path_with_suffix(database->path.text, suffix);
    /* An empty file is made first so that the copy is private. */
    if (!file_replace(copy.text, "", 0, &database->problem)) {
        database->failed = true;
        database->result = SQLITE_IOERR;
        return;
    }
    database_run(database, "VACUUM INTO ?", SQL_VALUES(SQL_TEXT(copy.text)));
    if (database->failed) {
        remove(copy.text);
    }
    run_steps(database, schema, version);
}

Database *schema_try(const Schema *schema, const char *path) {
    Problem problem;
    bool exists = file_exists(path) || create_file(schema, path, &problem);
    Database *database = database_connect(path, SQLITE_OPEN_READWRITE);
    if (!exists) {
        database->failed = true;
        database->problem = problem;
    }
    int version = identify(database, schema, "");
    if (!database->failed && sqlite3_db_readonly(database->handle, "main") == 1) {
        database_check(database, SQLITE_READONLY);
    }
    check_soundness(database);
    database_script(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                              "PRAGMA journal_size_limit = 4194304; BEGIN IMMEDIATE; COMMIT");
    if (!database->failed && version < schema->version) {
        upgrade(database, schema, version);
    }
    if (!database->failed) {
        sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
        sqlite3_busy_timeout(database->handle, 0);
    }
    return database;
}

Database *schema_open(const Schema *schema, const char *path, Problem *problem) {
    return path ? settled(schema_try(schema, path), problem) : open_in_memory(schema, problem);
}

Database *schema_open_stand_in(const Schema *schema, const char *path, Problem *problem) {
    /* A connection that shares with no other needs no -shm file. */
    Database *file = database_connect(path, SQLITE_OPEN_READWRITE);
    int version = identify(file, schema, "PRAGMA locking_mode = EXCLUSIVE");
    check_soundness(file);
    if (!settled(file, problem)) {
        return NULL;
    }
    Database *copy = database_connect(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_MEMORY);
    sqlite3_backup *progress = sqlite3_backup_init(copy->handle, "main", file->handle, "main");
    database_check(copy, progress ? sqlite3_backup_step(progress, -1) : SQLITE_NOMEM);
    sqlite3_backup_finish(progress);
    database_close(file);
    run_steps(copy, schema, version);
    return settled(copy, problem);
}

Database *schema_open_to_read(const Schema *schema, const char *path, Problem *problem) {
    Database *database = database_connect(path, SQLITE_OPEN_READONLY);
    identify(database, schema, "");
    return settled(database, problem);
}
