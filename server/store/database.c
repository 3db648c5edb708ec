#include "server/store/database.h"

#include "common/base/text.h"
#include "common/base/util.h"

#include <stdlib.h>
#include <string.h>

#define WRITE_VERSION_OFFSET 18 /* In SQLite's file header. */

static const char *cure_for(int result) {
    switch (result & 0xff) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return "it is damaged or cut short, so restore it from a backup";
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        return "another program is writing to it, so close that";
    case SQLITE_FULL:
        return "free some space on the disk";
    case SQLITE_IOERR:
        return "check the disk and its free space";
    default:
        return "check that this user may write to it and to its folder";
    }
}

void database_check(Database *database, int result) {
    if (result != SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE && !database->failed) {
        database->failed = true;
        database->result = result & 0xff;
        problem_set(&database->problem, "cannot use %s: %s; %s", database->path.text,
                    result == sqlite3_errcode(database->handle) ? sqlite3_errmsg(database->handle)
                                                                : sqlite3_errstr(result),
                    cure_for(result));
    }
}

Database *database_connect(const char *path, int flags) {
    Database *database = allocate(1, sizeof *database);
    database->path = path_of(path);
    /* SQLite would take a relative path that starts with "file:" for a URI. */
    Path literal = path_join(path[0] == '/' ? "" : ".", path);
    database_check(database,
                   sqlite3_open_v2(literal.text, &database->handle, flags | SQLITE_OPEN_NOMUTEX, NULL));
    return database;
}

void database_close(Database *database) {
    if (!database) {
        return;
    }
    for (size_t i = 0; i < database->statements.capacity; i++) {
        sqlite3_finalize(database->statements.slots[i].value);
    }
    id_map_free(&database->statements);
    sqlite3_close(database->handle);
    free(database);
}

JournalKind database_journal_kind(Database *database) {
    /* Closing a descriptor of our own would drop SQLite's locks. */
    sqlite3_file *file = NULL;
    uint8_t version = 0;
    if (!database->failed &&
        sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file) ==
            SQLITE_OK &&
        file->pMethods) {
        file->pMethods->xRead(file, &version, 1, WRITE_VERSION_OFFSET);
    }
    return version <= JOURNAL_WAL ? (JournalKind)version : JOURNAL_UNKNOWN;
}

void database_script(Database *database, const char *sql) {
    if (!database->failed) {
        database_check(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
    }
}

static int bind_value(sqlite3_stmt *query, int place, SqlValue value) {
    switch (value.type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(query, place, value.number);
    case SQLITE_TEXT:
        return sqlite3_bind_text(query, place, value.bytes, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob64(query, place, value.bytes, (uint64_t)value.number, SQLITE_STATIC);
    }
}

sqlite3_stmt *database_query(Database *database, const char *sql, const SqlValue *values) {
    sqlite3_stmt *query = id_map_get(&database->statements, (uintptr_t)sql);
    if (!query && !database->failed) {
        database_check(database, sqlite3_prepare_v2(database->handle, sql, -1, &query, NULL));
        if (query) {
            id_map_put(&database->statements, (uintptr_t)sql, query);
        }
    }
    for (int i = 0; values && values[i].type != 0 && !database->failed; i++) {
        database_check(database, bind_value(query, i + 1, values[i]));
    }
    return query;
}

bool database_row(Database *database, sqlite3_stmt *query) {
    int result = database->failed ? SQLITE_DONE : sqlite3_step(query);
    database_check(database, result);
    if (result != SQLITE_ROW) {
        sqlite3_reset(query);
    }
    return result == SQLITE_ROW;
}

void database_text(sqlite3_stmt *query, int column, char *text, size_t size) {
    const char *stored = (const char *)sqlite3_column_text(query, column);
    text_clean(text, size, stored ? stored : "");
}

int64_t database_number(sqlite3_stmt *query, int column, int64_t lowest, int64_t highest) {
    int64_t number = sqlite3_column_int64(query, column);
    return CLAMP(number, lowest, highest);
}

int64_t database_run(Database *database, const char *sql, const SqlValue *values) {
    int64_t number = 0;
    for (sqlite3_stmt *query = database_query(database, sql, values); database_row(database, query);) {
        number = sqlite3_column_int64(query, 0);
    }
    return number;
}

bool database_settle(Database *database, Problem *problem) {
    if (!database->failed && !sqlite3_get_autocommit(database->handle)) {
        database_run(database, "COMMIT", NULL);
    }
    if (!database->failed) {
        return true;
    }
    sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    *problem = database->problem;
    database->failed = false;
    return false;
}
