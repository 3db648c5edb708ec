#include "server/store/store.h"

#include "common/base/clock.h"
#include "common/base/thread.h"
#include "common/net/server_folder.h"
#include "server/store/backup.h"
#include "server/store/batch.h"
#include "server/store/schema.h"
#include "server/store/tables.h"

#include <stdatomic.h>
#include <string.h>
#include <time.h>

#define QUESTIONS_LIMIT 8192
#define WRITES_PER_PRUNING 1024

/* The wait after a failed write doubles from the first of these to the second. */
#define FIRST_RETRY (20 * MILLISECOND)
#define SLOWEST_RETRY SECOND

#define CLOSING_PATIENCE (800 * MILLISECOND)

/* Whoever only looks at a folder holds its lock for a moment. */
#define LOCK_PATIENCE (200 * MILLISECOND)

typedef struct Question {
    StoreAnswerKind kind;
    uint64_t ticket;
    PublicKey key;
    char folder[];
} Question;

struct Store {
    Log *log;
    bool is_lasting;
    Path folder;
    int lock;
    SavedGame first_game;
    List first_rulings;
    pthread_t thread;
    _Atomic uint64_t errors;
    atomic_bool is_failing, has_answers;
    atomic_size_t unwritten_runs;

    pthread_mutex_t mutex; /* Guards this group, and is never held while the disk is used. */
    pthread_cond_t wake;
    Batch inbox;
    List questions, answers;
    size_t answers_taken;
    Micros closing_since;

    /* The thread's own. */
    Database *database;
    Batch unwritten;
    Problem failure;
    Micros retry_at, retry_wait;
    size_t writes_since_pruning;
    Backup *backup;
    uint64_t backup_ticket;
};

static void give(Store *store, const StoreAnswer *answer) {
    StoreAnswer *copy = allocate(1, sizeof *copy);
    *copy = *answer;
    pthread_mutex_lock(&store->mutex);
    list_add(&store->answers, copy);
    store->has_answers = true;
    pthread_mutex_unlock(&store->mutex);
}

static void refuse(Store *store, StoreAnswerKind kind, uint64_t ticket, const char *why) {
    StoreAnswer refusal = {.kind = kind, .ticket = ticket, .failed = true};
    problem_set(&refusal.problem, "%s", why);
    give(store, &refusal);
}

static void find_player(Store *store, const Question *question) {
    StoreAnswer found = {.kind = STORE_FOUND_PLAYER, .ticket = question->ticket};
    const PlayerRecord *unwritten = batch_player(&store->unwritten, &question->key);
    if (unwritten) {
        found.player = *unwritten;
    } else if (store->is_failing && store->unwritten.players.count >= UNWRITTEN_PLAYERS_LIMIT) {
        found.failed = true;
        found.problem = store->failure;
    } else {
        found.player = tables_player(store->database, &question->key);
        found.failed = !database_settle(store->database, &found.problem);
        store->errors += found.failed;
    }
    give(store, &found);
}

static void note_outcome(Store *store, bool written) {
    if (!written && !store->is_failing) {
        log_event(store->log, LEVEL_ERROR, "storage_failing", NULL,
                  "%s; play goes on, and writes are retried", store->failure.text);
    } else if (written && store->is_failing) {
        log_event(store->log, LEVEL_INFO, "storage_recovered", NULL,
                  "storage works again, and has caught up");
    }
    store->is_failing = !written;
    store->errors += !written;
    store->retry_wait = written ? 0 : CLAMP(2 * store->retry_wait, FIRST_RETRY, SLOWEST_RETRY);
    store->retry_at = written ? 0 : clock_now() + store->retry_wait;
}

static void write_batch(Store *store) {
    Batch *batch = &store->unwritten;
    database_run(store->database, "BEGIN IMMEDIATE", NULL);
    batch_write(batch, store->database, store->is_lasting);
    store->writes_since_pruning += batch->players.count;
    if (store->writes_since_pruning >= WRITES_PER_PRUNING) {
        tables_forget_passers_by(store->database);
        store->writes_since_pruning = 0;
    }
    ScoreTable scores = batch->runs.count > 0 ? tables_high_scores(store->database) : (ScoreTable){0};
    bool written = database_settle(store->database, &store->failure);
    note_outcome(store, written);
    if (!written) {
        return;
    }
    for (size_t i = 0; i < batch->runs.count; i++) {
        const PendingRun *pending = batch->runs.items[i];
        scores.own = pending->run.row;
        scores.own_rank = pending->rank;
        give(store, &(StoreAnswer){.kind = STORE_STORED_RUN, .ticket = pending->ticket, .scores = scores});
    }
    store->unwritten_runs -= batch->runs.count;
    batch_clear(batch);
}

