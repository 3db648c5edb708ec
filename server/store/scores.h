/* Lists and removes stored runs, for admins. The caller checks the database with database_settle. */
#pragma once

#include "server/store/database.h"
#include "server/store/records.h"

#define SCORES_PAGE_ROWS 20

typedef enum ScoresAction {
    SCORES_LIST_BOARDS,
    SCORES_LIST,
    SCORES_REMOVE_RUN,
    SCORES_REMOVE_KEY, /* Every run that is stored under it. */
} ScoresAction;

typedef struct ScoresQuery {
    ScoresAction action;
    BoardText board;
    int64_t first, rows; /* Of a list, from 0, and at most SCORES_PAGE_ROWS. */
    int64_t id;
    Fingerprint key;
} ScoresQuery;

typedef struct StoredRun {
    int64_t id, score, ended_at;
    BoardText board;
    char name[NAME_SIZE];
    Fingerprint key;
    Depth depth;
    bool is_won;
    int64_t board_runs; /* Only in a list of boards. */
} StoredRun;

/* A list of boards has the best run of each. A removal has the first runs that went. */
typedef struct ScoresPage {
    ScoresQuery query;
    int64_t total;
    size_t count;
    StoredRun runs[SCORES_PAGE_ROWS];
} ScoresPage;

static inline bool scores_query_removes(const ScoresQuery *query) {
    return query->action >= SCORES_REMOVE_RUN;
}

void scores_answer(Database *database, const ScoresQuery *query, ScoresPage *page);
