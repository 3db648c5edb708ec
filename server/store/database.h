/* Running SQL. After a failure later calls do nothing, so a whole transaction is checked once, at its end. */
#pragma once

#include "common/base/id_map.h"
#include "common/os/file.h"

#include <sqlite3.h>

typedef struct Database {
    sqlite3 *handle;
    Path path;
    IdMap statements; /* By the address of their text. */
    bool failed;
    int result; /* SQLite's primary code for the failure, if it was SQLite's. */
    Problem problem;
} Database;

typedef struct SqlValue {
    int type; /* 0 ends a list. */
    int64_t number;
    const void *bytes;
} SqlValue;

#define SQL_NUMBER(value) ((SqlValue){SQLITE_INTEGER, (int64_t)(value), NULL})
#define SQL_TEXT(text) ((SqlValue){SQLITE_TEXT, 0, text})
#define SQL_BLOB(bytes, size) ((SqlValue){SQLITE_BLOB, (int64_t)(size), bytes})
#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__, {0}})

/* `flags` are SQLite's. Check `failed`, and close it either way. */
Database *database_connect(const char *path, int flags);
void database_close(Database *database);

/* Notes a failure if `result` is one of SQLite's errors. */
void database_check(Database *database, int result);

typedef enum JournalKind { JOURNAL_UNKNOWN, JOURNAL_ROLLBACK, JOURNAL_WAL } JournalKind;

/* What the header on the disk says now, whatever is cached or in a -wal file. */
JournalKind database_journal_kind(Database *database);

/* Any number of statements, without values. */
void database_script(Database *database, const char *sql);

/* `sql` is a literal, and `values` may be NULL. Read with database_row until it says false. */
sqlite3_stmt *database_query(Database *database, const char *sql, const SqlValue *values);
bool database_row(Database *database, sqlite3_stmt *query);

/* Columns of that row. A host may have edited the file, so what comes out is cleaned and kept in range. */
void database_text(sqlite3_stmt *query, int column, char *text, size_t size);
int64_t database_number(sqlite3_stmt *query, int column, int64_t lowest, int64_t highest);

/* Runs a statement to its end. Returns the first column of its last row, or 0. */
int64_t database_run(Database *database, const char *sql, const SqlValue *values);

/* Commits any open transaction. After a failure it rolls back instead, says why, and is ready for use again.
 */
bool database_settle(Database *database, Problem *problem);
