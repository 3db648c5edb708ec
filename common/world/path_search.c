#include "common/world/path_search.h"

#include <stdlib.h>
#include <string.h>

typedef struct Reached {
    uint16_t order; /* Steps from the origin, plus one. 0 until reached. */
    uint8_t way_back;
} Reached;

typedef struct WindowCell {
    uint8_t x, y;
} WindowCell;

struct PathSearch {
    const Terrain *terrain;
    CellTest *may_leave;
    const void *test_owner;
    Window window;
    uint32_t side, head, tail;
    Reached *visits;
    WindowCell *queue;
};

Window window_around(Cell a, Cell b, int margin) {
    int64_t dx = (int32_t)(b.x - a.x);
    int64_t dy = (int32_t)(b.y - a.y);
    Cell corner = cell_shift(cell_shift(a, (int32_t)MIN(dx, 0), (int32_t)MIN(dy, 0)), -margin, -margin);
    return (Window){corner, (uint32_t)(llabs(dx) + 2 * margin + 1), (uint32_t)(llabs(dy) + 2 * margin + 1)};
}

static bool window_holds(Window window, Cell cell) {
    return cell.x - window.corner.x < window.width && cell.y - window.corner.y < window.height &&
           cell.depth == window.corner.depth;
}

PathSearch *path_search_create(uint32_t side) {
    PathSearch *path_search = allocate(1, sizeof *path_search);
    path_search->side = MIN(side, PATH_SEARCH_MAX_SIDE);
    path_search->visits = allocate(side * side, sizeof(Reached));
    path_search->queue = allocate(side * side, sizeof(WindowCell));
    return path_search;
}

void path_search_destroy(PathSearch *path_search) {
    if (path_search) {
        free(path_search->visits);
        free(path_search->queue);
        free(path_search);
    }
}

static Reached *visit_at(const PathSearch *path_search, Cell cell) {
    const Window *window = &path_search->window;
    return &path_search->visits[(cell.y - window->corner.y) * window->width + (cell.x - window->corner.x)];
}

static void reach(PathSearch *path_search, Cell cell, Reached visit) {
    *visit_at(path_search, cell) = visit;
    path_search->queue[path_search->tail++] = (WindowCell){(uint8_t)(cell.x - path_search->window.corner.x),
                                                           (uint8_t)(cell.y - path_search->window.corner.y)};
}

bool path_search_start(PathSearch *path_search, const Terrain *terrain, Cell origin, Window window) {
    bool fits = window.width <= path_search->side && window.height <= path_search->side &&
                window_holds(window, origin);
    path_search->terrain = terrain;
    path_search->may_leave = NULL;
    path_search->window = fits ? window : (Window){0};
    path_search->head = path_search->tail = 0;
    if (fits) {
        memset(path_search->visits, 0, window.width * window.height * sizeof(Reached));
        reach(path_search, origin, (Reached){.order = 1});
    }
    return fits;
}

void path_search_confine(PathSearch *path_search, CellTest *may_leave, const void *owner) {
    path_search->may_leave = may_leave;
    path_search->test_owner = owner;
}

bool path_search_next(PathSearch *path_search, Cell *cell) {
    if (path_search->head == path_search->tail) {
        return false;
    }
    WindowCell spot = path_search->queue[path_search->head++];
    *cell = cell_shift(path_search->window.corner, spot.x, spot.y);
    if (path_search->may_leave && !path_search->may_leave(path_search->test_owner, *cell)) {
        return true;
    }
    uint16_t order = visit_at(path_search, *cell)->order;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Cell next = cell_beside(*cell, side);
        if (window_holds(path_search->window, next) && visit_at(path_search, next)->order == 0 &&
            !terrain_blocks(path_search->terrain, *cell, side)) {
            reach(path_search, next, (Reached){(uint16_t)(order + 1), (uint8_t)side_opposite(side)});
        }
    }
    return true;
}

bool path_search_reach(PathSearch *path_search, Cell goal) {
    Cell cell;
    while (path_search_steps(path_search, goal) < 0) {
        if (!path_search_next(path_search, &cell)) {
            return false;
        }
    }
    return true;
}

uint32_t path_search_size(const PathSearch *path_search) {
    return path_search->tail;
}

int path_search_steps(const PathSearch *path_search, Cell cell) {
    return window_holds(path_search->window, cell) ? visit_at(path_search, cell)->order - 1 : -1;
}

Side path_search_way_back(const PathSearch *path_search, Cell cell) {
    return visit_at(path_search, cell)->way_back;
}
