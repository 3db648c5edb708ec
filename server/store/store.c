/* The owner's side of a store. Nothing here touches the disk. */
#include "common/os/server_folder.h"
#include "server/store/store_parts.h"
#include "server/store/tables.h"

#define REQUESTS_LIMIT 8192
#define WAITING_PAUSE MILLISECOND

/* How long a stopping server waits for a backup. */
#define LAST_BACKUP_TIMEOUT (800 * MILLISECOND)

void store_give(Store *store, const StoreAnswer *answer) {
    list_add(&store->answers, duplicate(answer, sizeof *answer));
}

void store_refuse(Store *store, StoreAnswerKind kind, uint64_t ticket, const char *why) {
    StoreAnswer refusal = {.kind = kind, .ticket = ticket, .failed = true};
    problem_set(&refusal.problem, "%s", why);
    store_give(store, &refusal);
}

void store_release(Store *store) {
    if (--store->users > 0) {
        return;
    }
    batch_clear(&store->inbox);
    batch_clear(&store->unwritten);
    list_free(&store->requests);
    list_free(&store->answers);
    list_free(&store->first_party_worlds);
    list_free(&store->first_sanctions);
    list_free(&store->first_settings);
    list_free(&store->first_visitors);
    free(store->first_game.bytes);
    free(store->extras);
    condition_destroy(store->wake);
    mutex_destroy(store->mutex);
    free(store);
}

Store *store_open(const char *folder, Log *log, Problem *problem) {
    Store *store = allocate(1, sizeof *store);
    store->log = log;
    store->is_lasting = folder != NULL;
    store->folder = path_of(folder ? folder : "");
    store->path = path_join(store->folder.text, DATABASE_FILE);
    store->users = 1;
    store->busy_since = NEVER;
    store->mutex = mutex_create();
    store->wake = condition_create();
    if (!writer_open(store, problem)) {
        writer_close(store);
        store_release(store);
        return NULL;
    }
    if (store->is_lasting) {
        store->users++;
        store->thread = thread_create(writer_run, store);
    }
    return store;
}

static void enter_phase(Store *store, StorePhase phase) {
    mutex_lock(store->mutex);
    store->phase = phase;
    store->busy_since = MIN(store->busy_since, clock_now());
    mutex_unlock(store->mutex);
    condition_broadcast(store->wake);
}

static void pause_briefly(void *owner) {
    (void)owner;
    clock_sleep(WAITING_PAUSE);
}

bool store_finish(Store *store, void (*meanwhile)(void *owner), void *owner, Problem *problem) {
    if (!store->is_lasting || store->phase != STORE_OPEN) {
        return !store->has_lost_writes;
    }
    store->meanwhile = meanwhile ? meanwhile : pause_briefly;
    store->owner = owner;
    enter_phase(store, STORE_FINISHING);
    while (!store->has_finished && !store_health(store).is_stalled) {
        store->meanwhile(owner);
    }
    for (Micros end = clock_now() + LAST_BACKUP_TIMEOUT;
         store_health(store).is_backing_up && clock_now() < end;) {
        store->meanwhile(owner);
    }
    mutex_lock(store->mutex);
    backup_abandon(store, "the server stopped before it was done");
    store->has_lost_writes = !batch_is_empty(&store->unwritten) || !batch_is_empty(&store->inbox);
    Problem cause = store->has_finished ? store->failure : (Problem){STORE_STALLED_TEXT};
    mutex_unlock(store->mutex);
    if (store->has_lost_writes) {
        backup_rescue(store, cause.text, problem);
    }
    return !store->has_lost_writes;
}

bool store_close(Store *store) {
    bool written = store_finish(store, NULL, NULL, &(Problem){""});
    if (store->is_lasting) {
        enter_phase(store, STORE_CLOSING);
        thread_join_or_detach(store->thread, store_health(store).is_stalled ? 0 : STORE_TIMEOUT);
    } else {
        writer_close(store);
    }
    /* A backup that was called off removes its draft, unless its disk has stalled. */
    for (Micros end = clock_now() + LAST_BACKUP_TIMEOUT / 4; store->users > 1 && clock_now() < end;) {
        pause_briefly(NULL);
    }
    mutex_lock(store->mutex);
    store->log = NULL;
    mutex_unlock(store->mutex);
    store_release(store);
    return written;
}

SavedGame store_take_saved_game(Store *store) {
    SavedGame game = store->is_lasting ? store->first_game : tables_game(store->database);
    store->first_game = (SavedGame){0};
    return game;
}

static List take(const Store *store, List *first, List (*read_table)(Database *database)) {
    List items = *first;
    *first = (List){0};
    if (!store->is_lasting) {
        list_free(&items);
        items = read_table(store->database);
    }
    return items;
}

List store_take_party_worlds(Store *store) {
    return take(store, &store->first_party_worlds, tables_party_worlds);
}

