#include "client/bot/seen_map.h"

#include <stdlib.h>

/* Nothing further than this many cells along either axis is made out, even by a fire's light. */
#define SIGHT_CELLS 7
#define SIGHT_SIDE (2 * SIGHT_CELLS + 1)

typedef struct CellOffset {
    int8_t x, y;
} CellOffset;

static void mark(SeenMap *map, Cell cell) {
    map->rows[cell.y % SEEN_MAP_SIDE][cell.x % SEEN_MAP_SIDE / 64] |= UINT64_C(1) << cell.x % 64;
}

static bool is_visible(const View *view, Position eye, Fixed reach, Cell cell) {
    Position place = cell_centre(cell);
    return ray_is_clear(&view->terrain, eye, place) &&
           (position_within(eye, place, reach) || view_light_at(view, place) >= LIGHT_LIT);
}

/* Sight spreads from cell to open cell, so only the few beside those in sight need a ray. */
static void look_round(SeenMap *map, const View *view, Position eye, Fixed reach) {
    bool tried[SIGHT_SIDE][SIGHT_SIDE] = {[SIGHT_CELLS][SIGHT_CELLS] = true};
    CellOffset queue[SIGHT_SIDE * SIGHT_SIDE];
    queue[0] = (CellOffset){0};
    Cell origin = position_cell(eye);
    for (size_t head = 0, tail = 1; head < tail; head++) {
        Cell cell = cell_shift(origin, queue[head].x, queue[head].y);
        mark(map, cell);
        for (Side side = 0; side < SIDE_COUNT; side++) {
            Cell next = cell_beside(cell, side);
            CellOffset step = {(int8_t)(next.x - origin.x), (int8_t)(next.y - origin.y)};
            if (abs(step.x) > SIGHT_CELLS || abs(step.y) > SIGHT_CELLS ||
                tried[step.y + SIGHT_CELLS][step.x + SIGHT_CELLS] ||
                terrain_blocks(&view->terrain, cell, side)) {
                continue;
            }
            tried[step.y + SIGHT_CELLS][step.x + SIGHT_CELLS] = true;
            if (is_visible(view, eye, reach, next)) {
                queue[tail++] = step;
            }
        }
    }
}

static void update_lookout(SeenMap *map, const View *view, uint8_t colour, Position eye, Fixed light) {
    Lookout *last = &map->lookouts[colour % PLAYER_COLOUR_COUNT];
    Lookout now = {position_cell(eye), MAX(light, DARK_SIGHT)};
    if (!cell_equal(now.cell, last->cell) || now.reach > last->reach) {
        look_round(map, view, eye, now.reach);
        *last = now;
    }
}

void seen_map_update(SeenMap *map, const View *view) {
    update_lookout(map, view, view->status.colour, view->body.position, view->torch_reach);
    for (const ViewEntity *mate = view->things; mate < view->things + view->thing_count; mate++) {
        if (mate->look.is_mate && thing_is(mate->look.kind, CATEGORY_PLAYER) &&
            !thing_has(mate->look.kind, BODILESS) &&
            position_within(view->body.position, mate->position, SEEN_MAP_SIDE / 2 * FIXED_ONE)) {
            update_lookout(map, view, mate->look.colour, mate->position, look_light(mate->look));
        }
    }
}
