/* Light and colour, as walls, floors and solids share them. Colours are added as the screen shows them, with
 * no conversion to linear light. */
#pragma once

#include "common/render/kernel/lanes.h"
#include "common/render/kernel/steps.h"

typedef struct Vecs {
    Floats x, y, z;
} Vecs;

/* 16 bits a channel, where a pixel has its 8. Alpha's half goes unused. */
typedef struct Channels {
    Halves red_blue, green;
} Channels;

INLINE Vecs vecs(Vec value) {
    return (Vecs){floats(value.x), floats(value.y), floats(value.z)};
}

INLINE Vecs load_vecs(const float from[3][TILE], int at) {
    return (Vecs){load_floats(from[0] + at), load_floats(from[1] + at), load_floats(from[2] + at)};
}

INLINE Vecs vecs_mul(Vecs a, Vecs b) {
    return (Vecs){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINE Vecs vecs_scale(Vecs a, Floats factor) {
    return (Vecs){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor. */
INLINE Vecs vecs_step(Vecs a, Vecs b, Floats factor) {
    return (Vecs){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

INLINE Vecs vecs_choose(Ints mask, Vecs yes, Vecs no) {
    return (Vecs){choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z)};
}

INLINE Floats vecs_dot(Vecs a, Vecs b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* How the viewer's light reaches a point. */
typedef struct TorchLight {
    Floats torch;   /* The cone times the fall-off. */
    Floats reached; /* 1 nearby, and 0 at the end of its reach. */
    Floats clear;   /* 1 nearby, and 0 at the view distance. */
    Floats per_ray; /* 1 / the length of the ray (right, up, 1). */
} TorchLight;

INLINE TorchLight torch_light_at(const Plan *plan, Floats right, Floats up, Floats depth) {
    Floats flat = 1 + right * right;
    Floats square = flat + up * up;
    Floats above_aim = up - plan->view.pitch;
    Floats off_axis = right * right + above_aim * above_aim * 1.3F;
    const Lighting *lighting = &plan->lighting;
    Floats cone = lighting->spill + (1.27F - lighting->spill) * inverse(1 + off_axis * (2.4F + off_axis * 9));
    Floats away = depth * depth * flat;
    Floats clear = greater(1 - away * (1 / (VIEW_CELLS * VIEW_CELLS)), floats(0));
    Floats reached = greater(1 - away * (1 / (lighting->reach * lighting->reach)), floats(0));
    return (TorchLight){cone * reached * inverse_root(FALL_OFF(depth * depth * square)), reached, clear,
                        inverse_root(square)};
}

/* The gloom takes over as the torch gives out. */
INLINE Vecs ambient(const Plan *plan, TorchLight reach, Vecs lamps) {
    Floats gloom = reach.clear * reach.clear * greater(0.85F - reach.torch * 0.6F, floats(0.2F));
    return vecs_step(vecs_scale(lamps, reach.clear), vecs(plan->lighting.gloom), gloom);
}

/* Eases bright light toward a limit of 1.9, and keeps its hue. */
INLINE Vecs tone(Vecs light) {
    Floats peak = greater(light.x, greater(light.y, light.z));
    return vecs_scale(light, inverse_root(1 + peak * peak * (1 / (1.9F * 1.9F))));
}

/* For values under 65536. */
INLINE Halves pair(Floats high, Floats low) {
    return (Halves)((Words)to_ints(high) << 16 | ((Words)to_ints(low) & 0xffffU));
}

INLINE Halves twice(Floats value) {
    Words half = (Words)to_ints(value);
    return (Halves)(half << 16 | half);
}

/* A negative channel wraps, as a step downward needs. */
INLINE Channels channels_of(Vecs colour, float full) {
    return (Channels){pair(colour.x * full, colour.z * full),
                      (Halves)((Words)to_ints(colour.y * full) & 0xffffU)};
}

INLINE Channels tint_of(Vec colour) {
    return channels_of(vecs(VEC(bound(colour.x, 0, 1), bound(colour.y, 0, 1), bound(colour.z, 0, 1))), 65000);
}

/* A light of 1, as `lit` takes it. */
#define LIGHT_ONE 16384.0F

/* `row` and `at` are the place in the tile. */
INLINE Channels dither_at(const Plan *plan, int row, int at) {
    return (Channels){(Halves)load_words(plan->dither[0][row] + at),
                      (Halves)load_words(plan->dither[1][row] + at)};
}

/* The product has 14 bits and 2 of headroom. */
INLINE Channels shaded(Words texels, Channels light) {
    return (Channels){scaled((Halves)texels << 8, light.red_blue), scaled((Halves)texels, light.green)};
}

/* The dither's 0xc000 makes anything over white stop there. */
INLINE Words dithered(Channels colour, Channels dither) {
    Halves red_blue = capped_sum(colour.red_blue, dither.red_blue);
    Halves green = capped_sum(colour.green, dither.green);
    return choose_words((Ints)kept(words(0x00ff00ffU)), (Words)red_blue >> 6, (Words)green << 2);
}

INLINE Words lit(Words texels, Channels light, Channels dither) {
    return dithered(shaded(texels, light), dither);
}

#define RELIEF_ONE 32768.0F

/* The light on a wall's texels, given their slope and gloss. `levels` are a StripLight's. */
INLINE Channels wall_relief(Words texels, const Halves levels[3], Halves rake, bool glints) {
    Halves surface = high_halves(texels);
    /* It is also the bit that makes the slope signed. */
    Halves one = (Halves)kept((Words)twice(floats(RELIEF_ONE)));
    Halves relief = one + signed_scaled(surface ^ one, rake);
    relief = glints ? capped_sum(relief, scaled(surface << 5, levels[2])) : relief;
    return (Channels){scaled(levels[0], relief), scaled(levels[1], relief)};
}

/* pixels * keep / 65536 + added, where `added` has 16 bits a channel. */
INLINE Words blended(Words pixels, Channels keep, Channels added) {
    Words odd_bytes = kept(words(0xff00ff00U));
    Halves red_blue = capped_sum(scaled((Halves)pixels << 8, keep.red_blue), added.red_blue);
    Halves green = capped_sum(scaled((Halves)(pixels & odd_bytes), keep.green), added.green);
    return (Words)(red_blue >> 8) | ((Words)green & odd_bytes) | kept(words(0xff000000U));
}

/* Looks up a table at neighbouring places. They nearly always fit one patch, which saves a gather. */
typedef struct Lookup {
    const uint32_t *table;
    int32_t stride;
    bool patched;
    Patch patch;
    Ints index;
} Lookup;

/* Each place may then be read, and up to `more` words and lines past it. The table needs three of each to
 * spare. */
INLINE Lookup look_up(const uint32_t *table, int32_t stride, Ints x, Ints y, uint32_t more) {
    int32_t first_x = MIN(x[0], x[LANES - 1]);
    int32_t first_y = MIN(y[0], y[LANES - 1]);
    Ints word = x - first_x;
    Ints line = y - first_y;
    bool patched = !any(((Words)word > 3 - more) | ((Words)line > 3 - more));
    return (Lookup){table, stride, patched, load_patch(table + first_y * stride + first_x, stride),
                    patched ? line * 4 + word : y * stride + x};
}

INLINE Words looked_up(const Lookup *lookup, int32_t words_past, int32_t lines_past) {
    if (__builtin_expect(lookup->patched, 1)) {
        return pick_from_patch(lookup->patch, lookup->index + (lines_past * 4 + words_past));
    }
    return gather(lookup->table + lines_past * lookup->stride + words_past, lookup->index);
}

/* Places on the grid. */
typedef struct Places {
    Floats x, y;
    Floats part_x, part_y; /* Within the cell. */
    Words cell;
} Places;

/* Of points given in view space. */
INLINE Places places_at(const Plan *plan, Floats right, Floats depth) {
    const Viewport *view = &plan->view;
    Floats x =
        within(plan->grid.camera_x + depth * view->ahead_x - right * view->ahead_y, 1, GRID_SIZE - 3.01F);
    Floats y =
        within(plan->grid.camera_y + depth * view->ahead_y + right * view->ahead_x, 1, GRID_SIZE - 3.01F);
    Ints cell_x = to_ints(x);
    Ints cell_y = to_ints(y);
    Lookup cells = look_up((const uint32_t *)plan->grid.cells, GRID_SIZE, cell_x, cell_y, 0);
    return (Places){x, y, x - to_floats(cell_x), y - to_floats(cell_y), looked_up(&cells, 0, 0)};
}

/* A coordinate in nodes, held back so that no node beyond a wall is blended in. */
INLINE Floats node_coordinate(Floats place, Floats part, Words cell, uint32_t low_wall, uint32_t high_wall) {
    float margin = 0.5F / NODES_PER_CELL;
    Floats held = greater(part, choose((cell & low_wall) != 0, floats(margin), floats(0)));
    held = lesser(held, choose((cell & high_wall) != 0, floats(1 - margin), floats(1)));
    return (place - part + held) * NODES_PER_CELL - 0.5F;
}

INLINE Vecs lamps_at(const Plan *plan, Places places) {
    Vecs sum = {0};
    if (!any((places.cell & CELL_LIT) != 0)) {
        return sum;
    }
    Floats x = node_coordinate(places.x, places.part_x, places.cell, CELL_WEST, CELL_EAST);
    Floats y = node_coordinate(places.y, places.part_y, places.cell, CELL_NORTH, CELL_SOUTH);
    Lookup nodes = look_up((const uint32_t *)plan->lights.nodes, LIGHT_MAP_SIZE, to_ints(x), to_ints(y), 1);
    Floats east = x - to_floats(to_ints(x));
    Floats south = y - to_floats(to_ints(y));
    UNROLLED for (int i = 0; i < 4; i++) {
        Ints node = (Ints)looked_up(&nodes, i % 2, i / 2);
        Vecs light = {to_floats(node), to_floats(node & 0xfffff), to_floats(node & 1023)};
        sum = vecs_step(sum, light, (i % 2 ? east : 1 - east) * (i / 2 ? south : 1 - south));
    }
    /* The channels below each one were left in as a fraction too small to see. */
    return vecs_mul(sum, vecs(vec_scale(VEC(0x1p-20, 0x1p-10, 1), 1.0F / NODE_FULL)));
}

/* How many pairs of rows a block has. Its even rows fill one vector, and its odd rows another. */
#define BLOCK_PAIRS (LANES / BLOCK_WIDTH)

INLINE bool reaches_past(const DepthBlock *depths, int count, float depth) {
    Floats furthest = floats(INFINITY);
    UNROLLED for (int i = 0; i < count; i++) {
        UNROLLED for (int pair = 0; pair < PAIRS; pair += BLOCK_PAIRS) {
            furthest = lesser(furthest, lesser(load_floats(depths[i].nearness[0][pair]),
                                               load_floats(depths[i].nearness[1][pair])));
        }
    }
    return any_less(furthest * depth, floats(1));
}

/* The first mip level at which `rate`, in full-size texels, is at most 1. */
INLINE Ints mip_level(const Viewport *view, Floats rate) {
    return ((Ints)within(rate, view->blur, TEXTURE_SIZE - 1) >> 23) - 126;
}

INLINE Floats mip_size(Ints level) {
    return (Floats)((127 + MIP_COUNT - 1 - level) << 23);
}

/* The sideways part of the rays through LANES columns. */
INLINE Floats column_slopes(const Lens *lens, int column) {
    return (lane_numbers() + ((float)column + 0.5F - lens->centre_x)) * (1 / lens->focal);
}

/* Fetching a tile's pixels early hides the wait for lines that the last frame left in a far cache. */
INLINE void prefetch_pixels(const uint32_t *pixels, size_t tiles_ahead) {
    /* As a number, since it may lie past the frame. */
    uintptr_t ahead = (uintptr_t)pixels + tiles_ahead * TILE * sizeof *pixels;
    __builtin_prefetch((const void *)ahead, 1); // NOLINT(performance-no-int-to-ptr)
}