List store_take_sanctions(Store *store) {
    return take(store, &store->first_sanctions, tables_sanctions);
}

List store_take_settings(Store *store) {
    return take(store, &store->first_settings, tables_settings);
}

List store_take_visitors(Store *store) {
    return take(store, &store->first_visitors, tables_visitors);
}

/* What is added between these two is committed together. */
static Batch *open_inbox(Store *store) {
    mutex_lock(store->mutex);
    return &store->inbox;
}

static void close_inbox(Store *store) {
    store->busy_since = MIN(store->busy_since, clock_now());
    mutex_unlock(store->mutex);
    if (store->is_lasting) {
        condition_broadcast(store->wake);
    } else {
        writer_work(store);
    }
}

static void refuse_as_behind(Store *store, StoreAnswerKind kind, uint64_t ticket) {
    store->errors++;
    store_refuse(store, kind, ticket, "the disk is too far behind");
}

/* The writes in the inbox count as well, in case the disk hangs rather than fails. */
static void close_inbox_asking(Store *store, const StoreRequest *request) {
    if (store->requests.count < REQUESTS_LIMIT && store->inbox.players.count < 2 * UNWRITTEN_PLAYERS_LIMIT) {
        list_add(&store->requests, duplicate(request, sizeof *request));
    } else {
        refuse_as_behind(store, request->kind, request->ticket);
    }
    close_inbox(store);
}

void store_find_player(Store *store, const PublicKey *key, uint64_t ticket) {
    open_inbox(store);
    close_inbox_asking(store, &(StoreRequest){.kind = STORE_FOUND_PLAYER, .ticket = ticket, .key = *key});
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
    } else {
        refuse_as_behind(store, STORE_STORED_RUN, ticket);
    }
    close_inbox(store);
}

void store_save(Store *store, List worlds, const PlayerRecord *players, size_t player_count,
                uint64_t ticket) {
    Batch *inbox = open_inbox(store);
    for (size_t i = 0; i < worlds.count; i++) {
        batch_put_world(inbox, worlds.items[i]);
    }
    free(worlds.items);
    for (size_t i = 0; i < player_count; i++) {
        batch_put_player(inbox, &players[i]);
    }
    if (ticket == 0) {
        close_inbox(store);
    } else {
        close_inbox_asking(store, &(StoreRequest){.kind = STORE_SAVED, .ticket = ticket});
    }
}

void store_flush(Store *store, uint64_t ticket) {
    open_inbox(store);
    close_inbox_asking(store, &(StoreRequest){.kind = STORE_SAVED, .ticket = ticket});
}

void store_put_sanction(Store *store, const Sanction *sanction) {
    batch_put_sanction(open_inbox(store), sanction);
    close_inbox(store);
}

void store_put_setting(Store *store, const StoredSetting *setting) {
    batch_put_setting(open_inbox(store), setting);
    close_inbox(store);
}

void store_ask_scores(Store *store, const ScoresQuery *query, uint64_t ticket) {
    open_inbox(store);
    close_inbox_asking(store, &(StoreRequest){.kind = STORE_SCORES, .ticket = ticket, .query = *query});
}

static bool has_waited(Micros since, Micros timeout) {
    return since != NEVER && clock_now() - since >= timeout;
}

/* With the mutex held. */
static void watch_for_stalls(Store *store) {
    if (!store->has_logged_trouble && has_waited(store->busy_since, STORE_TIMEOUT)) {
        store->has_logged_trouble = true;
        store->errors++;
        log_event(store->log, LEVEL_ERROR, "storage_failing", NULL,
                  "cannot write %s: " STORE_STALLED_TEXT "; play goes on, and writes wait", store->path.text);
    }
    if (has_waited(backup_progress_at(store), BACKUP_TIMEOUT)) {
        store->errors++;
        backup_abandon(store, "a disk has stalled");
    }
}

bool store_next(Store *store, StoreAnswer *answer) {
    mutex_lock(store->mutex);
    watch_for_stalls(store);
    bool has_answer = store->answers_taken < store->answers.count;
    if (has_answer) {
        *answer = *(StoreAnswer *)store->answers.items[store->answers_taken++];
    } else {
        list_free(&store->answers);
        store->answers_taken = 0;
    }
    mutex_unlock(store->mutex);
    return has_answer;
}

StoreHealth store_health(Store *store) {
    mutex_lock(store->mutex);
    bool is_stalled = has_waited(store->busy_since, STORE_TIMEOUT);
    StoreHealth health = {.errors = store->errors,
                          .is_failing = store->is_failing || is_stalled,
                          .is_busy = store->busy_since != NEVER,
                          .is_stalled = is_stalled,
                          .is_backing_up = store->backup != NULL,
                          .is_backup_stalled = has_waited(backup_progress_at(store), STORE_TIMEOUT) ||
                                               store->abandoned_backups > 0};
    mutex_unlock(store->mutex);
    return health;
}
