#include "client/desktop/screens/chronicle_map.h"

#include "client/desktop/hud/hud_context.h"
#include "client/desktop/journal/moments.h"

/* In cells: how far from a route the maze is shown, and the widest map that shows it at all. */
#define SHOWN_REACH 3
#define WALLED_SIDE_MAX 256

#define LARGEST_CELL 16.0F
#define PIN_RADIUS 8.5F
#define VAULT_FLOOR 0xff573d66U
#define WALL 0xffa89a80U

typedef struct RouteMap {
    Canvas canvas;
    const Chapter *chapter;
    int left, top, width, height; /* In cells from the landing. */
    Point corner;
    float cell;
} RouteMap;

static RouteMap fit(const Canvas *canvas, Box box, const Chapter *chapter) {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    for (const HeroRoute *route = chapter->routes; route < chapter->routes + SQUAD_SIZE; route++) {
        for (const Waypoint *point = route->points; point < route->points + route->count; point++) {
            left = MIN(left, point->x);
            top = MIN(top, point->y);
            right = MAX(right, point->x);
            bottom = MAX(bottom, point->y);
        }
    }
    RouteMap map = {canvas_clipped(canvas, box),
                    chapter,
                    left - SHOWN_REACH,
                    top - SHOWN_REACH,
                    right - left + 1 + 2 * SHOWN_REACH,
                    .height = bottom - top + 1 + 2 * SHOWN_REACH};
    map.cell = fminf(fminf(box.width / (float)map.width, box.height / (float)map.height), LARGEST_CELL);
    map.corner = (Point){box.x + (box.width - map.cell * (float)map.width) / 2,
                         box.y + (box.height - map.cell * (float)map.height) / 2};
    return map;
}

static Point middle_of(const RouteMap *map, Waypoint point) {
    return (Point){map->corner.x + ((float)(point.x - map->left) + 0.5F) * map->cell,
                   map->corner.y + ((float)(point.y - map->top) + 0.5F) * map->cell};
}

/* The nearer a cell is to a route, the greater its number. */
static void light_stretch(const RouteMap *map, uint8_t *nearness, Waypoint from, Waypoint to) {
    int steps = MAX(MAX(abs(to.x - from.x), abs(to.y - from.y)), 1);
    for (int step = 0; step <= steps; step++) {
        int x = from.x + (to.x - from.x) * step / steps - map->left;
        int y = from.y + (to.y - from.y) * step / steps - map->top;
        for (int down = -SHOWN_REACH; down <= SHOWN_REACH; down++) {
            for (int across = -SHOWN_REACH; across <= SHOWN_REACH; across++) {
                uint8_t *cell = &nearness[(y + down) * map->width + x + across];
                *cell = (uint8_t)MAX(*cell, SHOWN_REACH + 1 - MAX(abs(down), abs(across)));
            }
        }
    }
}

static void draw_cell(const RouteMap *map, Maze *maze, int x, int y, float light) {
    const Canvas *canvas = &map->canvas;
    Cell cell = cell_shift(map->chapter->landing, map->left + x, map->top + y);
    Point corner = {map->corner.x + (float)x * map->cell, map->corner.y + (float)y * map->cell};
    PixelBox box = {canvas_pixels(canvas, corner.x), canvas_pixels(canvas, corner.y),
                    canvas_pixels(canvas, map->corner.x + (float)(x + 1) * map->cell),
                    canvas_pixels(canvas, map->corner.y + (float)(y + 1) * map->cell)};
    Colour ground = colour_opaque(stratum_row(maze_stratum(maze, cell.depth))->map_colour);
    canvas_fill_pixels(canvas, box, colour_faded(maze_in_vault(maze, cell) ? VAULT_FLOOR : ground, light));
    if (maze_edge(maze, cell, SIDE_WEST) == EDGE_WALL) {
        canvas_fill_pixels(canvas, (PixelBox){box.left, box.top, box.left + 1, box.bottom},
                           colour_faded(WALL, light));
    }
    if (maze_edge(maze, cell, SIDE_NORTH) == EDGE_WALL) {
        canvas_fill_pixels(canvas, (PixelBox){box.left, box.top, box.right, box.top + 1},
                           colour_faded(WALL, light));
    }
}

