/* What a shot meets among the things on a client's screen. It is shown at once, and the server has the last
 * word. */
#pragma once

#include "client/core/view.h"

typedef struct ShotScene {
    const Terrain *terrain;
    const ViewEntity *things;
    const ViewGhost *ghosts;
    size_t thing_count, ghost_count;
} ShotScene;

/* Its age is 0. For a weapon that launches something, the one leg is the whole flight. */
ViewShot shot_trace(const ShotScene *scene, ThingKind weapon, const WeaponRow *row, Muzzle muzzle);

/* Another player's latest shot, which is taken to have been level and from a weapon as its row has it. */
ViewShot shot_trace_other(const View *view, const ViewEntity *shooter);
