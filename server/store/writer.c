/* All that touches the data folder's disk: opening the database, and the thread that reads and writes it. */
#include "common/os/server_folder.h"
#include "server/store/schema.h"
#include "server/store/store_parts.h"
#include "server/store/tables.h"

#define WRITES_PER_PRUNING 1024

/* The wait after a failed write doubles from the first of these to the second. */
#define FIRST_RETRY (20 * MILLISECOND)
#define SLOWEST_RETRY SECOND

#define LAST_RETRIES_FOR (800 * MILLISECOND)

/* Whoever only looks at a folder holds its lock for a moment. */
#define LOCK_TIMEOUT (200 * MILLISECOND)

static bool claim_folder(Store *store, Problem *problem) {
    const char *folder = store->folder.text;
    LockResult result = folder_create(folder, problem) ? file_await_lock(path_join(folder, LOCK_FILE).text,
                                                                         LOCK_TIMEOUT, &store->lock, problem)
                                                       : LOCK_FAILED;
    if (result == LOCK_BUSY) {
        problem_set(
            problem,
            "another server is using the data folder %s; stop it, or give this one its own --data-dir",
            folder);
    }
    return result == LOCK_TAKEN;
}

static Database *try_file(const Store *store) {
    Database *database = schema_try(&current_schema, store->path.text);
    if (database_run(database, "SELECT count(*) FROM saved_game WHERE length(world) = 0", NULL)) {
        database_check(database, SQLITE_CORRUPT);
    }
    return database;
}

/* Takes over the database if it has not failed. */
static bool adopt_file(Store *store, Database *database, Problem *problem) {
    Database *reader = database_settle(database, problem)
                           ? schema_open_to_read(&current_schema, store->path.text, problem)
                           : NULL;
    if (!reader) {
        database_close(database);
        return false;
    }
    store->file = file_info(store->path.text);
    store->wal = file_info(path_with_suffix(store->path.text, "-wal").text);
    database_close(store->database);
    store->database = database;
    store->reader = reader;
    store->is_standing_in = false;
    return true;
}

static bool open_file(Store *store, Problem *problem) {
    if (!claim_folder(store, problem) || !repair_leftover_wal(store->path.text, store->log, problem)) {
        return false;
    }
    store->device = file_info(store->folder.text).device;
    Database *database = try_file(store);
    if (database->result == SQLITE_CORRUPT) {
        database_close(database);
        repair_around_world(store->path.text, store->log);
        database = try_file(store);
    }
    bool may_lack_room = database->result == SQLITE_FULL || database->result == SQLITE_IOERR;
    if (adopt_file(store, database, problem)) {
        return true;
    }
    store->database =
        may_lack_room ? schema_open_stand_in(&current_schema, store->path.text, &(Problem){""}) : NULL;
    store->is_standing_in = store->is_failing = store->database != NULL;
    store->failure = *problem;
    return store->is_standing_in;
}

bool writer_open(Store *store, Problem *problem) {
    store->lock = -1;
    store->writes_since_pruning = WRITES_PER_PRUNING;
    if (store->is_lasting ? !open_file(store, problem)
                          : !(store->database = schema_open(&current_schema, NULL, problem))) {
        return false;
    }
    store->first_game = tables_game(store->database);
    store->first_party_worlds = tables_party_worlds(store->database);
    store->first_sanctions = tables_sanctions(store->database);
    store->first_settings = tables_settings(store->database);
    store->first_visitors = tables_visitors(store->database);
    store->runs_written = tables_count_runs(store->database);
    return database_settle(store->database, problem);
}

void writer_close(Store *store) {
    database_close(atomic_exchange(&store->reader, NULL));
    database_close(store->database);
    file_unlock(store->lock);
}

static void find_player(Store *store, const StoreRequest *request) {
    StoreAnswer found = {.kind = STORE_FOUND_PLAYER, .ticket = request->ticket};
    const PlayerRecord *unwritten = batch_player(&store->unwritten, &request->key);
    if (unwritten) {
        found.player = *unwritten;
    } else if (store->is_failing && store->unwritten.players.count >= UNWRITTEN_PLAYERS_LIMIT) {
        found.failed = true;
        found.problem = store->failure;
    } else {
        found.player = tables_player(store->database, &request->key);
        found.failed = !database_settle(store->database, &found.problem);
        store->errors += found.failed;
    }
    mutex_lock(store->mutex);
    store_give(store, &found);
    mutex_unlock(store->mutex);
}

