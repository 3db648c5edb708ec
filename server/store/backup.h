/* Copies a data folder that is in use, a little at a time. The copy appears whole or not at all. */
#pragma once

#include "server/store/database.h"

typedef struct Backup Backup;

/* Writes that go through `database` meanwhile are in the copy too. `to` must not exist. */
Backup *backup_start(Database *database, const char *from, const char *to, Problem *problem);

/* Returns whether there is more to do. */
bool backup_continue(Backup *backup);

/* Frees it. One that failed, or is not yet done, is removed. */
bool backup_finish(Backup *backup, Problem *problem);
