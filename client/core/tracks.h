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
    ThingKind kind;
    Pose pose;
    uint8_t variant; /* A hunter's Breed, or the colour of a player or marker. */
    uint8_t health;  /* In percent. */
    bool is_mate;
    Position position;
    Angle heading;
    float walked; /* In cells. Wraps at a whole number. */
    float pose_age, hurt_age, shot_age;
    Position shot_origin; /* Of a player's latest shot. */
    Angle shot_heading;
} Seen;

/* A living hunter, other than a guard that is still stone. */
static inline bool seen_can_be_shot(const Seen *seen) {
    return seen->kind == THING_HUNTER && seen->pose != POSE_SPENT &&
           (seen->pose != POSE_ASLEEP || seen->variant == BREED_STALKER);
}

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

/* Fills `seen`, which has room for TRACKS_MAX, and returns the count. `near` is the viewer's place. */
size_t tracks_look(const Tracks *tracks, Moment view, Position near, Seen *seen);

/* The same, for one kind only. */
size_t tracks_look_for(const Tracks *tracks, ThingKind kind, Moment view, Position near, Seen *seen);

void tracks_clear(Tracks *tracks);