static void start_backup(Store *store, const Question *question) {
    Problem problem;
    if (!store->is_lasting) {
        refuse(store, STORE_BACKED_UP, question->ticket, "a temporary server has nothing to back up");
    } else if (store->backup) {
        refuse(store, STORE_BACKED_UP, question->ticket, "another backup is under way");
    } else if ((store->backup =
                    backup_start(store->database, store->folder.text, question->folder, &problem))) {
        store->backup_ticket = question->ticket;
    } else {
        refuse(store, STORE_BACKED_UP, question->ticket, problem.text);
    }
}

static void finish_backup(Store *store) {
    StoreAnswer result = {.kind = STORE_BACKED_UP, .ticket = store->backup_ticket};
    result.failed = !backup_finish(store->backup, &result.problem);
    store->backup = NULL;
    give(store, &result);
}

/* One round of work. Joining players come first, as they need not wait for the disk. */
static void work(Store *store) {
    pthread_mutex_lock(&store->mutex);
    Batch arrived = store->inbox;
    List questions = store->questions;
    store->inbox = (Batch){0};
    store->questions = (List){0};
    pthread_mutex_unlock(&store->mutex);
    batch_merge(&store->unwritten, &arrived);

    bool is_urged = false;
    for (size_t i = 0; i < questions.count; i++) {
        const Question *question = questions.items[i];
        if (question->kind == STORE_FOUND_PLAYER) {
            find_player(store, question);
        } else {
            is_urged = true;
        }
    }
    if (!batch_is_empty(&store->unwritten) &&
        (is_urged || !store->is_failing || clock_now() >= store->retry_at)) {
        write_batch(store);
    }
    for (size_t i = 0; i < questions.count; i++) {
        const Question *question = questions.items[i];
        if (question->kind == STORE_SAVED) {
            give(store, &(StoreAnswer){.kind = STORE_SAVED,
                                       .ticket = question->ticket,
                                       .failed = store->is_failing,
                                       .problem = store->failure});
        } else if (question->kind == STORE_BACKED_UP) {
            start_backup(store, question);
        }
    }
    list_free(&questions);
    if (store->backup && !backup_continue(store->backup)) {
        finish_backup(store);
    }
}

/* Returns when the store began to close, or NEVER. */
static Micros await_work(Store *store) {
    pthread_mutex_lock(&store->mutex);
    while (store->closing_since == NEVER && !store->backup && store->questions.count == 0 &&
           batch_is_empty(&store->inbox) && (!store->is_failing || clock_now() < store->retry_at)) {
        if (store->is_failing) {
            thread_wait_until(&store->wake, &store->mutex, store->retry_at);
        } else {
            pthread_cond_wait(&store->wake, &store->mutex);
        }
    }
    Micros closing_since = store->closing_since;
    pthread_mutex_unlock(&store->mutex);
    return closing_since;
}

static void *work_until_closed(void *argument) {
    Store *store = argument;
    Micros closing_since;
    while ((closing_since = await_work(store)) == NEVER) {
        work(store);
    }
    do {
        clock_sleep(store->is_failing ? FIRST_RETRY : 0);
        store->retry_at = 0;
        work(store);
    } while ((store->is_failing || store->backup) && clock_now() < closing_since + CLOSING_PATIENCE);
    if (store->backup) {
        finish_backup(store);
    }
    return NULL;
}

static bool claim_folder(Store *store, Problem *problem) {
    if (!folder_create(store->folder.text, problem)) {
        return false;
    }
    Path path = path_join(store->folder.text, LOCK_FILE);
    LockResult result = file_await_lock(path.text, LOCK_PATIENCE, &store->lock, problem);
    if (result != LOCK_BUSY) {
        return result == LOCK_TAKEN;
    }
    return problem_set(
        problem, "another server is using the data folder %s; stop it, or give this one its own --data-dir",
        store->folder.text);
}

static void free_store(Store *store) {
    database_close(store->database);
    file_unlock(store->lock);
    batch_clear(&store->unwritten);
    list_free(&store->answers);
    list_free(&store->first_rulings);
    free(store->first_game.bytes);
    pthread_cond_destroy(&store->wake);
    pthread_mutex_destroy(&store->mutex);
    free(store);
}

Store *store_open(const char *folder, Log *log, Problem *problem) {
    Store *store = allocate(1, sizeof *store);
    store->log = log;
    store->is_lasting = folder != NULL;
    store->folder = path_of(folder ? folder : "");
    store->lock = -1;
    store->closing_since = NEVER;
    store->writes_since_pruning = WRITES_PER_PRUNING;
    pthread_mutex_init(&store->mutex, NULL);
    pthread_cond_init(&store->wake, NULL);
    Path path = path_join(store->folder.text, DATABASE_FILE);
    if (!folder || claim_folder(store, problem)) {
        store->database = schema_open(&current_schema, folder ? path.text : NULL, problem);
    }
    if (store->database) {
        store->first_game = tables_game(store->database);
        store->first_rulings = tables_rulings(store->database);
    }
    if (!store->database || !database_settle(store->database, problem)) {
        free_store(store);
        return NULL;
    }
    if (store->is_lasting) {
        store->thread = thread_start(work_until_closed, store);
    }
    return store;
}

