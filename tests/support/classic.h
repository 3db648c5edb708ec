/* Short names for the classic game's numbers. */
#pragma once

#include "common/world/body.h"
#include "common/world/ghost_life.h"

#define CLASSIC mode_rules(MODE_CLASSIC)
#define PISTOL (&thing_row(THING_PISTOL)->weapon)
#define STALKER (&thing_row(THING_STALKER)->enemy)
#define DRIFTER (&thing_row(THING_DRIFTER)->ghost)

#define CALM_GHOST ghost_undisturbed(&(Ghost){.anchor.depth = 1}, MODE_CLASSIC, 0)

/* Standing still, with a full pistol. */
static inline Body body_at(Position position, Angle heading) {
    return (Body){.position = position, .heading = heading, .ammo = PISTOL->magazine};
}

static inline bool classic_body_step(Body *body, Input input, const Terrain *terrain) {
    BodyStats stats = body_stats(CLASSIC, THING_PISTOL);
    return body_step(body, input, &stats, terrain);
}
