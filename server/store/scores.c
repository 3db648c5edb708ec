#include "server/store/scores.h"

#include <string.h>

#define RUN_COLUMNS "id, score, ended_at, board, name, key, depth, is_won"

static Fingerprint key_of(sqlite3_stmt *query, int column) {
    PublicKey key;
    if (sqlite3_column_bytes(query, column) != KEY_SIZE) {
        return (Fingerprint){""};
    }
    memcpy(key.bytes, sqlite3_column_blob(query, column), KEY_SIZE);
    return public_key_fingerprint(&key);
}

static void read_runs(Database *database, sqlite3_stmt *query, ScoresPage *page) {
    while (database_row(database, query)) {
        if (page->count == SCORES_PAGE_ROWS) {
            continue;
        }
        StoredRun *run = &page->runs[page->count++];
        *run = (StoredRun){.id = sqlite3_column_int64(query, 0),
                           .score = database_number(query, 1, 0, SCORE_MAX),
                           .ended_at = database_number(query, 2, 0, SANCTION_END_MAX),
                           .key = key_of(query, 5),
                           .depth = (Depth)database_number(query, 6, 0, DEPTH_MAX),
                           .is_won = database_number(query, 7, 0, 1)};
        database_text(query, 3, run->board.text, sizeof run->board.text);
        database_text(query, 4, run->name, sizeof run->name);
    }
}

static int64_t count_runs(Database *database, const char *board) {
    return database_run(database, "SELECT count(*) FROM runs WHERE board = ?", SQL_VALUES(SQL_TEXT(board)));
}

static void list_boards(Database *database, const ScoresQuery *query, ScoresPage *page) {
    page->total = database_run(database, "SELECT count(DISTINCT board) FROM runs", NULL);
    read_runs(database,
              database_query(database,
                             "SELECT " RUN_COLUMNS " FROM runs WHERE id IN (SELECT"
                             " (SELECT id FROM runs WHERE board = named ORDER BY score DESC, id LIMIT 1)"
                             " FROM (SELECT DISTINCT board AS named FROM runs ORDER BY 1 LIMIT ? OFFSET ?))"
                             " ORDER BY board",
                             SQL_VALUES(SQL_NUMBER(query->rows), SQL_NUMBER(query->first))),
              page);
    for (size_t i = 0; i < page->count; i++) {
        page->runs[i].board_runs = count_runs(database, page->runs[i].board.text);
    }
}

static void list_runs(Database *database, const ScoresQuery *query, ScoresPage *page) {
    page->total = count_runs(database, query->board.text);
    read_runs(database,
              database_query(
                  database,
                  "SELECT " RUN_COLUMNS " FROM runs WHERE board = ? ORDER BY score DESC, id LIMIT ? OFFSET ?",
                  SQL_VALUES(SQL_TEXT(query->board.text), SQL_NUMBER(query->rows), SQL_NUMBER(query->first))),
              page);
}

/* A fingerprint cannot be turned back into its key. */
static bool find_key(Database *database, const Fingerprint *wanted, PublicKey *key) {
    bool is_found = false;
    sqlite3_stmt *keys = database_query(database, "SELECT key FROM runs", NULL);
    while (database_row(database, keys)) {
        Fingerprint fingerprint = is_found ? (Fingerprint){""} : key_of(keys, 0);
        if (fingerprint.text[0] && fingerprint_equal(&fingerprint, wanted)) {
            memcpy(key->bytes, sqlite3_column_blob(keys, 0), KEY_SIZE);
            is_found = true;
        }
    }
    return is_found;
}

static void remove_runs(Database *database, const ScoresQuery *query, ScoresPage *page) {
    PublicKey key;
    if (query->action == SCORES_REMOVE_KEY && !find_key(database, &query->key, &key)) {
        return;
    }
    database_run(database, "BEGIN IMMEDIATE", NULL);
    read_runs(database,
              query->action == SCORES_REMOVE_KEY
                  ? database_query(database, "DELETE FROM runs WHERE key = ? RETURNING " RUN_COLUMNS,
                                   SQL_VALUES(SQL_BLOB(key.bytes, KEY_SIZE)))
                  : database_query(database, "DELETE FROM runs WHERE id = ? RETURNING " RUN_COLUMNS,
                                   SQL_VALUES(SQL_NUMBER(query->id))),
              page);
    page->total = database_run(database, "SELECT changes()", NULL);
}

void scores_answer(Database *database, const ScoresQuery *query, ScoresPage *page) {
    *page = (ScoresPage){.query = *query};
    if (query->action == SCORES_LIST_BOARDS) {
        list_boards(database, query, page);
    } else if (query->action == SCORES_LIST) {
        list_runs(database, query, page);
    } else {
        remove_runs(database, query, page);
    }
}
