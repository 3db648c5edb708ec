#include "server/store/schema.h"

#include "common/base/util.h"

#include <stdio.h>

#define APPLICATION_ID 0x474c4f4d /* "GLOM" */
#define PAGE_BYTES 4096
#define OPENING_TIMEOUT_MS 500

static const char *const steps[] = {
    /* A player's row is replaced at each write, so `id` orders players by when they were last seen. */
    "CREATE TABLE players (id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE, name TEXT NOT NULL,"
    " hero BLOB NOT NULL, is_kept INTEGER NOT NULL, seen_at INTEGER NOT NULL);"
    "CREATE INDEX passers_by ON players (id) WHERE NOT is_kept;"

    "CREATE TABLE runs (id INTEGER PRIMARY KEY, key BLOB NOT NULL, name TEXT NOT NULL,"
    " score INTEGER NOT NULL, kills INTEGER NOT NULL, level INTEGER NOT NULL, depth INTEGER NOT NULL,"
    " treasure INTEGER NOT NULL, seconds INTEGER NOT NULL, seed INTEGER NOT NULL, ended_at INTEGER NOT NULL);"
    "CREATE INDEX best_runs ON runs (score DESC, id);"

    /* Runs counted by each leading part of their score. A rank is a sum of at most 256 rows for each shift.
     */
    "CREATE VIEW shifts (shift) AS VALUES (0), (8), (16), (24), (32), (40), (48), (56);"
    "CREATE TABLE tally (shift INTEGER, prefix INTEGER, runs INTEGER NOT NULL, PRIMARY KEY (shift, prefix))"
    " WITHOUT ROWID;"
    "CREATE TRIGGER tally_run AFTER INSERT ON runs BEGIN"
    " INSERT INTO tally SELECT shift, new.score >> shift, 1 FROM shifts WHERE true"
    " ON CONFLICT (shift, prefix) DO UPDATE SET runs = runs + 1; END;"

    "CREATE TABLE rulings (kind INTEGER, subject TEXT, name TEXT NOT NULL, until INTEGER NOT NULL,"
    " PRIMARY KEY (kind, subject)) WITHOUT ROWID;"

    "CREATE TABLE saved_game (id INTEGER PRIMARY KEY CHECK (id = 1), seed INTEGER NOT NULL,"
    " round INTEGER NOT NULL, saved_at INTEGER NOT NULL, world BLOB NOT NULL);",

    "ALTER TABLE players ADD COLUMN is_known INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE players ADD COLUMN ignored TEXT NOT NULL DEFAULT '';"
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;"
    "ALTER TABLE rulings ADD COLUMN reason TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE rulings ADD COLUMN address TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE rulings ADD COLUMN new_keys_until INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE party_worlds (number INTEGER PRIMARY KEY, world BLOB NOT NULL);"

    /* Every run so far was a classic one. */
    "ALTER TABLE runs ADD COLUMN mode TEXT NOT NULL DEFAULT 'classic';"
    "ALTER TABLE runs ADD COLUMN tier TEXT NOT NULL DEFAULT 'normal';"
    "ALTER TABLE runs ADD COLUMN day TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE runs ADD COLUMN board TEXT NOT NULL DEFAULT 'classic';"
    "ALTER TABLE runs ADD COLUMN is_won INTEGER NOT NULL DEFAULT 0;"
    "DROP INDEX best_runs; CREATE INDEX best_runs ON runs (board, score DESC, id);"
    "DROP TRIGGER tally_run; ALTER TABLE tally RENAME TO classic_tally;"
    "CREATE TABLE tally (board TEXT, shift INTEGER, prefix INTEGER, runs INTEGER NOT NULL,"
    " PRIMARY KEY (board, shift, prefix)) WITHOUT ROWID;"
    "INSERT INTO tally SELECT 'classic', shift, prefix, runs FROM classic_tally; DROP TABLE classic_tally;"
    "CREATE TRIGGER tally_run AFTER INSERT ON runs BEGIN"
    " INSERT INTO tally SELECT new.board, shift, new.score >> shift, 1 FROM shifts WHERE true"
    " ON CONFLICT (board, shift, prefix) DO UPDATE SET runs = runs + 1; END;"
    "CREATE TRIGGER untally_run AFTER DELETE ON runs BEGIN"
    " UPDATE tally SET runs = runs - 1 WHERE board = old.board"
    " AND (shift, prefix) IN (SELECT shift, old.score >> shift FROM shifts); END;",
};

const Schema current_schema = {steps, COUNT_OF(steps)};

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

static bool has_wal(const char *path) {
    return file_info(path_with_suffix(path, "-wal").text).size > 0;
}

/* The file appears whole, so one that is empty has been cut short. */
static bool create_file(const Schema *schema, const char *path, Problem *problem) {
    if (has_wal(path)) {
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
    FileInfo file = file_info(path);
    if (file.kind != FILE_ABSENT && (file.size == 0 || (file.size % PAGE_BYTES != 0 && !has_wal(path)))) {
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