static bool is_still(const char *path, const FileInfo *before) {
    FileInfo now = file_info(path);
    return now.kind != FILE_ABSENT && now.device == before->device && now.number == before->number;
}

/* Writes to a file that has lost its name succeed, and are gone when it is closed. */
static bool is_displaced(Store *store) {
    return store->is_lasting && !(is_still(store->path.text, &store->file) &&
                                  is_still(path_with_suffix(store->path.text, "-wal").text, &store->wal) &&
                                  database_journal_kind(store->database) == JOURNAL_WAL);
}

static const ScoreTable *find_scores(const List *scores, Board board) {
    for (size_t i = 0; i < scores->count; i++) {
        const ScoreTable *entry = scores->items[i];
        if (board_equal(entry->board, board)) {
            return entry;
        }
    }
    return NULL;
}

/* Adds to `scores` the ScoreTable of each board that has gained a run. */
static bool commit_batch(Store *store, List *scores, Problem *failure) {
    if (store->is_standing_in && !adopt_file(store, try_file(store), failure)) {
        return false;
    }
    bool displaced = is_displaced(store);
    store->is_displaced = displaced;
    sqlite3_db_config(store->database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, displaced, NULL);
    if (displaced) {
        return problem_set(failure, "%s or its -wal file was deleted, moved or replaced while in use",
                           store->path.text);
    }
    Batch *batch = &store->unwritten;
    database_run(store->database, "BEGIN IMMEDIATE", NULL);
    batch_write(batch, store->database, store->is_lasting);
    store->writes_since_pruning += batch->players.count;
    if (store->writes_since_pruning >= WRITES_PER_PRUNING) {
        tables_forget_passers_by(store->database);
        store->writes_since_pruning = 0;
    }
    for (size_t i = 0; i < batch->runs.count; i++) {
        Board board = ((const PendingRun *)batch->runs.items[i])->run.board;
        if (!find_scores(scores, board)) {
            ScoreTable entry = tables_high_scores(store->database, board);
            list_add(scores, duplicate(&entry, sizeof entry));
        }
    }
    return database_settle(store->database, failure);
}

static void note_outcome(Store *store, bool written) {
    if (!written && !store->has_logged_trouble) {
        log_event(store->log, LEVEL_ERROR, "storage_failing", NULL,
                  "%s; play goes on, and writes are retried", store->failure.text);
    } else if (written && store->has_logged_trouble) {
        log_event(store->log, LEVEL_INFO, "storage_recovered", NULL,
                  "storage works again, and has caught up");
    }
    store->is_failing = store->has_logged_trouble = !written;
    store->errors += !written;
    store->retry_wait = written ? 0 : CLAMP(2 * store->retry_wait, FIRST_RETRY, SLOWEST_RETRY);
    store->retry_at = written ? 0 : clock_now() + store->retry_wait;
}

static void answer_runs(Store *store, const List *tables) {
    const List *runs = &store->unwritten.runs;
    for (size_t i = 0; i < runs->count; i++) {
        const PendingRun *pending = runs->items[i];
        ScoreTable scores = *find_scores(tables, pending->run.board);
        scores.own = pending->run.row;
        scores.own_rank = pending->rank;
        scores.seed = pending->run.seed;
        scores.earlier_score = pending->run.earlier_score;
        store_give(store,
                   &(StoreAnswer){.kind = STORE_STORED_RUN, .ticket = pending->ticket, .scores = scores});
        store->runs_written += !pending->run.is_staged;
    }
    store->unwritten_runs -= runs->count;
}

