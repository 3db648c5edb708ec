/* The surfaces of the maze, and the texels that code paints for them. */
#pragma once

#include "common/render/worker_pool.h"

#include <stdint.h>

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
 * all, so that no frame waits for one. Material m starts at m * MATERIAL_TEXELS, and a column's padding comes
 * before the first. A texel is 0xSSRRGGBB. The top five bits of SS are the slope along the wall, plus 16, and
 * the rest its gloss. */
const uint32_t *materials_atlas(WorkerPool *pool);

/* The column of a material at which the level that is `size` texels wide starts: just past the smaller ones.
 * A macro, so that it serves vectors too. */
#define MIP_COLUMN(size, level) ((size) + (MIP_COUNT - (level)) * SPARE_COLUMNS)
