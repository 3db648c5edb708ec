/* The layers that an expedition goes down through. Each is a row, which both ends compile. */
#pragma once

#include "common/content/modes.h"

typedef enum Stratum {
    STRATUM_NONE, /* The maze of a mode that has no strata. */
#define STRATUM(id, ...) STRATUM_##id,
#include "common/content/strata.def"
#undef STRATUM
    STRATUM_COUNT
} Stratum;

/* How free-standing pillars are set in a room. */
typedef enum Pillars { PILLARS_NONE, PILLARS_CORNERS, PILLARS_GRID, PILLARS_SCATTERED } Pillars;

/* How many are cleared in each sector, and their sides in cells. */
typedef struct Clearings {
    int count, shortest, longest;
} Clearings;

/* A room is from `shortest` to `shortest + spread` cells long, as far as the sector has space. */
typedef struct RoomSide {
    uint8_t shortest, spread;
} RoomSide;

#define USUAL_ROOM_SIDE                                                                                      \
    { 3, 2 }

typedef struct StratumRow {
    const char *name;
    const char *title, *epigraph; /* Shown on arrival. */

    int density_percent;              /* Of the maze's own density of walls. */
    Clearings halls, galleries;       /* A gallery is one cell wide. A hazard that floods fills both. */
    RoomSide room_width, room_length; /* In a depth's own vault. */
    Pillars hall_pillars, vault_pillars;
    uint32_t lone_pillar_percent; /* Of all the corners of cells. */

    ThingKind hazard;
    uint8_t patch_side;    /* It divides a sector's side. Each patch holds at most one hazard, or one pool. */
    Growth hazard_percent; /* Of the patches, by depth within the stratum. */

    uint32_t map_colour; /* Of its floor, as 0xRRGGBB. */
} StratumRow;

extern const StratumRow stratum_rows[STRATUM_COUNT];

static inline const StratumRow *stratum_row(Stratum stratum) {
    return &stratum_rows[stratum];
}

/* Where each stratum is `stratum_depths` deep. Below the last they come round again. */
static inline Stratum stratum_of_depth(int stratum_depths, int depth) {
    return stratum_depths > 0 ? (Stratum)(1 + (MAX(depth, 1) - 1) / stratum_depths % (STRATUM_COUNT - 1))
                              : STRATUM_NONE;
}

static inline Stratum stratum_at(const Rules *rules, int depth) {
    return stratum_of_depth(rules->stratum_depths, depth);
}
