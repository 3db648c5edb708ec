/* What can be mended before a database is opened. Nothing is deleted: it is set aside, and the log says
 * where. */
#include "server/store/schema.h"
#include "server/store/store_parts.h"

#include <errno.h>
#include <string.h>

bool repair_leftover_wal(const char *path, Log *log, Problem *problem) {
    Path wal = path_with_suffix(path, "-wal");
    if (file_info(wal.text).size <= 0) {
        return true;
    }
    /* A database in use is marked as having a -wal file before one is written. No copy that we make is. */
    Database *database = database_connect(path, SQLITE_OPEN_READONLY);
    bool is_copy = database_journal_kind(database) == JOURNAL_ROLLBACK;
    database_close(database);
    if (!is_copy) {
        return true;
    }
    Path aside = path_unused(path_with_suffix(wal.text, ".old").text);
    if (!file_rename(wal.text, aside.text)) {
        return problem_set(problem, "cannot move away %s, which is another database's: %s", wal.text,
                           strerror(errno));
    }
    log_event(log, LEVEL_WARNING, "storage_repaired", FIELDS(TEXT_FIELD("file", aside.text)),
              "%s was left by the database that %s replaced, and is now %s", wal.text, path, aside.text);
    return true;
}

static bool is_sound(Database *database, const char *table) {
    bool passes = database_run(database, "SELECT quick_check = 'ok' FROM pragma_quick_check(?) LIMIT 1",
                               SQL_VALUES(SQL_TEXT(table)));
    return database_settle(database, &(Problem){""}) && passes;
}

/* The SQL that copies every table but the saved game's, or NULL if one is damaged. For sqlite3_free. */
static char *plan_copying(Database *old) {
    sqlite3_str *sql = sqlite3_str_new(NULL);
    bool is_whole = true;
    sqlite3_stmt *tables = database_query(old,
                                          "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != "
                                          "'saved_game' AND name NOT GLOB 'sqlite_*'",
                                          NULL);
    while (is_whole && database_row(old, tables)) {
        const char *name = (const char *)sqlite3_column_text(tables, 0);
        is_whole = is_sound(old, name);
        sqlite3_str_appendf(sql, "INSERT INTO main.\"%w\" SELECT * FROM old.\"%w\";", name, name);
    }
    if (!is_whole || old->failed) {
        sqlite3_str_reset(sql);
    }
    return sqlite3_str_finish(sql);
}

static bool rebuild(const char *path, const char *draft, int version, const char *copying, bool has_world) {
    Problem problem;
    Database *fresh = schema_open(&(Schema){current_schema.steps, version}, draft, &problem);
    if (!fresh) {
        return false;
    }
    database_script(fresh, "PRAGMA journal_mode = DELETE");
    sqlite3_db_config(fresh->handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(fresh->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    Path literal = path_join(path[0] == '/' ? "" : ".", path);
    database_run(fresh, "ATTACH ? AS old", SQL_VALUES(SQL_TEXT(literal.text)));
    database_script(fresh, copying);
    database_script(fresh,
                    has_world ? "INSERT INTO main.saved_game SELECT id, seed, round, saved_at,"
                                " iif(length(world) > 0, world, x'00') FROM old.saved_game"
                              : "INSERT INTO main.saved_game VALUES (1, random() & 0xffffffff, 1, 0, x'00')");
    bool is_rebuilt = database_settle(fresh, &problem);
    if (is_rebuilt && !has_world) {
        /* The labels come before the world in its row, and may have been spared. */
        database_script(fresh, "REPLACE INTO main.saved_game SELECT id, seed, round, saved_at, x'00'"
                               " FROM old.saved_game");
    }
    database_close(fresh);
    return is_rebuilt;
}

bool repair_around_world(const char *path, Log *log) {
    Problem problem;
    Database *old = schema_open_to_read(&current_schema, path, &problem);
    if (!old) {
        return false;
    }
    int version = (int)database_run(old, "PRAGMA user_version", NULL);
    bool has_world = is_sound(old, "saved_game");
    char *copying = plan_copying(old);
    database_close(old);

    Path draft = path_unused(path_with_suffix(path, ".draft").text);
    Path aside = path_unused(path_with_suffix(path, ".damaged").text);
    bool is_repaired = copying && rebuild(path, draft.text, version, copying, has_world) &&
                       file_copy(path, aside.text, &problem) && file_rename(draft.text, path);
    sqlite3_free(copying);
    if (!is_repaired) {
        remove(draft.text);
        remove(aside.text);
        return false;
    }
    folder_sync(path_folder_of(path).text);
    log_event(
        log, LEVEL_WARNING, "storage_repaired", FIELDS(TEXT_FIELD("file", aside.text)),
        "%s was damaged, and has been rebuilt with all its heroes, scores and rulings; the old file is %s",
        path, aside.text);
    return repair_leftover_wal(path, log, &problem);
}
