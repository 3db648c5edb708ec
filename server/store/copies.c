/* Backups and rescue copies. Each has a thread of its own, and needs nothing of the writer, so a stall at
 * either end holds up nothing else. */
#include "server/store/schema.h"
#include "server/store/store_parts.h"
#include "server/store/tables.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define ABANDONED_BACKUPS_LIMIT 4

typedef enum CopyKind {
    COPY_BACKUP,
    COPY_RESCUE,
    COPY_CHANGES, /* A rescue of the unwritten changes alone, which reads nothing from the data folder. */
} CopyKind;

struct CopyJob {
    Store *store;
    CopyKind kind;
    uint64_t ticket;
    size_t context_size;
    Backup backup;
    bool *succeeded; /* Where a rescue's result goes, unless it is abandoned. */
};

static Database *borrow_reader(Store *store, bool *is_borrowed, Problem *problem) {
    pthread_mutex_lock(&store->mutex);
    Database *reader = store->reader;
    store->reader = NULL;
    bool is_standing_in = store->is_standing_in;
    bool is_displaced = store->is_displaced;
    pthread_mutex_unlock(&store->mutex);
    *is_borrowed = reader != NULL;
    if (reader || is_displaced) {
        problem_set(problem, "%s is gone, and a stalled backup holds what is left of it", store->path.text);
        return reader;
    }
    return (is_standing_in ? schema_open_stand_in : schema_open_to_read)(&current_schema, store->path.text,
                                                                         problem);
}

static void return_reader(Store *store, Database *reader, bool is_borrowed) {
    if (reader) {
        database_settle(reader, &(Problem){""});
    }
    pthread_mutex_lock(&store->mutex);
    if (is_borrowed && store->phase != STORE_CLOSING) {
        store->reader = reader;
        reader = NULL;
    }
    pthread_mutex_unlock(&store->mutex);
    database_close(reader);
}

/* Begins a transaction on the source, and copies the writes that it lacks. It fails if the writer has
 * finished a batch since `commits`. The batch in hand may be in the source or not: only its runs must not be
 * written twice. */
static bool take_pending(Store *store, Database *source, uint64_t commits, Batch *pending) {
    database_run(source, "BEGIN", NULL);
    uint32_t runs = tables_high_scores(source).total;
    pthread_mutex_lock(&store->mutex);
    bool is_consistent = store->commits == commits;
    if (is_consistent) {
        batch_copy(pending, &store->unwritten, runs - MIN(runs, store->runs_written));
        batch_copy(pending, &store->inbox, 0);
    }
    pthread_mutex_unlock(&store->mutex);
    return is_consistent;
}

static bool copy_database(CopyJob *job, Problem *problem) {
    Store *store = job->store;
    bool written = false;
    for (bool tries_again = true; tries_again && !job->backup.is_cancelled;) {
        pthread_mutex_lock(&store->mutex);
        uint64_t commits = store->commits;
        pthread_mutex_unlock(&store->mutex);
        bool is_borrowed = false;
        Database *source = job->kind == COPY_CHANGES ? schema_open(&current_schema, NULL, problem)
                                                     : borrow_reader(store, &is_borrowed, problem);
        Batch pending = {0};
        tries_again = source && !take_pending(store, source, commits, &pending);
        if (source && !tries_again) {
            written = source->failed ? database_settle(source, problem)
                                     : backup_write_database(&job->backup, source, &pending, problem);
        }
        batch_clear(&pending);
        return_reader(store, source, is_borrowed);
    }
    return written;
}

static void *run_job(void *argument) {
    CopyJob *job = argument;
    Store *store = job->store;
    StoreAnswer answer = {.kind = STORE_BACKED_UP, .ticket = job->ticket};
    answer.failed = !backup_start(&job->backup, &answer.problem) ||
                    !backup_finish(&job->backup, copy_database(job, &answer.problem), &answer.problem);
    pthread_mutex_lock(&store->mutex);
    if (store->copy != job) {
        store->abandoned_copies--;
    } else if (job->succeeded) {
        *job->succeeded = !answer.failed;
    } else {
        store_give(store, &answer);
    }
    store->copy = store->copy == job ? NULL : store->copy;
    pthread_mutex_unlock(&store->mutex);
    sodium_memzero(job->backup.context, job->context_size);
    free(job->backup.context);
    free(job);
    store_release(store);
    return NULL;
}

