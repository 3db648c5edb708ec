/* The explored maze from above, with north at the top. */
#include "client/desktop/hud/parts.h"

#define FLOOR 0xff4b3b2aU
#define VAULT_FLOOR 0xff573d66U
#define WALL 0xffe0d0b0U

#define MINIMAP_SIDE 104.0F

typedef struct MapView {
    const HudContext *context;
    Canvas canvas;
    Box box;
    int cell_pixels;
} MapView;

static Point point_of(const MapView *map, Position position) {
    Offset offset = position_offset(map->context->view->body.position, position);
    float cell = (float)map->cell_pixels / map->canvas.scale;
    return (Point){map->box.x + map->box.width / 2 + fixed_cells(offset.x) * cell,
                   map->box.y + map->box.height / 2 + fixed_cells(offset.y) * cell};
}

static void draw_edge(const MapView *map, Cell cell, Side side, PixelBox box) {
    const Terrain *terrain = &map->context->view->terrain;
    Edge edge = maze_edge(terrain->maze, cell, side);
    if (edge == EDGE_WALL) {
        canvas_fill_pixels(&map->canvas, box, WALL);
    } else if (edge == EDGE_DOOR && terrain_door(terrain, cell, side).locked) {
        /* Any other door is a way through, so it shows as a gap. */
        int swell = MAX(map->cell_pixels / 8, 1);
        canvas_fill_pixels(
            &map->canvas,
            (PixelBox){box.left - swell, box.top - swell, box.right + swell, box.bottom + swell}, INK_FLAME);
    }
}

/* Each cell draws its floor and its own two walls, which may have been seen from the other side. */
static void draw_cell(const MapView *map, Cell cell, int left, int top) {
    const Explored *explored = map->context->explored;
    int size = map->cell_pixels;
    int line = MAX(size / 8, 1);
    bool is_seen = explored_has(explored, cell);
    if (is_seen) {
        canvas_fill_pixels(&map->canvas, (PixelBox){left, top, left + size, top + size},
                           maze_in_vault(map->context->view->terrain.maze, cell) ? VAULT_FLOOR : FLOOR);
    }
    if (is_seen || explored_has(explored, cell_beside(cell, SIDE_WEST))) {
        draw_edge(map, cell, SIDE_WEST, (PixelBox){left - line, top - line, left, top + size});
    }
    if (is_seen || explored_has(explored, cell_beside(cell, SIDE_NORTH))) {
        draw_edge(map, cell, SIDE_NORTH, (PixelBox){left - line, top - line, left + size, top});
    }
}

static void draw_cells(const MapView *map) {
    Cell own = position_cell(map->context->view->body.position);
    Point corner = point_of(map, cell_corner(own));
    int left = canvas_pixels(&map->canvas, corner.x);
    int top = canvas_pixels(&map->canvas, corner.y);
    int across = canvas_pixels(&map->canvas, map->box.width / 2) / map->cell_pixels + 1;
    int down = canvas_pixels(&map->canvas, map->box.height / 2) / map->cell_pixels + 1;
    for (int y = -down; y <= down; y++) {
        for (int x = -across; x <= across; x++) {
            draw_cell(map, cell_shift(own, x, y), left + x * map->cell_pixels, top + y * map->cell_pixels);
        }
    }
}

/* Toward the middle, until it is inside the map. */
static Point kept_inside(const MapView *map, Point point) {
    Point middle = point_of(map, map->context->view->body.position);
    float excess = fmaxf(fabsf(point.x - middle.x) / (map->box.width / 2 - 7),
                         fabsf(point.y - middle.y) / (map->box.height / 2 - 7));
    excess = fmaxf(excess, 1);
    return (Point){middle.x + (point.x - middle.x) / excess, middle.y + (point.y - middle.y) / excess};
}

static void draw_walker(const MapView *map, Position position, Angle heading, Colour colour) {
    Point at = kept_inside(map, point_of(map, position));
    canvas_arrow(&map->canvas, at, 8, angle_radians(heading) + TURN_RADIANS / 4, INK_SOOT);
    canvas_arrow(&map->canvas, at, 6, angle_radians(heading) + TURN_RADIANS / 4, colour);
}

/* Letters, so that they differ by more than colour. */
static void draw_landmark(const Canvas *canvas, Point at, ThingKind kind) {
    TextStyle style = CENTRED(1.8F, 0xff000000U | thing_row(kind)->map_colour);
    pixel_text(canvas, at, style, "%c", thing_row(kind)->title[0]);
}

static void draw_things(const MapView *map) {
    const View *view = map->context->view;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->position.depth != view->body.position.depth || seen->look.pose == POSE_SPENT) {
            continue;
        }
        Point at = point_of(map, seen->position);
        if (hud_is_mate(map->context, seen)) {
            draw_walker(map, seen->position, seen->heading, party_colour(seen->look.colour));
        } else if (thing_has(seen->look.kind, POINTS_OUT)) {
            canvas_diamond(&map->canvas, kept_inside(map, at), 3.5F, party_colour(seen->look.colour));
        } else if (thing_row(seen->look.kind)->map_colour &&
                   explored_has(map->context->explored, position_cell(seen->position))) {
            /* Beside the goal's sign, as one on the other cannot be read. */
            at.x += cell_equal(position_cell(seen->position), view->status.goal.cell) ? 12 : 0;
            draw_landmark(&map->canvas, at, seen->look.kind);
        }
    }
}

static void draw_goal_sign(const Canvas *canvas, Point at) {
    canvas_diamond(canvas, at, 6, INK_FLAME);
    canvas_diamond(canvas, at, 2.5F, INK_SOOT);
}

static void draw_map_view(const HudContext *context, Box box, float cell) {
    int cell_pixels = canvas_pixels(context->canvas, cell);
    MapView map = {context, canvas_clipped(context->canvas, box), box, MAX(cell_pixels, 3)};
    const View *view = context->view;
    draw_cells(&map);
    if (view->status.goal.kind != GOAL_NONE) {
        draw_goal_sign(&map.canvas, kept_inside(&map, point_of(&map, cell_centre(view->status.goal.cell))));
    }
    draw_things(&map);
    draw_walker(&map, view->body.position, view->body.heading, 0xffffffffU);
}

void hud_draw_minimap(const HudContext *context) {
    Box box = {context->canvas->width - HUD_MARGIN - MINIMAP_SIDE, HUD_MARGIN + 50, MINIMAP_SIDE,
               MINIMAP_SIDE};
    canvas_panel(context->canvas, (Box){box.x - 2, box.y - 2, box.width + 4, box.height + 4});
    draw_map_view(context, box, 9);
}

void hud_draw_map(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    Box box = hud_open_panel(context, 580, fminf(410, canvas->height - 150), "MAP", ACTION_MAP);
    draw_map_view(context, (Box){box.x + 12, box.y + 48, box.width - 24, box.height - 80}, 15);
    Point at = {box.x + 28, box.y + box.height - 17};
    TextStyle style = LEFT(13, INK_DIM);
    draw_goal_sign(canvas, at);
    at.x += 36 + font_line(canvas, (Point){at.x + 11, at.y}, style, "Goal");
    canvas_fill(canvas, (Box){at.x - 6, at.y - 1.5F, 12, 3}, INK_FLAME);
    at.x += 36 + font_line(canvas, (Point){at.x + 11, at.y}, style, "Lock");
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        if (thing_row(kind)->map_colour) {
            draw_landmark(canvas, at, kind);
            at.x += 36 + font_line(canvas, (Point){at.x + 11, at.y}, style, "%s", thing_row(kind)->title);
        }
    }
}
