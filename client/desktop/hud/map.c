/* The explored maze from above, with north at the top. */
#include "client/desktop/hud/icons.h"
#include "client/desktop/hud/parts.h"
#include "common/world/hazard.h"

#define VAULT_FLOOR 0xff573d66U
#define WALL 0xffe0d0b0U

#define BARS 0xff9aa8c0U
#define LEGEND_ROW 20.0F

typedef struct MapView {
    const HudContext *context;
    Canvas canvas;
    Box box;
    int cell_pixels;
    Point pan; /* From the hero to the middle of the box, in cells. */
} MapView;

static Point point_of(const MapView *map, Position position) {
    Offset offset = position_offset(map->context->view->body.position, position);
    float cell = (float)map->cell_pixels / map->canvas.scale;
    return (Point){map->box.x + map->box.width / 2 + (fixed_cells(offset.x) - map->pan.x) * cell,
                   map->box.y + map->box.height / 2 + (fixed_cells(offset.y) - map->pan.y) * cell};
}

static void draw_edge(const MapView *map, Cell cell, Side side, PixelBox box) {
    const Terrain *terrain = &map->context->view->terrain;
    Edge edge = maze_edge(terrain->maze, cell, side);
    DoorState door = edge == EDGE_DOOR ? terrain_door(terrain, cell, side) : (DoorState){0};
    if (edge == EDGE_WALL) {
        canvas_fill_pixels(&map->canvas, box, WALL);
    } else if (door.locked || door.barred) {
        /* Any other door is a way through, so it shows as a gap. */
        int swell = MAX(map->cell_pixels / 8, 1);
        canvas_fill_pixels(
            &map->canvas,
            (PixelBox){box.left - swell, box.top - swell, box.right + swell, box.bottom + swell},
            door.barred ? BARS : INK_FLAME);
    }
}

/* Water fills its cell, and any other hazard is a cross. */
static void draw_hazard(const Canvas *canvas, const HazardRow *row, PixelBox box) {
    Colour colour = colour_opaque(row->colour);
    int side = box.right - box.left;
    if (hazard_floods(row)) {
        canvas_fill_pixels(canvas, box, colour);
        return;
    }
    int stroke = MAX(side / 6, 1);
    for (int i = side / 6; i + stroke < side - side / 6; i++) {
        int top = box.top + i;
        int right = box.right - 1 - i;
        canvas_fill_pixels(canvas, (PixelBox){box.left + i, top, box.left + i + stroke, top + stroke},
                           colour);
        canvas_fill_pixels(canvas, (PixelBox){right - stroke, top, right, top + stroke}, colour);
    }
}

static void draw_floor(const MapView *map, Cell cell, PixelBox box) {
    Maze *maze = map->context->view->terrain.maze;
    Colour ground = colour_opaque(stratum_row(maze_stratum(maze, cell.depth))->map_colour);
    canvas_fill_pixels(&map->canvas, box, maze_in_vault(maze, cell) ? VAULT_FLOOR : ground);
    if (maze_has_hazard(maze, cell)) {
        draw_hazard(&map->canvas, hazard_row(maze, cell.depth), box);
    }
}

/* Each cell draws its floor and its own two walls, which may have been seen from the other side. */
static void draw_cell(const MapView *map, Cell cell, int left, int top) {
    const Explored *explored = map->context->explored;
    int size = map->cell_pixels;
    int line = MAX(size / 8, 1);
    bool is_seen = explored_has(explored, cell);
    if (is_seen) {
        draw_floor(map, cell, (PixelBox){left, top, left + size, top + size});
    }
    if (is_seen || explored_has(explored, cell_beside(cell, SIDE_WEST))) {
        draw_edge(map, cell, SIDE_WEST, (PixelBox){left - line, top - line, left, top + size});
    }
    if (is_seen || explored_has(explored, cell_beside(cell, SIDE_NORTH))) {
        draw_edge(map, cell, SIDE_NORTH, (PixelBox){left - line, top - line, left + size, top});
    }
}

