/* A store's insides, as its own files share them. */
#pragma once

#include "common/os/thread.h"
#include "server/store/batch.h"
#include "server/store/store.h"

typedef struct StoreRequest {
    StoreAnswerKind kind;
    uint64_t ticket;
    PublicKey key;
    ScoresQuery query;
} StoreRequest;

typedef struct Backup Backup;

typedef enum StorePhase { STORE_OPEN, STORE_FINISHING, STORE_CLOSING } StorePhase;

struct Store {
    bool is_lasting;
    Path folder, path;
    uint64_t device; /* That the folder is on. */
    Thread *thread;
    atomic_int users; /* The owner and each thread. One that a disk holds may outlive the owner. */
    _Atomic uint64_t errors;
    atomic_bool has_finished;
    atomic_size_t unwritten_runs;

    /* The owner's. */
    SavedGame first_game;
    List first_party_worlds, first_sanctions, first_settings, first_visitors;
    bool has_lost_writes;
    BackupExtras *add_extras;
    void *extras;
    size_t extras_size;
    void (*meanwhile)(void *owner); /* See store_finish. */
    void *owner;

    Mutex *mutex; /* Guards this group, and is never held while the disk is used. */
    Condition *wake;
    StorePhase phase;
    Log *log; /* NULL once the owner has gone. */
    Batch inbox;
    List requests, answers;
    size_t answers_taken;
    Micros busy_since; /* NEVER while the writer has nothing to do. */
    bool has_logged_trouble;
    Database *_Atomic reader; /* For backups, even of a deleted file. NULL while it is lent. */
    Backup *backup;
    int abandoned_backups;

    /* Only the writer changes these: under the mutex, unless they are atomic. */
    Batch unwritten;
    _Atomic uint64_t commits;
    uint32_t runs_written;
    bool is_failing;
    Problem failure;
    atomic_bool is_standing_in; /* The file cannot be written yet, so `database` is a copy in memory. */
    atomic_bool is_displaced;   /* The file is no longer the one at `path`. */

    /* The writer's own. */
    Descriptor lock;
    Database *database;
    FileInfo file, wal;
    Micros retry_at, retry_wait;
    size_t writes_since_pruning;
};

/* store.c */
void store_give(Store *store, const StoreAnswer *answer); /* With the mutex held, like the next. */
void store_refuse(Store *store, StoreAnswerKind kind, uint64_t ticket, const char *why);
void store_release(Store *store);

/* writer.c */
bool writer_open(Store *store, Problem *problem);
void writer_work(Store *store);
void writer_run(void *argument);
void writer_close(Store *store);

/* repair.c */

/* Keeps a -wal file from being replayed onto a copy that was put in its database's place. */
bool repair_leftover_wal(const char *path, Log *log, Problem *problem);

/* Rebuilds a damaged file whose heroes, runs and sanctions are whole. A world that is not becomes one byte,
 * which no game loads. Returns false, and changes nothing, if more than that is damaged. */
bool repair_around_world(const char *path, Log *log);

/* backup.c. The first two need the mutex held. */
Micros backup_progress_at(const Store *store); /* NEVER if none is under way. */
void backup_abandon(Store *store, const char *why);
void backup_rescue(Store *store, const char *cause,
                   Problem *problem); /* Logs, and says, what became of lost writes. */
