/* Light as the rules see it. The picture is drawn from the same sources and reaches. */
#pragma once

#include "common/content/build.h"
#include "common/content/modes.h"
#include "common/world/terrain.h"

/* Light is measured in the cells that its source could still reach. From this much on, a place counts as lit.
 */
#define LIGHT_LIT FIXED_ONE

/* No source reaches further. */
#define LIGHT_REACH_MAX CELLS(9)

typedef struct LightSource {
    Position position;
    Fixed reach;
} LightSource;

/* Of a torch that is open and burning. With no fuel it still glows. */
Fixed light_torch_reach(const Rules *rules, int32_t fuel_ticks);

/* The same, with what a hero's perks add to a flame. */
Fixed light_hero_reach(const Rules *rules, const Build *build, int32_t fuel_ticks);

/* What is left of a torch's reach when a swarm dims it by that many percent. */
static inline Fixed light_dimmed(const Rules *rules, Fixed reach, int percent) {
    return reach - MAX(reach - rules->glow_reach, 0) / 125 * percent;
}

/* What a depth has of its own. */
Fixed light_ambient(const Rules *rules, Depth depth);

/* The strongest of the ambient light and the sources, which walls and shut doors stop. */
Fixed light_at(const Rules *rules, const Terrain *terrain, const LightSource *sources, size_t count,
               Position place);
