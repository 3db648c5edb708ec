/* Backups and rescue copies: a new data folder, which appears whole or not at all. Each has a thread of its
 * own, and needs nothing of the writer, so a stall at either end holds up nothing else. */
#include "common/os/server_folder.h"
#include "server/store/schema.h"
#include "server/store/store_parts.h"
#include "server/store/tables.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>

#define ABANDONED_BACKUPS_LIMIT 4
#define PAGES_PER_STEP 256

typedef enum CopyKind {
    COPY_BACKUP,
    COPY_RESCUE,  /* Only its database must succeed. */
    COPY_CHANGES, /* A rescue of the unwritten changes alone, which reads nothing from the data folder. */
} CopyKind;

struct Backup {
    Store *store;
    CopyKind kind;
    uint64_t ticket;
    Path to, draft;
    BackupExtras *add_extras;
    void *extras;
    size_t extras_size;
    bool lacks_a_file;
    Problem problem;
    bool *succeeded; /* Where a rescue's result goes, unless it is abandoned. */

    /* For the store's owner to watch and to set. */
    _Atomic Micros progress_at;
    atomic_bool is_cancelled;
};

static bool goes_on(Backup *backup) {
    backup->progress_at = clock_now();
    return !backup->is_cancelled;
}

/* Copies what `source` sees in its open transaction, and writes `pending` to the copy. */
static bool write_database(Backup *backup, Database *source, Batch *pending) {
    Path path = path_join(backup->draft.text, DATABASE_FILE);
    Database *copy = database_connect(path.text, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    file_make_private(path.text);
    database_script(copy, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -64");
    sqlite3_backup *progress =
        copy->failed ? NULL : sqlite3_backup_init(copy->handle, "main", source->handle, "main");
    int result = progress ? SQLITE_OK : SQLITE_IOERR;
    while (result == SQLITE_OK) {
        result = goes_on(backup) ? sqlite3_backup_step(progress, PAGES_PER_STEP) : SQLITE_INTERRUPT;
    }
    sqlite3_backup_finish(progress);
    database_check(copy, result);
    /* Leaving WAL mode marks it as a copy, for repair_leftover_wal. */
    database_script(copy, "PRAGMA user_version; PRAGMA journal_mode = DELETE; BEGIN");
    batch_write(pending, copy, true);
    bool written = database_settle(copy, &backup->problem);
    database_close(copy);
    return written;
}

static Database *borrow_reader(Store *store, bool *is_borrowed, Problem *problem) {
    Database *reader = atomic_exchange(&store->reader, NULL);
    *is_borrowed = reader != NULL;
    if (reader || store->is_displaced) {
        problem_set(problem, "%s is gone, and a stalled backup holds what is left of it", store->path.text);
        return reader;
    }
    return (store->is_standing_in ? schema_open_stand_in : schema_open_to_read)(&current_schema,
                                                                                store->path.text, problem);
}

static void return_reader(Store *store, Database *reader, bool is_borrowed) {
    if (reader) {
        database_settle(reader, &(Problem){""});
    }
    mutex_lock(store->mutex);
    if (is_borrowed && store->phase != STORE_CLOSING) {
        store->reader = reader;
        reader = NULL;
    }
    mutex_unlock(store->mutex);
    database_close(reader);
}

/* Begins a transaction on the source, and copies the writes that it lacks. It fails if the writer has
 * finished a batch since `commits`. The batch in hand may be in the source or not: only its runs must not be
 * written twice. */
static bool take_pending(Store *store, Database *source, uint64_t commits, Batch *pending) {
    database_run(source, "BEGIN", NULL);
    uint32_t runs = tables_count_runs(source);
    mutex_lock(store->mutex);
    bool is_consistent = store->commits == commits;
    if (is_consistent) {
        batch_copy(pending, &store->unwritten, runs - MIN(runs, store->runs_written));
        batch_copy(pending, &store->inbox, 0);
    }
    mutex_unlock(store->mutex);
    return is_consistent;
}

static bool copy_database(Backup *backup) {
    Store *store = backup->store;
    bool written = false;
    for (bool tries_again = true; tries_again && !backup->is_cancelled;) {
        uint64_t commits = store->commits;
        bool is_borrowed = false;
        Database *source = backup->kind == COPY_CHANGES
                               ? schema_open(&current_schema, NULL, &backup->problem)
                               : borrow_reader(store, &is_borrowed, &backup->problem);
        Batch pending = {0};
        tries_again = source && !take_pending(store, source, commits, &pending);
        if (source && !tries_again) {
            written = source->failed ? database_settle(source, &backup->problem)
                                     : write_database(backup, source, &pending);
        }
        batch_clear(&pending);
        return_reader(store, source, is_borrowed);
    }
    return written;
}

static bool copy_file(void *context, const char *name) {
    Backup *backup = context;
    Path from = path_join(backup->store->folder.text, name);
    Path to = path_join(backup->draft.text, name);
    bool belongs = name[0] != '.' && strncmp(name, DATABASE_FILE, strlen(DATABASE_FILE)) != 0 &&
                   strcmp(name, LOCK_FILE) != 0 && strcmp(name, CONTACT_FILE) != 0 &&
                   file_is_regular(from.text);
    if (belongs && !file_copy(from.text, to.text, &backup->problem)) {
        remove(to.text);
        backup->lacks_a_file = backup->kind == COPY_BACKUP;
    }
    return !backup->lacks_a_file && goes_on(backup);
}

/* Those at the top of the data folder, and the extras. */
static bool copy_files(Backup *backup) {
    const char *from = backup->store->folder.text;
    if (!folder_each(from, copy_file, backup) && errno != ENOENT) {
        return problem_set(&backup->problem, "cannot read %s: %s", from, strerror(errno));
    }
    return !backup->lacks_a_file &&
           (!backup->add_extras || backup->add_extras(backup->draft.text, backup->extras, &backup->problem));
}

static bool fail(Backup *backup, const char *cause) {
    return problem_set(&backup->problem, "cannot back up to %s: %s", backup->to.text, cause);
}

static bool make_copy(Backup *backup) {
    const char *draft = backup->draft.text;
    Path parent = path_folder_of(backup->to.text);
    backup->draft = path_join(parent.text, ".gloam-backup-XXXXXX");
    if (file_info(backup->to.text).kind != FILE_ABSENT) {
        return fail(backup, "it exists already; name a new folder");
    }
    if (!folder_create(parent.text, &backup->problem) ||
        !(folder_create_unique(&backup->draft) || fail(backup, strerror(errno)))) {
        return false;
    }
    bool is_whole = copy_database(backup) &&
                    (backup->kind == COPY_CHANGES || copy_files(backup) || backup->kind == COPY_RESCUE) &&
                    goes_on(backup);
    if (is_whole && folder_sync(draft) && file_rename(draft, backup->to.text) && folder_sync(parent.text)) {
        return true;
    }
    if (is_whole) {
        fail(backup, strerror(errno));
    }
    folder_remove(draft);
    return false;
}

static void run(void *argument) {
    Backup *backup = argument;
    Store *store = backup->store;
    bool succeeded = make_copy(backup);
    mutex_lock(store->mutex);
    if (store->backup != backup) {
        store->abandoned_backups--;
    } else if (backup->succeeded) {
        *backup->succeeded = succeeded;
    } else {
        store_give(store,
                   &(StoreAnswer){STORE_BACKED_UP, backup->ticket, !succeeded, .problem = backup->problem});
    }
    store->backup = store->backup == backup ? NULL : store->backup;
    mutex_unlock(store->mutex);
    sodium_memzero(backup->extras, backup->extras_size);
    free(backup->extras);
    free(backup);
    store_release(store);
}

/* With the mutex held. */
static void start(Store *store, CopyKind kind, const char *to, uint64_t ticket, bool *succeeded) {
    Backup backup = {store,
                     kind,
                     ticket,
                     path_of(to),
                     .add_extras = store->add_extras,
                     .extras = store->extras ? duplicate(store->extras, store->extras_size) : allocate(1, 1),
                     .extras_size = store->extras_size,
                     .progress_at = clock_now()};
    backup.succeeded = succeeded;
    store->backup = duplicate(&backup, sizeof backup);
    store->users++;
    thread_detach(thread_create(run, store->backup));
}

void store_set_backup_extras(Store *store, BackupExtras *add_extras, const void *context, size_t size) {
    store->add_extras = add_extras;
    store->extras = memcpy(reallocate(store->extras, size, 1), context, size);
    store->extras_size = size;
}

void store_back_up(Store *store, const char *folder, uint64_t ticket) {
    mutex_lock(store->mutex);
    if (!store->is_lasting) {
        store_refuse(store, STORE_BACKED_UP, ticket, "a temporary server has nothing to back up");
    } else if (store->backup) {
        store_refuse(store, STORE_BACKED_UP, ticket, "another backup is under way");
    } else if (store->abandoned_backups >= ABANDONED_BACKUPS_LIMIT) {
        store_refuse(store, STORE_BACKED_UP, ticket,
                     "too many earlier backups still wait for a stalled disk");
    } else {
        start(store, COPY_BACKUP, folder, ticket, NULL);
    }
    mutex_unlock(store->mutex);
}

Micros backup_progress_at(const Store *store) {
    return store->backup ? store->backup->progress_at : NEVER;
}

void backup_abandon(Store *store, const char *why) {
    Backup *backup = store->backup;
    if (backup) {
        backup->is_cancelled = true;
        store->abandoned_backups++;
        store->backup = NULL;
    }
    if (backup && backup->kind == COPY_BACKUP) {
        store_refuse(store, STORE_BACKED_UP, backup->ticket, why);
    }
}

/* Returns false if a disk has stalled. */
static bool try_rescue(Store *store, CopyKind kind, const char *to, bool *succeeded) {
    mutex_lock(store->mutex);
    start(store, kind, to, 0, succeeded);
    while (store->backup && clock_now() - backup_progress_at(store) < STORE_TIMEOUT) {
        mutex_unlock(store->mutex);
        store->meanwhile(store->owner);
        mutex_lock(store->mutex);
    }
    bool has_ended = store->backup == NULL;
    backup_abandon(store, "");
    mutex_unlock(store->mutex);
    return has_ended;
}

void backup_rescue(Store *store, const char *cause, Problem *problem) {
    log_event(store->log, LEVEL_ERROR, "storage_lost", NULL, "the latest changes were not stored: %s", cause);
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
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        bool is_answering = true;
        for (size_t i = 0; i < COUNT_OF(places) && is_answering; i++) {
            FileInfo place = file_info(places[i] ? places[i] : "");
            if (place.kind == FILE_ABSENT ||
                (passes[pass].avoids_data_disk && place.device == store->device)) {
                continue;
            }
            Path folder = path_join(places[i], name);
            bool succeeded = false;
            is_answering = try_rescue(store, passes[pass].kind, folder.text, &succeeded);
            if (succeeded) {
                const char *what = passes[pass].kind == COPY_RESCUE ? "a whole backup with them"
                                                                    : "a database of those changes alone";
                log_event(store->log, LEVEL_WARNING, "storage_rescued",
                          FIELDS(TEXT_FIELD("folder", folder.text)), "%s is in %s; move it somewhere safe",
                          what, folder.text);
                problem_set(problem, "the latest changes were not stored, but %s is in %s (%s)", what,
                            folder.text, cause);
                return;
            }
        }
    }
    problem_set(problem, "the latest changes were not stored, and no other disk took a copy: %s", cause);
}
