/* What can be mended before a database is opened. Nothing is deleted: it is set aside, and the log says
 * where. */
#pragma once

#include "common/os/log.h"
#include "server/store/database.h"

/* Keeps a -wal file from being replayed onto a copy that was put in its database's place. */
bool repair_leftover_wal(const char *path, Log *log, Problem *problem);

/* Rebuilds a damaged file whose heroes, runs and sanctions are whole. A world that is not becomes one byte,
 * which no game loads. Returns false, and changes nothing, if more than that is damaged. */
bool repair_around_world(const char *path, Log *log);
