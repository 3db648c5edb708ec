/* A store's insides, as its own files share them. */
#pragma once

#include "common/os/thread.h"
#include "server/store/store.h"

#include <sys/stat.h>

typedef struct Question {
    StoreAnswerKind kind;
    uint64_t ticket;
    PublicKey key;
} Question;

typedef struct CopyJob CopyJob;

typedef enum StorePhase { STORE_OPEN, STORE_FINISHING, STORE_CLOSING } StorePhase;

struct Store {
    bool is_lasting;
    Path folder, path;
    dev_t device; /* That the folder is on. */
    pthread_t thread;
    atomic_int users; /* The owner and each thread. One that a disk holds may outlive the owner. */
    _Atomic uint64_t errors;
    atomic_bool has_answers, has_finished;
    atomic_size_t unwritten_runs;

    /* The owner's. */
    SavedGame first_game;
    List first_sanctions;
    bool has_lost_writes;
    BackupExtras *add_extras;
    void *extras;
    size_t extras_size;

    pthread_mutex_t mutex; /* Guards this group, and is never held while the disk is used. */
    pthread_cond_t wake;
    StorePhase phase;
    Log *log; /* NULL once the owner has gone. */
    Batch inbox;
    List questions, answers;
    size_t answers_taken;
    Micros busy_since; /* NEVER while the writer has nothing to do. */
    bool has_logged_trouble;
    Database *reader; /* For copies. It still works when the file has been deleted. NULL while it is lent. */
    CopyJob *copy;
    int abandoned_copies;

    /* Only the writer changes these, under the mutex. */
    Batch unwritten;
    uint64_t commits;
    uint32_t runs_written;
    bool is_failing;
    Problem failure;
    bool
        is_standing_in; /* The file could not be opened for writing yet, so `database` is a copy in memory. */
    bool is_displaced;  /* The file is no longer the one at `path`. */

    /* The writer's own. */
    int lock;
    Database *database;
    struct stat file, wal;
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
void *writer_run(void *argument);
void writer_close(Store *store);

/* copies.c. The first two need the mutex held. */
Micros copies_progress_at(const Store *store); /* NEVER if none is under way. */
void copies_abandon(Store *store, const char *why);
bool copies_rescue(Store *store, void (*meanwhile)(void *owner), void *owner, Path *folder, bool *is_whole);
