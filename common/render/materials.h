/* The surfaces of the maze, and the texels that code paints for them. */
#pragma once

#include "common/content/strata.h"
#include "common/os/task.h"
#include "common/render/worker_pool.h"

#include <stdint.h>

#define FLOOD_FRAMES 16

typedef enum Material {
    /* Each wall is followed by a version with an ornament. */
    MATERIAL_ASHLAR,
    MATERIAL_BRICK = MATERIAL_ASHLAR + 2,
    MATERIAL_RUBBLE = MATERIAL_BRICK + 2,
    MATERIAL_TIMBER = MATERIAL_RUBBLE + 2,
    MATERIAL_SLATE = MATERIAL_TIMBER + 2,
    MATERIAL_BASALT = MATERIAL_SLATE + 2,
    MATERIAL_MARBLE = MATERIAL_BASALT + 2,
    MATERIAL_DOOR = MATERIAL_MARBLE + 2,
    MATERIAL_LOCKED_DOOR,
    MATERIAL_GATE,
    MATERIAL_BARRED_DOOR,
    MATERIAL_BARRED_GATE,
    /* Floors and ceilings. */
    MATERIAL_FLAGS,
    MATERIAL_COBBLES,
    MATERIAL_PAVERS,
    MATERIAL_CHEQUER,
    MATERIAL_BEAMS,
    MATERIAL_ROCK,
    MATERIAL_COFFERS,
    MATERIAL_COUNT,

    /* A stratum has an atlas of its own, in which these places hold its surfaces. */
    MATERIAL_MAIN_WALL = MATERIAL_ASHLAR,
    MATERIAL_SECOND_WALL = MATERIAL_BRICK,
    MATERIAL_CAMP_WALL = MATERIAL_TIMBER,
    MATERIAL_VAULT_WALL = MATERIAL_MARBLE,
    MATERIAL_FLOOR = MATERIAL_FLAGS,
    MATERIAL_CAMP_FLOOR = MATERIAL_PAVERS,
    MATERIAL_VAULT_FLOOR = MATERIAL_CHEQUER,
    MATERIAL_CAMP_CEILING = MATERIAL_BEAMS,
    MATERIAL_CEILING = MATERIAL_ROCK,
    MATERIAL_VAULT_CEILING = MATERIAL_COFFERS,
    MATERIAL_FLOOD = MATERIAL_COUNT, /* The first of FLOOD_FRAMES. */
} Material;

/* Texels to the cell. A wall's first POST_TEXELS columns are its post. */
#define TEXTURE_SIZE 256
#define POST_TEXELS 32
#define MIP_COUNT 9

/* A mip level is stored column by column. Padding repeats the start of each column, and the first columns,
 * so that the kernel can load a run of texels from anywhere without wrapping. */
#define COLUMN_PADDING 16
#define SPARE_COLUMNS 4
#define COLUMN_TEXELS (TEXTURE_SIZE + COLUMN_PADDING) /* From one column to the next, at every level. */
#define MATERIAL_TEXELS ((2 * TEXTURE_SIZE + (MIP_COUNT + 1) * SPARE_COLUMNS) * COLUMN_TEXELS)

/* The texels of every material, which last as long as the program. The first call has the pool paint them
 * all. Material m starts at m * MATERIAL_TEXELS, and a column's padding comes
 * before the first. A texel is 0xSSRRGGBB. The top five bits of SS are the slope along the wall, plus 16, and
 * the rest its gloss. */
const uint32_t *materials_atlas(WorkerPool *pool);

/* The same for one stratum. */
typedef struct PaintedStratum {
    Stratum stratum;
    uint32_t *block;
} PaintedStratum;

/* Holds the stratum that is in use, and at most one more. All zero is empty. */
typedef struct StratumAtlas {
    PaintedStratum current, next;
    Task *painter; /* Of `next`, whose block is its own until it is done. */
} StratumAtlas;

/* Paints the stratum unless the atlas holds it, and waits if it is still being painted. */
const uint32_t *materials_of_stratum(StratumAtlas *atlas, Stratum stratum, WorkerPool *pool);

/* Starts to paint a stratum on a thread of its own. It never waits: while another is being painted it does
 * nothing, so call it again. */
void materials_prepare(StratumAtlas *atlas, Stratum stratum);

void materials_clear(StratumAtlas *atlas);

/* The column of a material at which the level that is `size` texels wide starts: just past the smaller ones.
 * A macro, so that it serves vectors too. */
#define MIP_COLUMN(size, level) ((size) + (MIP_COUNT - (level)) * SPARE_COLUMNS)
