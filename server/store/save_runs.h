/* The finished runs in a data folder of any release, read without a server. One may be using the folder. */
#pragma once

#include "common/base/list.h"
#include "common/crypto/keys.h"
#include "common/protocol/server_message.h"

/* On each board, so many of the player's best runs are read, and so many of everybody else's. */
#define RUNS_READ_PER_BOARD 100

typedef struct SavedRun {
    BoardText board; /* See board_name. */
    ScoreRow row;
    uint64_t seed;
    int64_t ended_at; /* Seconds since 1970. */
    bool is_own;
} SavedRun;

/* Adds SavedRuns to the list, board by board and best first. `player` may be NULL. A folder with no database
 * has none, which is no failure. */
bool save_runs_read(const char *folder, const PublicKey *player, List *runs, Problem *problem);