/* A sector at a time, so that what was never seen costs next to nothing however far the map is zoomed out. */
static void draw_cells(const MapView *map) {
    const Explored *explored = map->context->explored;
    Cell middle =
        cell_shift(position_cell(map->context->view->body.position), (int)map->pan.x, (int)map->pan.y);
    Cell origin = sector_of(middle);
    Point corner = point_of(map, cell_corner(origin));
    int size = map->cell_pixels;
    int span = SECTOR_SIZE * size;
    int origin_left = canvas_pixels(&map->canvas, corner.x);
    int origin_top = canvas_pixels(&map->canvas, corner.y);
    PixelBox clip = map->canvas.clip;
    for (int row = (clip.top - origin_top) / span - 1; origin_top + row * span < clip.bottom + size; row++) {
        for (int column = (clip.left - origin_left) / span - 1;
             origin_left + column * span < clip.right + size; column++) {
            Cell sector = cell_shift(origin, column * SECTOR_SIZE, row * SECTOR_SIZE);
            bool is_near_seen = explored_touches(explored, sector) ||
                                explored_touches(explored, cell_shift(sector, -1, 0)) ||
                                explored_touches(explored, cell_shift(sector, 0, -1));
            for (int i = 0; is_near_seen && i < SECTOR_SIZE * SECTOR_SIZE; i++) {
                int left = origin_left + column * span + i % SECTOR_SIZE * size;
                int top = origin_top + row * span + i / SECTOR_SIZE * size;
                if (left + size > clip.left && left - size < clip.right && top + size > clip.top &&
                    top - size < clip.bottom) {
                    draw_cell(map, cell_shift(sector, i % SECTOR_SIZE, i / SECTOR_SIZE), left, top);
                }
            }
        }
    }
}

/* Toward the middle, until it is inside the map. */
static Point kept_inside(const MapView *map, Point point) {
    Point middle = {map->box.x + map->box.width / 2, map->box.y + map->box.height / 2};
    float excess = fmaxf(fabsf(point.x - middle.x) / (map->box.width / 2 - 7),
                         fabsf(point.y - middle.y) / (map->box.height / 2 - 7));
    excess = fmaxf(excess, 1);
    return (Point){middle.x + (point.x - middle.x) / excess, middle.y + (point.y - middle.y) / excess};
}

static void draw_walker(const MapView *map, Position position, Angle heading, Colour colour) {
    Point at = kept_inside(map, point_of(map, position));
    canvas_arrow(&map->canvas, at, 9.5F, angle_radians(heading) + TURN_RADIANS / 4, INK_SOOT);
    canvas_arrow(&map->canvas, at, 7, angle_radians(heading) + TURN_RADIANS / 4, colour);
}

/* Shapes and letters, so that they differ by more than colour. */
static void draw_landmark(const Canvas *canvas, Point at, ThingKind kind, bool is_cold) {
    Colour colour = colour_opaque(thing_row(kind)->map_colour);
    if (thing_has(kind, IS_FIRE)) {
        float dot = thing_has(kind, NEEDED) ? 2.2F : 1.4F;
        canvas_diamond(canvas, at, dot * 5.5F, INK_SHADE);
        icon_draw(canvas, at, is_cold ? ICON_COLD_FIRE : ICON_FLAME, dot, colour);
    } else if (thing_has(kind, FUELS | ALARMS)) {
        icon_draw(canvas, at, thing_has(kind, FUELS) ? ICON_DROP : ICON_TREASURE, 1.4F, colour);
    } else {
        pixel_text(canvas, at, CENTRED(1.8F, colour), "%c", thing_row(kind)->title[0]);
    }
}

static void place_landmark(const MapView *map, Position position, ThingKind kind, bool is_cold) {
    Point at = point_of(map, position);
    /* Beside the goal's sign, as one on the other cannot be read. */
    at.x += cell_equal(position_cell(position), map->context->view->status.goal.cell) ? 12 : 0;
    draw_landmark(&map->canvas, at, kind, is_cold);
}

/* A fire that a mate has lit shows at once, however far off. */
static void draw_fires(const MapView *map) {
    const View *view = map->context->view;
    for (int i = 0; view->plan && i < view->plan->fire_count; i++) {
        PlanFire fire = view->plan->fires[i];
        bool is_lit = view->status.journey.fires_lit >> i & 1;
        if (is_lit || explored_has(map->context->explored, fire.cell)) {
            place_landmark(map, cell_centre(fire.cell), fire.kind, !is_lit);
        }
    }
}

static void draw_landmarks(const MapView *map) {
    const Landmarks *landmarks = &map->context->explored->landmarks;
    for (const Landmark *mark = landmarks->marks; mark < landmarks->marks + landmarks->count; mark++) {
        if (mark->position.depth == map->context->view->body.position.depth) {
            place_landmark(map, mark->position, mark->kind, false);
        }
    }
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
        } else if (thing_has(seen->look.kind, DOOMS)) {
            icon_draw(&map->canvas, kept_inside(map, at), ICON_SKULL, 1.8F, INK_GLOAM);
        }
    }
}

static void draw_goal_sign(const Canvas *canvas, Point at) {
    canvas_diamond(canvas, at, 6, INK_FLAME);
    canvas_diamond(canvas, at, 2.5F, INK_SOOT);
}

static void draw_goal(const MapView *map) {
    Goal goal = map->context->view->status.goal;
    Point at = point_of(map, cell_centre(goal.cell));
    if (hud_goal_is_rough(map->context)) {
        float side = fixed_cells(ROUGH_GOAL_RANGE) * (float)map->cell_pixels / map->canvas.scale;
        for (int ring = 1; ring <= 3; ring++) {
            canvas_diamond(&map->canvas, at, side * (float)ring / 4, colour_faded(INK_EMBER, 0.09F));
        }
    }
    if (goal.kind != GOAL_NONE) {
        draw_goal_sign(&map->canvas, kept_inside(map, at));
    }
}

