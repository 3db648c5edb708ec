/* What a server keeps: players, runs, sanctions and the saved game, in SQLite.
 *
 * Only opening and closing wait for the disk. Other calls queue work for the store's own thread, which does
 * it in order, and retries what fails. Answers come back through store_next. */
#pragma once

#include "common/base/log.h"
#include "common/net/keys.h"
#include "common/protocol/notice.h"
#include "server/game/hero.h"

typedef struct PlayerRecord {
    PublicKey key;
    char name[NAME_SIZE];
    uint16_t hero_size; /* 0 for a player who has none. */
    uint8_t hero[HERO_BYTES_LIMIT];
} PlayerRecord;

typedef struct RunRecord {
    ScoreRow row;
    int64_t treasure;
    int64_t seconds;
    uint64_t seed;
} RunRecord;

/* The world of a saved game. Heroes are stored with their players. */
typedef struct SavedGame {
    uint8_t *bytes;
    size_t size;
} SavedGame;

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

/* Sees every earlier call, even one that has not reached the disk. */
void store_find_player(Store *store, const PublicKey *key, uint64_t ticket);

void store_put_player(Store *store, const PlayerRecord *player);

/* Stores both or neither, and answers only once they would survive a crash. */
void store_finish_run(Store *store, const PlayerRecord *player, const RunRecord *run, uint64_t ticket);

/* Stores all or nothing. Takes over the game's bytes, and copies the players. */
void store_save(Store *store, SavedGame game, const PlayerRecord *players, size_t player_count,
                uint64_t ticket);

bool store_next(Store *store, StoreAnswer *answer);
