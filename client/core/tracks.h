/* The recent past of everything that snapshots list, to show it between two of them. */
#pragma once

#include "client/core/moment.h"
#include "common/protocol/snapshot.h"

/* A thing that is not in every snapshot is shown this much later, to bridge its gaps. */
#define SPARSE_DELAY_TICKS 4

/* An age for what never happened. */
#define LONG_AGO 1e6F

/* A thing as it is shown at one moment. Ages are in ticks. */
typedef struct Seen {
    EntityId id;
    Look look;
    Position position;
    Angle heading;
    float walked; /* In cells. Wraps at a whole number. */
    float pose_age, hurt_age, shot_age;
    Position shot_origin; /* Of a player's latest shot. */
    Angle shot_heading;
} Seen;

typedef struct Track Track;

/* Things that have gone linger until the view has caught up, so there is room for two snapshots' worth. */
#define TRACKS_MAX (2 * SNAPSHOT_MAX_ENTITIES)

/* All zero is empty. */
typedef struct Tracks {
    Track *tracks[TRACKS_MAX]; /* By rising id. */
    size_t count;
} Tracks;

/* `view` is the moment being shown. Ghosts are left out. */
void tracks_add_snapshot(Tracks *tracks, const Snapshot *snapshot, Moment view);

/* Fills `seen`, which has room for TRACKS_MAX, and returns the count. `near` is the viewer's place.
 * CATEGORY_NONE gives every category. */
size_t tracks_look(const Tracks *tracks, Category only, Moment view, Position near, Seen *seen);

void tracks_clear(Tracks *tracks);
