/* Writes that have not reached the disk. A later one replaces an earlier one of the same thing, and all are
 * committed together, so the file always shows a moment that really was. */
#pragma once

#include "server/store/database.h"
#include "server/store/records.h"

typedef struct PendingRun {
    PublicKey key;
    RunRecord run;
    uint64_t ticket;
    uint32_t rank; /* Known once it is written. */
} PendingRun;

/* All zero is empty. */
typedef struct Batch {
    IdMap players, sanctions, settings, worlds;
    List runs;
} Batch;

void batch_put_player(Batch *batch, const PlayerRecord *player);
void batch_put_sanction(Batch *batch, const Sanction *sanction);
void batch_put_setting(Batch *batch, const StoredSetting *setting);
void batch_add_run(Batch *batch, const PendingRun *run);

/* Takes over the world. */
void batch_put_world(Batch *batch, SavedWorld *world);

/* NULL if it has none. */
const PlayerRecord *batch_player(const Batch *batch, const PublicKey *key);

bool batch_is_empty(const Batch *batch);

/* Adds copies of all of `later` but its staged runs, and the first `runs_left_out` of the others. It does not
 * read their ranks. */
void batch_copy(Batch *batch, const Batch *later, size_t runs_left_out);

/* Leaves `later` empty. */
void batch_merge(Batch *batch, Batch *later);
void batch_clear(Batch *batch);

/* Within the caller's transaction. With `is_lasting`, no hero that has scored is ever forgotten. */
void batch_write(Batch *batch, Database *database, bool is_lasting);