/* With the mutex held. */
static void start_job(Store *store, CopyKind kind, const char *to, uint64_t ticket, bool *succeeded) {
    CopyJob *job = store->copy = allocate(1, sizeof *job);
    job->store = store;
    job->kind = kind;
    job->ticket = ticket;
    job->succeeded = succeeded;
    job->context_size = store->extras_size;
    Backup *backup = &job->backup;
    backup->to = path_of(to);
    backup->needs_all_files = kind == COPY_BACKUP;
    backup->progress_at = clock_now();
    backup->context = allocate(store->extras_size + 1, 1);
    if (kind != COPY_CHANGES) {
        backup->from = store->folder;
        backup->add_extras = store->add_extras;
    }
    if (store->extras) {
        memcpy(backup->context, store->extras, store->extras_size);
    }
    store->users++;
    pthread_detach(thread_start(run_job, job));
}

void store_set_backup_extras(Store *store, BackupExtras *add_extras, const void *context, size_t size) {
    store->add_extras = add_extras;
    store->extras = memcpy(reallocate(store->extras, size, 1), context, size);
    store->extras_size = size;
}

void store_back_up(Store *store, const char *folder, uint64_t ticket) {
    pthread_mutex_lock(&store->mutex);
    if (!store->is_lasting) {
        store_refuse(store, STORE_BACKED_UP, ticket, "a temporary server has nothing to back up");
    } else if (store->copy) {
        store_refuse(store, STORE_BACKED_UP, ticket, "another backup is under way");
    } else if (store->abandoned_copies >= ABANDONED_BACKUPS_LIMIT) {
        store_refuse(store, STORE_BACKED_UP, ticket,
                     "too many earlier backups still wait for a stalled disk");
    } else {
        start_job(store, COPY_BACKUP, folder, ticket, NULL);
    }
    pthread_mutex_unlock(&store->mutex);
}

Micros copies_progress_at(const Store *store) {
    return store->copy ? store->copy->backup.progress_at : NEVER;
}

void copies_abandon(Store *store, const char *why) {
    CopyJob *job = store->copy;
    if (job) {
        job->backup.is_cancelled = true;
        store->abandoned_copies++;
        store->copy = NULL;
    }
    if (job && job->kind == COPY_BACKUP) {
        store_refuse(store, STORE_BACKED_UP, job->ticket, why);
    }
}

typedef struct Rescue {
    void (*meanwhile)(void *owner);
    void *owner;
    bool succeeded, has_stalled;
} Rescue;

static void try_rescue(Store *store, CopyKind kind, const char *to, Rescue *rescue) {
    pthread_mutex_lock(&store->mutex);
    start_job(store, kind, to, 0, &rescue->succeeded);
    while (store->copy && clock_now() - copies_progress_at(store) < STORE_TIMEOUT) {
        pthread_mutex_unlock(&store->mutex);
        rescue->meanwhile(rescue->owner);
        pthread_mutex_lock(&store->mutex);
    }
    rescue->has_stalled = store->copy != NULL;
    copies_abandon(store, "");
    pthread_mutex_unlock(&store->mutex);
}

bool copies_rescue(Store *store, void (*meanwhile)(void *owner), void *owner, Path *folder, bool *is_whole) {
    /* Those that outlast a reboot come first. systemd sets the two directories, as its service can write no
     * other. */
    const char *const places[] = {getenv("TMPDIR"), getenv("CACHE_DIRECTORY"),   "/var/tmp",
                                  "/tmp",           getenv("RUNTIME_DIRECTORY"), "/dev/shm"};
    char name[32];
    snprintf(name, sizeof name, "gloam-rescue-%08x", randombytes_random());
    bool is_stalled = store_health(store).is_stalled;
    const struct {
        CopyKind kind;
        bool avoids_data_disk;
    } passes[] = {{COPY_RESCUE, is_stalled}, {COPY_CHANGES, is_stalled}, {COPY_RESCUE, false}};
    Rescue rescue = {meanwhile, owner, false, false};
    for (size_t pass = 0; pass < COUNT_OF(passes) && !rescue.succeeded; pass++) {
        *is_whole = passes[pass].kind == COPY_RESCUE;
        rescue.has_stalled = false;
        for (size_t i = 0; i < COUNT_OF(places) && !rescue.succeeded && !rescue.has_stalled; i++) {
            struct stat place;
            if (places[i] && stat(places[i], &place) == 0 &&
                !(passes[pass].avoids_data_disk && place.st_dev == store->device)) {
                *folder = path_join(places[i], name);
                try_rescue(store, passes[pass].kind, folder->text, &rescue);
            }
        }
    }
    return rescue.succeeded;
}