bool store_close(Store *store) {
    if (store->is_lasting) {
        pthread_mutex_lock(&store->mutex);
        store->closing_since = clock_now();
        pthread_cond_signal(&store->wake);
        pthread_mutex_unlock(&store->mutex);
        pthread_join(store->thread, NULL);
    }
    bool written = !store->is_failing;
    if (!written) {
        log_event(store->log, LEVEL_ERROR, "storage_lost", NULL, "the latest changes were not stored: %s",
                  store->failure.text);
    }
    free_store(store);
    return written;
}

SavedGame store_take_saved_game(Store *store) {
    SavedGame game = store->first_game;
    store->first_game = (SavedGame){0};
    return game;
}

List store_take_rulings(Store *store) {
    List rulings = store->first_rulings;
    store->first_rulings = (List){0};
    return rulings;
}

/* What is added between these two is committed together. */
static Batch *open_inbox(Store *store) {
    pthread_mutex_lock(&store->mutex);
    return &store->inbox;
}

static void close_inbox(Store *store) {
    pthread_mutex_unlock(&store->mutex);
    if (store->is_lasting) {
        pthread_cond_signal(&store->wake);
    } else {
        work(store);
    }
}

/* With the inbox open. The writes in it count as well, in case the disk hangs rather than fails. */
static bool ask(Store *store, const Question *question, const char *folder) {
    bool has_room =
        store->questions.count < QUESTIONS_LIMIT && store->inbox.players.count < 2 * UNWRITTEN_PLAYERS_LIMIT;
    if (has_room) {
        size_t size = strlen(folder) + 1;
        Question *copy = allocate(1, sizeof *copy + size);
        *copy = *question;
        memcpy(copy->folder, folder, size);
        list_add(&store->questions, copy);
    }
    return has_room;
}

static void close_inbox_asking(Store *store, const Question *question, const char *folder) {
    bool asked = ask(store, question, folder);
    close_inbox(store);
    if (!asked) {
        store->errors++;
        refuse(store, question->kind, question->ticket, "the disk is too far behind");
    }
}

void store_find_player(Store *store, const PublicKey *key, uint64_t ticket) {
    open_inbox(store);
    close_inbox_asking(store, &(Question){STORE_FOUND_PLAYER, ticket, *key}, "");
}

void store_put_player(Store *store, const PlayerRecord *player) {
    batch_put_player(open_inbox(store), player);
    close_inbox(store);
}

void store_finish_run(Store *store, const PlayerRecord *player, const RunRecord *run, uint64_t ticket) {
    bool has_room = store->unwritten_runs < UNWRITTEN_RUNS_LIMIT;
    Batch *inbox = open_inbox(store);
    batch_put_player(inbox, player);
    if (has_room) {
        store->unwritten_runs++;
        batch_add_run(inbox, &(PendingRun){.key = player->key, .run = *run, .ticket = ticket});
    }
    close_inbox(store);
    if (!has_room) {
        store->errors++;
        refuse(store, STORE_STORED_RUN, ticket, "the disk is too far behind");
    }
}

void store_save(Store *store, SavedGame game, const PlayerRecord *players, size_t player_count,
                uint64_t ticket) {
    Batch *inbox = open_inbox(store);
    batch_put_game(inbox, game);
    for (size_t i = 0; i < player_count; i++) {
        batch_put_player(inbox, &players[i]);
    }
    if (ticket == 0) {
        close_inbox(store);
    } else {
        close_inbox_asking(store, &(Question){.kind = STORE_SAVED, .ticket = ticket}, "");
    }
}

void store_flush(Store *store, uint64_t ticket) {
    open_inbox(store);
    close_inbox_asking(store, &(Question){.kind = STORE_SAVED, .ticket = ticket}, "");
}

void store_put_ruling(Store *store, const Ruling *ruling) {
    batch_put_ruling(open_inbox(store), ruling);
    close_inbox(store);
}

void store_back_up(Store *store, const char *folder, uint64_t ticket) {
    open_inbox(store);
    close_inbox_asking(store, &(Question){.kind = STORE_BACKED_UP, .ticket = ticket}, folder);
}

bool store_next(Store *store, StoreAnswer *answer) {
    if (!store->has_answers) {
        return false;
    }
    pthread_mutex_lock(&store->mutex);
    void **next = &store->answers.items[store->answers_taken++];
    *answer = *(StoreAnswer *)*next;
    free(*next);
    *next = NULL;
    if (store->answers_taken == store->answers.count) {
        store->answers.count = store->answers_taken = 0;
        store->has_answers = false;
    }
    pthread_mutex_unlock(&store->mutex);
    return true;
}

StoreHealth store_health(const Store *store) {
    return (StoreHealth){.errors = store->errors, .is_failing = store->is_failing};
}
