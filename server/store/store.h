/* What a server keeps: players, runs, rulings and the saved game, in SQLite.
 *
 * Only opening and closing wait for the disk. Other calls queue work for the store's own thread, which does
 * it in order, and retries what fails. Answers come back through store_next. */
#pragma once

#include "common/base/log.h"
#include "server/store/records.h"

/* While this many heroes wait for a failing disk, store_find_player fails, so that no more can come. */
#define UNWRITTEN_PLAYERS_LIMIT 16384

/* Further runs are answered as failed. Their heroes are still kept. */
#define UNWRITTEN_RUNS_LIMIT 16384

typedef enum StoreAnswerKind {
    STORE_FOUND_PLAYER,
    STORE_STORED_RUN,
    STORE_SAVED,
    STORE_BACKED_UP
} StoreAnswerKind;

typedef struct StoreAnswer {
    StoreAnswerKind kind;
    uint64_t ticket; /* As the caller gave it. */
    bool failed;
    Problem problem;
    PlayerRecord player; /* For STORE_FOUND_PLAYER. A stranger has no hero. */
    ScoreTable scores;   /* For STORE_STORED_RUN: the high scores, and this run's rank. */
} StoreAnswer;

typedef struct Store Store;

/* With no folder, nothing outlives the store, there is no thread, and answers are ready at once. */
Store *store_open(const char *folder, Log *log, Problem *problem);

/* Finishes what is queued. Returns false if something could not be written. */
bool store_close(Store *store);

/* As it was when the store opened; the size is 0 if there was none. The caller frees the bytes. */
SavedGame store_take_saved_game(Store *store);

/* The Rulings that were stored when the store opened. The caller frees the list. */
List store_take_rulings(Store *store);

/* Sees every earlier call, even one that has not reached the disk. */
void store_find_player(Store *store, const PublicKey *key, uint64_t ticket);

void store_put_player(Store *store, const PlayerRecord *player);

/* Stores both or neither, and answers only once they would survive a crash. */
void store_finish_run(Store *store, const PlayerRecord *player, const RunRecord *run, uint64_t ticket);

/* Stores all or nothing. Takes over the game's bytes, and copies the players. Ticket 0 gets no answer. A save
 * that is answered as failed is still retried. */
void store_save(Store *store, SavedGame game, const PlayerRecord *players, size_t player_count,
                uint64_t ticket);

/* Answers STORE_SAVED once every earlier write is on the disk, or has failed and is being retried. */
void store_flush(Store *store, uint64_t ticket);

/* Replaces any ruling of the same kind and subject. One that has run out is removed. */
void store_put_ruling(Store *store, const Ruling *ruling);

/* Copies the data folder, with all that is queued, to a new folder. One backup runs at a time. */
void store_back_up(Store *store, const char *folder, uint64_t ticket);

bool store_next(Store *store, StoreAnswer *answer);

typedef struct StoreHealth {
    uint64_t errors;
    bool is_failing; /* The latest write failed, or has stalled. */
    bool is_stalled;
    bool is_backup_stalled;
} StoreHealth;

/* Safe on any thread. */
StoreHealth store_health(const Store *store);
