/* The recent past of everything that snapshots list, to show it between two of them. */
#pragma once

#include "client/core/fractional_tick.h"
#include "common/protocol/snapshot.h"

/* A thing that is not in every snapshot is shown this much later, to bridge its gaps. */
#define SPARSE_DELAY_TICKS 4

/* An age for what never happened. */
#define LONG_AGO 1e6F

/* A thing as it is shown at one moment. Ages are in ticks. */
typedef struct ViewEntity {
    EntityId id;
    Look look;
    Fixed light; /* On it: see light_at. */
    Position position;
    Angle heading;
    float walked; /* In cells. Wraps at a whole number. */
    float pose_age, hurt_age, shot_age;
    Position shot_origin; /* Of a player's latest shot. */
    Angle shot_heading;
} ViewEntity;

typedef struct Track Track;

/* Things that have gone linger until the view has caught up, so there is room for two snapshots' worth. */
#define VIEW_ENTITIES_MAX (2 * SNAPSHOT_MAX_ENTITIES)

/* All zero is empty. */
typedef struct Interpolator {
    Track *tracks[VIEW_ENTITIES_MAX]; /* By rising id. */
    size_t count;
} Interpolator;

/* `view` is the moment being shown. Ghosts are left out. */
void interpolator_add_snapshot(Interpolator *interpolator, const Snapshot *snapshot, FractionalTick view);

/* Fills `shown`, which has room for VIEW_ENTITIES_MAX, and returns the count. `near` is the viewer's place.
 * CATEGORY_NONE gives every category. */
size_t interpolator_sample(const Interpolator *interpolator, Category only, FractionalTick view,
                           Position near, ViewEntity *shown);

void interpolator_clear(Interpolator *interpolator);
