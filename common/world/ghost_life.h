/* A ghost's cycle. Only noticing a player and being shot change its state; the rest follows from the tick. */
#pragma once

#include "common/content/look.h"
#include "common/content/modes.h"
#include "common/world/ghost_path.h"

typedef struct GhostState {
    ThingKind kind;
    Pose pose;    /* POSE_READY while calm, or one of a ghost's own. A file has a hunter's three. */
    Tick start;   /* Of the pose. A swelling is announced before it starts. */
    uint8_t life; /* In percent. While calm or regenerating, as it was at `start`. */
} GhostState;

/* The state of a ghost that nobody has disturbed. */
GhostState ghost_undisturbed(const Ghost *ghost, Mode mode, Tick tick);

/* Moves on through the poses that have run out by `tick`. The functions below take a state so moved. */
GhostState ghost_state_at(GhostState state, Tick tick);

uint8_t ghost_life(GhostState state, Tick tick);

/* From 0 to 1 through its pose. */
Fixed ghost_progress(GhostState state, Tick tick);

/* How far it reaches, to hurt and to be hit. 0 while banished. */
Fixed ghost_radius(const Ghost *ghost, GhostState state, Tick tick);

/* It stops a shot: it is not banished, regenerating, or one that goes in file. */
bool ghost_is_solid(GhostState state);

/* At a touch. */
bool ghost_hurts(GhostState state);

/* A ghost's attack is one of these two. */
bool ghost_is_blasting(GhostState state);
bool ghost_is_drinking(GhostState state);

/* Calm, and rested since its last burst. */
bool ghost_can_attack(GhostState state, Tick tick);

/* Rested and whole: no different from an undisturbed one. */
bool ghost_is_settled(GhostState state, Tick tick);

GhostState ghost_start_attack(GhostState state, Tick tick);
GhostState ghost_drain(GhostState state, int damage, Tick tick);