static void draw_map_view(const HudContext *context, Box box, float cell, Point pan) {
    int cell_pixels = canvas_pixels(context->canvas, cell);
    MapView map = {context, canvas_clipped(context->canvas, box), box, MAX(cell_pixels, 3), pan};
    const View *view = context->view;
    draw_cells(&map);
    draw_goal(&map);
    draw_fires(&map);
    draw_landmarks(&map);
    draw_things(&map);
    draw_walker(&map, view->body.position, view->body.heading, 0xffffffffU);
}

void hud_draw_minimap(const HudContext *context) {
    Box box = {context->canvas->width - HUD_MARGIN - MINIMAP_SIDE, MINIMAP_TOP, MINIMAP_SIDE, MINIMAP_SIDE};
    canvas_panel(context->canvas, (Box){box.x - 2, box.y - 2, box.width + 4, box.height + 4});
    draw_map_view(context, box, 9, (Point){0});
}

/* Writes an entry's name and returns where its sign goes. `at` moves on, to a new row if this one is full. */
static Point add_to_legend(const Canvas *canvas, Box box, Point *at, const char *name) {
    float width = font_width(canvas, name, 13);
    if (at->x + width + 12 > box.x + box.width) {
        *at = (Point){box.x, at->y + LEGEND_ROW};
    }
    Point sign = *at;
    font_line(canvas, (Point){at->x + 12, at->y}, LEFT(13, INK_DIM), "%s", name);
    at->x += width + 36;
    return sign;
}

/* Returns its height. */
static float draw_legend(const HudContext *context, Box box) {
    const Canvas *canvas = context->canvas;
    Point at = {box.x, box.y};
    draw_goal_sign(canvas, add_to_legend(canvas, box, &at, "Goal"));
    for (int i = 0; i <= hud_rules(context)->guards_hold_doors; i++) {
        Point sign = add_to_legend(canvas, box, &at, i ? "Bars" : "Lock");
        canvas_fill(canvas, (Box){sign.x - 6, sign.y - 1.5F, 12, 3}, i ? BARS : INK_FLAME);
    }
    ThingKind hazard = hazard_kind(context->view->terrain.maze, context->view->body.position.depth);
    if (hazard != THING_NONE) {
        Point sign = add_to_legend(canvas, box, &at, thing_row(hazard)->title);
        int left = canvas_pixels(canvas, sign.x - 7);
        int top = canvas_pixels(canvas, sign.y - 7);
        int side = canvas_pixels(canvas, 14);
        draw_hazard(canvas, &thing_row(hazard)->hazard, (PixelBox){left, top, left + side, top + side});
    }
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        const ThingRow *row = thing_row(kind);
        bool is_card = thing_is(kind, CATEGORY_CALLING) || thing_is(kind, CATEGORY_BARGAIN) ||
                       thing_is(kind, CATEGORY_WARE);
        if (row->map_colour && !is_card &&
            (row->spawn.modes == 0 || row->spawn.modes >> context->view->status.mode & 1)) {
            draw_landmark(canvas, add_to_legend(canvas, box, &at, row->title), kind, false);
        }
    }
    return at.y - box.y + LEGEND_ROW;
}

void hud_draw_map(const HudContext *context, const MapCamera *camera) {
    const Canvas *canvas = context->canvas;
    Box box = hud_open_panel(context, fminf(canvas->width - 2 * HUD_MARGIN, 740), canvas->height - 170, "MAP",
                             ACTION_MAP);
    bool has_keys = !context->inputs->prefers_gamepad;
    KeyHint hints[] = {{has_keys ? "Drag or arrows" : "D-pad", "Pan"},
                       {has_keys ? "Wheel, + or -" : "LB, RB", "Zoom"},
                       {has_keys ? "Home" : "R3", "Centre"}};
    key_hints_draw(canvas, (Point){box.x + box.width / 2 - 10, box.y + 26}, ALIGN_CENTRE, 0.7F, hints,
                   COUNT_OF(hints));
    Canvas unseen = canvas_clipped(canvas, (Box){0});
    HudContext trial = *context;
    trial.canvas = &unseen;
    float legend_height = draw_legend(&trial, (Box){.width = box.width - 44});
    Box window = {box.x + 12, box.y + 48, box.width - 24, box.height - 60 - legend_height};
    canvas_fill(canvas, window, INK_SOOT);
    draw_map_view(context, window, map_camera_scale(camera), camera->offset);
    draw_legend(context, (Box){box.x + 28, window.y + window.height + 15, box.width - 44, 0});
}
