/* Where a stratum's hazards are and what each is doing. It all follows from the seed and the tick, so both
 * ends work it out, and none of it is sent. */
#pragma once

#include "common/content/look.h"
#include "common/world/light.h"

/* THING_NONE in a maze with no strata. */
static inline ThingKind hazard_kind(const Maze *maze, Depth depth) {
    return stratum_row(maze_stratum(maze, depth))->hazard;
}

static inline const HazardRow *hazard_row(const Maze *maze, Depth depth) {
    return &thing_row(hazard_kind(maze, depth))->hazard;
}

typedef struct HazardMoment {
    Pose pose;       /* POSE_READY at rest, POSE_WINDING_UP as it warns, and then POSE_STRIKING. */
    int age, length; /* Of that pose, in ticks. */
    bool hurts;      /* In this very tick. */
    bool is_return;  /* True for every other round. */
} HazardMoment;

/* A flood is always at rest. */
HazardMoment hazard_moment(const HazardRow *row, uint64_t seed, Cell cell, Tick tick);

/* The way along the corridor that a hazard spans. */
Angle hazard_heading(Maze *maze, Cell cell);

/* Lists the cells of the hazards whose middles are within `range`, walls or no walls. Returns how many. */
size_t hazards_near(Maze *maze, Position place, Fixed range, Cell *cells, size_t capacity);

/* Finds a hazard within `range` with no wall between. They stand too far apart for two to act on one place.
 */
bool hazard_find(const Terrain *terrain, Position place, Fixed range, Cell *cell);

/* Whether somebody who stood still in the middle of a cell would sooner or later be hurt. */
bool hazard_threatens(Maze *maze, Cell cell);

bool hazard_is_flooded(Maze *maze, Position place);

/* What the ground at a place leaves of an enemy's speed. */
Fixed hazard_enemy_speed(Maze *maze, Position place, Fixed speed);

/* Lists the hazards that could be lighting a place. Returns how many. */
size_t hazard_lights_near(const Terrain *terrain, Position place, LightSource *lights, size_t capacity);

/* In cells a tick. */
Offset hazard_pull(const Terrain *terrain, Position place);
