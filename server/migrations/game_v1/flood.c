#include "server/migrations/game_v1/flood.h"

#include <stdlib.h>
#include <string.h>

typedef struct Visit {
    uint16_t order; /* Steps from the origin, plus one. 0 until reached. */
    uint8_t way_back;
} Visit;

typedef struct Spot {
    uint8_t x, y;
} Spot;

struct Flood {
    const Terrain *terrain;
    Window window;
    uint32_t side, head, tail;
    Visit *visits;
    Spot *queue;
};

Window v1_window_around(Cell a, Cell b, int margin) {
    int64_t dx = (int32_t)(b.x - a.x);
    int64_t dy = (int32_t)(b.y - a.y);
    Cell corner = cell_shift(cell_shift(a, (int32_t)MIN(dx, 0), (int32_t)MIN(dy, 0)), -margin, -margin);
    return (Window){corner, (uint32_t)(llabs(dx) + 2 * margin + 1), (uint32_t)(llabs(dy) + 2 * margin + 1)};
}

static bool window_holds(Window window, Cell cell) {
    return cell.x - window.corner.x < window.width && cell.y - window.corner.y < window.height &&
           cell.depth == window.corner.depth;
}

Flood *v1_flood_create(uint32_t side) {
    Flood *flood = allocate(1, sizeof *flood);
    flood->side = MIN(side, FLOOD_MAX_SIDE);
    flood->visits = allocate(side * side, sizeof(Visit));
    flood->queue = allocate(side * side, sizeof(Spot));
    return flood;
}

void v1_flood_destroy(Flood *flood) {
    if (flood) {
        free(flood->visits);
        free(flood->queue);
        free(flood);
    }
}

static Visit *visit_at(const Flood *flood, Cell cell) {
    const Window *window = &flood->window;
    return &flood->visits[(cell.y - window->corner.y) * window->width + (cell.x - window->corner.x)];
}

static void reach(Flood *flood, Cell cell, Visit visit) {
    *visit_at(flood, cell) = visit;
    flood->queue[flood->tail++] =
        (Spot){(uint8_t)(cell.x - flood->window.corner.x), (uint8_t)(cell.y - flood->window.corner.y)};
}

bool v1_flood_start(Flood *flood, const Terrain *terrain, Cell origin, Window window) {
    bool fits = window.width <= flood->side && window.height <= flood->side && window_holds(window, origin);
    flood->terrain = terrain;
    flood->window = fits ? window : (Window){0};
    flood->head = flood->tail = 0;
    if (fits) {
        memset(flood->visits, 0, window.width * window.height * sizeof(Visit));
        reach(flood, origin, (Visit){.order = 1});
    }
    return fits;
}

bool v1_flood_next(Flood *flood, Cell *cell) {
    if (flood->head == flood->tail) {
        return false;
    }
    Spot spot = flood->queue[flood->head++];
    *cell = cell_shift(flood->window.corner, spot.x, spot.y);
    uint16_t order = visit_at(flood, *cell)->order;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Cell next = cell_beside(*cell, side);
        if (window_holds(flood->window, next) && visit_at(flood, next)->order == 0 &&
            !v1_terrain_blocks(flood->terrain, *cell, side)) {
            reach(flood, next, (Visit){(uint16_t)(order + 1), (uint8_t)side_opposite(side)});
        }
    }
    return true;
}

bool v1_flood_reach(Flood *flood, Cell goal) {
    Cell cell;
    while (v1_flood_steps(flood, goal) < 0) {
        if (!v1_flood_next(flood, &cell)) {
            return false;
        }
    }
    return true;
}

uint32_t v1_flood_size(const Flood *flood) {
    return flood->tail;
}

int v1_flood_steps(const Flood *flood, Cell cell) {
    return window_holds(flood->window, cell) ? visit_at(flood, cell)->order - 1 : -1;
}

Side v1_flood_way_back(const Flood *flood, Cell cell) {
    return visit_at(flood, cell)->way_back;
}
