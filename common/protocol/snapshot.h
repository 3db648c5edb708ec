/* What the server tells one client 30 times a second, as changes from a snapshot that the client has. */
#pragma once

#include "common/protocol/entity.h"

#define TICKS_PER_PACKET 2

#define SNAPSHOT_MAX_ENTITIES 184

/* A view touches at most two by two of the squares that hold one vault each. */
#define SNAPSHOT_VAULTS 4

/* An older snapshot cannot be a base. */
#define SNAPSHOT_MAX_AGE 127

/* Enough for a round trip of 800 ms. A client that is slower is sent whole snapshots, and costs no more
 * memory. */
#define SNAPSHOTS_KEPT 24

#define INPUT_SLACK_LIMIT 127

typedef struct SnapshotHead {
    Tick tick;
    /* The newest input that has reached the server, or 0, and by how many ticks it was early. */
    Tick input_tick;
    int16_t input_slack;
    Status status;
    VaultDoors doors[SNAPSHOT_VAULTS]; /* By snapshot_vault_index. Depth 0 marks an empty place. */
    uint16_t entity_count;
} SnapshotHead;

typedef struct Snapshot {
    SnapshotHead head;
    Entity entities[SNAPSHOT_MAX_ENTITIES]; /* By rising id. */
} Snapshot;

/* A snapshot in no more memory than it needs. */
typedef struct KeptSnapshot {
    SnapshotHead head;
    Entity entities[];
} KeptSnapshot;

/* The snapshots that may yet serve as a base, oldest first. Both ends keep one. All zero is empty. */
typedef struct SnapshotHistory {
    KeptSnapshot *kept[SNAPSHOTS_KEPT];
    size_t count;
    KeptSnapshot *spare;
} SnapshotHistory;

static inline size_t snapshot_vault_index(Cell cell) {
    return cell.x / VAULT_SPACING % 2 + cell.y / VAULT_SPACING % 2 * 2;
}

/* Writes changes from the snapshot at `acknowledged`, if that is still kept, and keeps this one. Held
 * entities are written in full if the base lacks them. Returns the size, or 0 if it does not fit. */
size_t snapshot_write(SnapshotHistory *history, Snapshot *snapshot, Tick acknowledged, uint8_t *buffer,
                      size_t size);

typedef enum SnapshotResult { SNAPSHOT_READ, SNAPSHOT_OVERTAKEN, SNAPSHOT_INVALID } SnapshotResult;

/* Keeps what it reads. `newest` is the tick of the last snapshot read, or of the welcome. */
SnapshotResult snapshot_read(SnapshotHistory *history, Snapshot *snapshot, Tick newest, const uint8_t *bytes,
                             size_t size);

void snapshot_history_clear(SnapshotHistory *history);
