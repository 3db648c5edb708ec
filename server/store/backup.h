/* Writes a new data folder, which appears whole or not at all. It waits for the disks. */
#pragma once

#include "server/store/batch.h"

#include <stdatomic.h>

/* Adds to a folder whatever else belongs there. */
typedef bool BackupExtras(const char *folder, const void *context, Problem *problem);

typedef struct Backup {
    Path from;                /* The files at the top of this folder are copied. Empty for none. */
    Path to;                  /* Must not exist. */
    bool needs_all_files;     /* If not, only the database must succeed. */
    BackupExtras *add_extras; /* Optional. */
    void *context;

    /* For another thread to watch and to set. */
    _Atomic Micros progress_at;
    atomic_bool is_cancelled;

    Path draft;
} Backup;

/* Makes the draft. After that, call backup_finish whatever happens. */
bool backup_start(Backup *backup, Problem *problem);

/* Copies what `source` sees in its open transaction, and writes `pending` to the copy. */
bool backup_write_database(Backup *backup, Database *source, Batch *pending, Problem *problem);

/* With `has_database`, adds the other files and gives the draft its name. A draft that fails is removed. */
bool backup_finish(Backup *backup, bool has_database, Problem *problem);
