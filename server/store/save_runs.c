#include "server/store/save_runs.h"

#include "common/os/server_folder.h"
#include "server/store/schema.h"

/* A host may have edited the file, so what comes out of it is cleaned and kept in range. */
#define BEST_RUNS(board, is_won)                                                                             \
    "SELECT * FROM (SELECT " board                                                                           \
    " AS title, coalesce(name, ''), max(min(score, ?3), 0) AS points, kills, level, depth, " is_won          \
    ", seed, ended_at, key = ?1, id,"                                                                        \
    " row_number() OVER (PARTITION BY " board ", key = ?1 ORDER BY score DESC, id) AS place FROM runs)"      \
    " WHERE place <= ?2 ORDER BY title, points DESC, id"

enum { BOARD, NAME, SCORE, KILLS, LEVEL, DEPTH, IS_WON, SEED, ENDED_AT, IS_OWN };

static SavedRun read_run(sqlite3_stmt *query) {
    SavedRun run = {.row = {.score = sqlite3_column_int64(query, SCORE),
                            .kills = (uint32_t)CLAMP(sqlite3_column_int64(query, KILLS), 0, UINT32_MAX),
                            .level = (uint16_t)CLAMP(sqlite3_column_int64(query, LEVEL), 0, LEVEL_MAX),
                            .depth = (Depth)CLAMP(sqlite3_column_int64(query, DEPTH), 0, DEPTH_MAX),
                            .is_won = sqlite3_column_int(query, IS_WON)},
                    .seed = (uint64_t)sqlite3_column_int64(query, SEED),
                    .ended_at = sqlite3_column_int64(query, ENDED_AT),
                    .is_own = sqlite3_column_int(query, IS_OWN)};
    text_clean(run.board.text, sizeof run.board.text, (const char *)sqlite3_column_text(query, BOARD));
    text_clean(run.row.name, sizeof run.row.name, (const char *)sqlite3_column_text(query, NAME));
    return run;
}

bool save_runs_read(const char *folder, const PublicKey *player, List *runs, Problem *problem) {
    Path path = path_join(folder, DATABASE_FILE);
    if (!file_exists(path.text)) {
        return true;
    }
    Database *database = schema_open_to_read(&current_schema, path.text, problem);
    if (!database) {
        return false;
    }
    PublicKey key = player ? *player : (PublicKey){0};
    /* Every run in a file of format 1 is a classic one. */
    bool has_boards = database_run(database, "PRAGMA user_version", NULL) > 1;
    sqlite3_stmt *query = database_query(
        database, has_boards ? BEST_RUNS("board", "is_won") : BEST_RUNS("'classic'", "0"),
        SQL_VALUES(SQL_BLOB(key.bytes, KEY_SIZE), SQL_NUMBER(RUNS_READ_PER_BOARD), SQL_NUMBER(SCORE_MAX)));
    while (database_row(database, query)) {
        SavedRun run = read_run(query);
        list_add(runs, duplicate(&run, sizeof run));
    }
    bool is_read = database_settle(database, problem);
    database_close(database);
    return is_read;
}
