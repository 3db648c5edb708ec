/* What a server keeps: players, runs, sanctions and the saved game, in SQLite.
 *
 * Only opening, finishing and closing wait for the disk. Other calls queue work for the store's own thread,
 * which does it in order, and retries what fails. Answers come back through store_next. */
#pragma once

#include "common/os/file.h"
#include "common/os/log.h"
#include "server/store/scores.h"

/* While this many heroes wait for a failing disk, store_find_player fails, so that no more can come. */
#define UNWRITTEN_PLAYERS_LIMIT 16384

/* Further runs are answered as failed. Their heroes are still kept. */
#define UNWRITTEN_RUNS_LIMIT 16384

/* A disk that has not answered for this long has stalled. */
#define STORE_TIMEOUT (5 * SECOND)
#define STORE_STALLED_TEXT "the disk has not answered for 5 seconds"

/* A backup fails after this long with no progress. */
#define BACKUP_TIMEOUT (30 * SECOND)

typedef enum StoreAnswerKind {
    STORE_FOUND_PLAYER,
    STORE_STORED_RUN,
    STORE_SAVED,
    STORE_BACKED_UP,
    STORE_SCORES,
} StoreAnswerKind;

typedef struct StoreAnswer {
    StoreAnswerKind kind;
    uint64_t ticket; /* As the caller gave it. */
    bool failed;
    Problem problem;
    union {
        PlayerRecord player; /* For STORE_FOUND_PLAYER. A stranger has no hero. */
        ScoreTable scores;   /* For STORE_STORED_RUN: the high scores, and this run's rank. */
        ScoresPage page;     /* For STORE_SCORES. */
    };
} StoreAnswer;

typedef struct Store Store;

/* With no folder, nothing outlives the store, there is no thread, and answers are ready at once. On a full
 * disk it opens as failing, and catches up when there is room. */
Store *store_open(const char *folder, Log *log, Problem *problem);

/* Writes what is queued, and no more after that. If that fails or stalls, it writes a rescue copy on another
 * disk, and returns false and says where. `meanwhile`, if given, is called every few milliseconds. */
bool store_finish(Store *store, void (*meanwhile)(void *owner), void *owner, Problem *problem);

/* Finishes, unless that is done, and gives the same result. It does not wait for a stalled disk. */
bool store_close(Store *store);

/* As it was when the store opened or, with no folder, as it is now; the size is 0 if there was none. The
 * caller frees the bytes. */
SavedGame store_take_saved_game(Store *store);

/* The StoredWorlds, Sanctions, StoredSettings and Visitors as of the same moment. The caller frees the lists.
 */
List store_take_party_worlds(Store *store);
List store_take_sanctions(Store *store);
List store_take_settings(Store *store);
List store_take_visitors(Store *store);

/* Sees every earlier call, even one that has not reached the disk. */
void store_find_player(Store *store, const PublicKey *key, uint64_t ticket);

void store_put_player(Store *store, const PlayerRecord *player);

/* Stores both or neither, and answers only once they would survive a crash. */
void store_finish_run(Store *store, const PlayerRecord *player, const RunRecord *run, uint64_t ticket);

/* Stores all or nothing. Takes over the list of SavedWorlds, and copies the players. Ticket 0 gets no answer.
 * A save that is answered as failed is still retried. */
void store_save(Store *store, List worlds, const PlayerRecord *players, size_t player_count, uint64_t ticket);

/* Answers STORE_SAVED once every earlier write is on the disk, or has failed and is being retried. */
void store_flush(Store *store, uint64_t ticket);

/* Replaces any sanction of the same kind and subject. One whose `until` is not above 0 is removed. */
void store_put_sanction(Store *store, const Sanction *sanction);

/* One that is not set is removed. */
void store_put_setting(Store *store, const StoredSetting *setting);

/* Sees every earlier run that could be written. A removal that fails is not retried. */
void store_ask_scores(Store *store, const ScoresQuery *query, uint64_t ticket);

/* Adds to a backup's folder whatever else belongs there. */
typedef bool BackupExtras(const char *folder, const void *context, Problem *problem);

/* Later backups and rescue copies call `add_extras` on their own thread, with a copy of `context`. */
void store_set_backup_extras(Store *store, BackupExtras *add_extras, const void *context, size_t size);

/* Copies the data folder to a new folder, with all that is queued, even while writes fail or stall. It has a
 * thread of its own, and holds up nothing else. One backup runs at a time. */
void store_back_up(Store *store, const char *folder, uint64_t ticket);

/* Also logs a stall and gives up a stalled backup, so keep calling it while the store is busy or backing up.
 */
bool store_next(Store *store, StoreAnswer *answer);

typedef struct StoreHealth {
    uint64_t errors;
    bool is_failing; /* The latest write failed, or has stalled. */
    bool is_busy;
    bool is_stalled;
    bool is_backing_up, is_backup_stalled;
} StoreHealth;

/* Safe on any thread. */
StoreHealth store_health(Store *store);
