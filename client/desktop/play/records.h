/* The player's own best runs, from all their saves and every server that they have joined. */
#pragma once

#include "client/desktop/play/profile.h"
#include "server/server.h"

#define RECORDS_FILE "records.json"

/* Those that were played last. Any others stay in the file. */
#define RECORD_BOARDS_LISTED 128

typedef struct RecordBoard {
    Board board;
    int64_t played_at;
    ScoreTable own;
    ScoreTable everybody; /* Also those who played in the player's own games. */
} RecordBoard;

typedef struct Records {
    Profile profile;
    SavedRun run;          /* To add, unless its board is empty. Its board's tables then give its rank. */
    int64_t earlier_score; /* Unless 0, `run` replaces the one that was won with this score. */

    Problem warning;
    size_t count;
    RecordBoard boards[RECORD_BOARDS_LISTED]; /* Latest first. */
} Records;

/* Brings the file up to date with the saves and the run, and fills in the rest of a Records. It waits for the
 * disk, so it has the form of a task. */
void records_gather(void *data);

/* NULL if it has no runs. */
const RecordBoard *records_find(const Records *records, Board board);