static void draw_maze(const RouteMap *map, Maze *maze) {
    uint8_t *nearness = allocate((size_t)map->width, (size_t)map->height);
    for (const HeroRoute *route = map->chapter->routes; route < map->chapter->routes + SQUAD_SIZE; route++) {
        for (size_t i = 0; i < route->count; i++) {
            light_stretch(map, nearness, route->points[i == 0 || route->points[i].is_jump ? i : i - 1],
                          route->points[i]);
        }
    }
    for (int i = 0; i < map->width * map->height; i++) {
        if (nearness[i] > 0) {
            draw_cell(map, maze, i % map->width, i / map->width, (float)nearness[i] / (SHOWN_REACH + 1));
        }
    }
    free(nearness);
}

/* Each hero keeps to a lane, so that a party that walks together shows as a braid. */
static void draw_route(const RouteMap *map, size_t hero, size_t hero_count, Colour colour) {
    const HeroRoute *route = &map->chapter->routes[hero];
    float lane = (((float)hero + 0.5F) / (float)hero_count - 0.5F) * map->cell * 0.7F;
    Point from = {0};
    for (size_t i = 0; i < route->count; i++) {
        Point to = middle_of(map, route->points[i]);
        to = (Point){to.x + lane, to.y + lane};
        if (i > 0 && !route->points[i].is_jump) {
            canvas_line(&map->canvas, from, to, hero == 0 ? 2.0F : 1.3F, colour);
        }
        from = to;
    }
    if (route->count > 0) {
        canvas_diamond(&map->canvas, from, 4, colour);
    }
}

void chronicle_map_draw_pin(const Canvas *canvas, Point at, size_t number, Colour colour) {
    canvas_diamond(canvas, at, PIN_RADIUS + 1.5F, INK_SOOT);
    canvas_diamond(canvas, at, PIN_RADIUS, colour);
    pixel_text(canvas, at, CENTRED(1.2F, INK_SOOT), "%zu", number);
}

static void draw_pins(const RouteMap *map, Box box) {
    Point pins[CHAPTER_MOMENTS] = {0};
    for (size_t i = 0; i < map->chapter->moment_count; i++) {
        const Moment *moment = &map->chapter->moments[i];
        if (!moment->has_place) {
            continue;
        }
        Point place = middle_of(map, moment->place);
        float aside = place.x < box.x + box.width / 2 ? 2 * PIN_RADIUS : -2 * PIN_RADIUS;
        pins[i] = place;
        /* A pin that would cover an earlier one stands in line beside it. */
        for (size_t other = 0; other < i; other++) {
            if (fabsf(pins[other].x - pins[i].x) + fabsf(pins[other].y - pins[i].y) < 2 * PIN_RADIUS - 1) {
                pins[i].x += aside;
                other = SIZE_MAX;
            }
        }
        chronicle_map_draw_pin(&map->canvas, pins[i], i + 1,
                               moment_words(moment->kind, moment->thing, "").colour);
    }
}

void chronicle_map_draw(const Canvas *canvas, Box box, const Chronicle *chronicle, const Chapter *chapter,
                        Maze *maze) {
    RouteMap map = fit(canvas, box, chapter);
    if (MAX(map.width, map.height) <= WALLED_SIDE_MAX) {
        draw_maze(&map, maze);
    }
    for (size_t hero = chronicle->hero_count; hero-- > 0;) {
        draw_route(&map, hero, chronicle->hero_count, party_colour(chronicle->heroes[hero].colour));
    }
    Point landing = middle_of(&map, (Waypoint){0});
    canvas_diamond(&map.canvas, landing, 5.5F, INK_PARCHMENT);
    canvas_diamond(&map.canvas, landing, 3, INK_SOOT);
    draw_pins(&map, box);
}