static void write_batch(Store *store) {
    List scores = {0};
    Problem failure = {""};
    bool written = commit_batch(store, &scores, &failure);
    mutex_lock(store->mutex);
    store->failure = failure;
    note_outcome(store, written);
    if (written) {
        answer_runs(store, &scores);
        batch_clear(&store->unwritten);
        store->commits++;
        store->busy_since = clock_now();
    }
    list_free(&scores);
    bool has_time = store->requests.count == 0 && batch_is_empty(&store->inbox);
    mutex_unlock(store->mutex);
    /* So that a crash leaves nothing in the -wal file, which any version would replay onto a restored copy.
     */
    if (written && has_time && store->is_lasting) {
        sqlite3_wal_checkpoint_v2(store->database->handle, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    }
}

static void answer_scores(Store *store, const StoreRequest *request) {
    StoreAnswer answer = {.kind = STORE_SCORES, .ticket = request->ticket, .problem = store->failure};
    bool removes = scores_query_removes(&request->query);
    answer.failed = removes && store->is_failing;
    if (!answer.failed) {
        scores_answer(store->database, &request->query, &answer.page);
        answer.failed = !database_settle(store->database, &answer.problem);
    }
    bool has_removed = removes && !answer.failed;
    if (has_removed && store->is_lasting) {
        sqlite3_wal_checkpoint_v2(store->database->handle, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    }
    mutex_lock(store->mutex);
    if (has_removed) {
        store->runs_written -= (uint32_t)MIN(answer.page.total, store->runs_written);
        store->commits++;
    }
    store->errors += answer.failed;
    store_give(store, &answer);
    mutex_unlock(store->mutex);
}

/* One round of work. Joining players come first, as they need not wait for the disk. */
void writer_work(Store *store) {
    mutex_lock(store->mutex);
    store->busy_since = clock_now();
    List requests = store->requests;
    store->requests = (List){0};
    batch_merge(&store->unwritten, &store->inbox);
    mutex_unlock(store->mutex);

    bool is_urged = false;
    for (size_t i = 0; i < requests.count; i++) {
        const StoreRequest *request = requests.items[i];
        if (request->kind == STORE_FOUND_PLAYER) {
            find_player(store, request);
        }
        is_urged |= request->kind == STORE_SAVED || scores_query_removes(&request->query);
    }
    if (is_urged ||
        (store->is_failing ? clock_now() >= store->retry_at : !batch_is_empty(&store->unwritten))) {
        write_batch(store);
    }
    for (size_t i = 0; i < requests.count; i++) {
        const StoreRequest *request = requests.items[i];
        if (request->kind == STORE_SCORES) {
            answer_scores(store, request);
        }
    }
    mutex_lock(store->mutex);
    for (size_t i = 0; i < requests.count; i++) {
        const StoreRequest *request = requests.items[i];
        if (request->kind == STORE_SAVED) {
            store_give(store, &(StoreAnswer){.kind = STORE_SAVED,
                                             .ticket = request->ticket,
                                             .failed = store->is_failing,
                                             .problem = store->failure});
        }
    }
    /* A stall may have ended after its write was through. */
    if (store->has_logged_trouble && !store->is_failing) {
        note_outcome(store, true);
    }
    store->busy_since = store->requests.count == 0 && batch_is_empty(&store->inbox) ? NEVER : clock_now();
    mutex_unlock(store->mutex);
    list_free(&requests);
}

/* Returns false once the store is finishing. */
static bool await_work(Store *store) {
    mutex_lock(store->mutex);
    while (store->phase == STORE_OPEN && store->busy_since == NEVER &&
           (!store->is_failing || clock_now() < store->retry_at)) {
        condition_wait(store->wake, store->mutex, store->is_failing ? store->retry_at : NEVER);
    }
    bool is_open = store->phase == STORE_OPEN;
    mutex_unlock(store->mutex);
    return is_open;
}

void writer_run(void *argument) {
    Store *store = argument;
    while (await_work(store)) {
        writer_work(store);
    }
    Micros give_up_at = clock_now() + LAST_RETRIES_FOR;
    do {
        clock_sleep(store->is_failing ? FIRST_RETRY : 0);
        store->retry_at = 0;
        writer_work(store);
    } while (store->is_failing && clock_now() < give_up_at);
    store->has_finished = true;

    /* A rescue copy needs the file and the folder's lock until then. */
    mutex_lock(store->mutex);
    while (store->phase != STORE_CLOSING) {
        condition_wait(store->wake, store->mutex, NEVER);
    }
    mutex_unlock(store->mutex);
    remove(path_join(store->folder.text, CONTACT_FILE).text);
    writer_close(store);
    store_release(store);
}
