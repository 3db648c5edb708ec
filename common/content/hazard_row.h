/* The numbers of a stratum's hazard. common/world/hazard.h turns them into places and times. */
#pragma once

#include "common/base/fixed.h"
#include "common/base/tick.h"

#include <stdbool.h>

/* Hazards keep time in these. */
#define BEAT_TICKS TICKS_FROM_MS(250)

typedef struct HazardRow {
    /* It rests, warns and strikes, for ever. It hurts at each beat between the start and end of a strike. */
    int rest_beats, warning_beats, strike_beats;
    int damage, enemy_damage;
    bool snuffs;
    Fixed light;            /* While it strikes. */
    Fixed pull, pull_reach; /* While it warns, it draws heroes in by so many cells a tick. */

    /* Or else it floods its cells, and leaves this much of a walker's speed. */
    int wading_percent, enemy_wading_percent;
    Fixed noise; /* How far wading is heard, through walls. */

    bool spans_corridor; /* It stands only between two facing walls. */
    uint32_t colour;     /* On the map, as 0xRRGGBB. */
} HazardRow;

static inline bool hazard_floods(const HazardRow *row) {
    return row->wading_percent > 0;
}
