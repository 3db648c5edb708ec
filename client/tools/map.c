#include "client/tools/commands.h"
#include "client/tools/output.h"
#include "client/tools/scenery.h"
#include "common/render/cell_grid.h"
#include "common/world/hazard.h"

#include <stdlib.h>

#define MAP_CELLS_MAX 2048

typedef struct MapOptions {
#define OPTIONS_FILE "client/tools/map_options.def"
#include "common/options/option_fields.h"
} MapOptions;

static const OptionSpec specs[] = {
#define OPTIONS_FILE "client/tools/map_options.def"
#define OPTIONS_TYPE MapOptions
#include "common/options/option_specs.h"
};

/* A square of the maze. */
typedef struct MapImage {
    Maze *maze;
    Cell corner; /* At the top left. */
    int cells;   /* Along each side. */
} MapImage;

#define WALL_COLOUR 0xffe8e0ccU
#define DOOR_COLOUR 0xffe08830U
#define GATE_COLOUR 0xffffe030U
#define HOLE_COLOUR 0xff40ffe0U
#define GHOST_COLOUR 0xffff3848U

#define PATH_TICKS (60 * TICKS_PER_SECOND)

/* No tile of ghosts is wider than this, and no ghost strays further from its own. */
#define GHOST_TILE_MAX 32

static bool is_hole(Maze *maze, Cell cell) {
    const VaultLayout *vault = maze_vault(maze, cell);
    return vault && cell_equal(cell, vault_hole(vault));
}

static char edge_character(Maze *maze, Cell cell, Side side) {
    switch (maze_edge(maze, cell, side)) {
    case EDGE_WALL:
        return '#';
    case EDGE_DOOR:
        return door_is_gate(maze, cell, side) ? 'G' : '+';
    default:
        return ' ';
    }
}

static char floor_character(Maze *maze, Cell cell) {
    if (maze_has_hazard(maze, cell)) {
        return hazard_floods(hazard_row(maze, cell.depth)) ? '~' : '!';
    }
    if (!maze_in_vault(maze, cell)) {
        return ' ';
    }
    return is_hole(maze, cell) ? 'O' : '.';
}

static char *map_image_text(MapImage map) {
    int side = 2 * map.cells + 1;
    char *text = allocate((size_t)side * (size_t)(side + 1) + 1, 1);
    char *next = text;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            Cell cell = cell_shift(map.corner, x / 2, y / 2);
            if (x % 2 != y % 2) {
                *next++ = edge_character(map.maze, cell, x % 2 ? SIDE_NORTH : SIDE_WEST);
            } else if (x % 2) {
                *next++ = floor_character(map.maze, cell);
            } else {
                *next++ = maze_has_post(map.maze, cell) ? '#' : ' ';
            }
        }
        *next++ = '\n';
    }
    return text;
}

typedef struct MapPixels {
    MapImage map;
    Frame frame;
    int scale, line; /* Pixels across a cell, and across a wall. */
} MapPixels;

static void fill(const MapPixels *canvas, int left, int top, int width, int height, uint32_t colour) {
    Frame frame = canvas->frame;
    for (int y = MAX(top, 0); y < MIN(top + height, frame.height); y++) {
        for (int x = MAX(left, 0); x < MIN(left + width, frame.width); x++) {
            frame.pixels[(ptrdiff_t)y * frame.stride + x] = colour;
        }
    }
}

static uint32_t floor_colour(Maze *maze, Cell cell) {
    static const uint32_t by_wall[] = {0x50462c, 0x542c24, 0x2c4428, 0x44301c, 0x28384c, 0x3c2c50};
    const VaultLayout *vault = maze_vault(maze, cell);
    int room = vault ? vault_room_at(vault, cell) : -1;
    Stratum stratum = maze_stratum(maze, cell.depth);
    if (maze_has_hazard(maze, cell)) {
        return 0xff000000U | hazard_row(maze, cell.depth)->colour;
    }
    if (room < 0 && stratum != STRATUM_NONE) {
        return 0xff000000U | stratum_row(stratum)->map_colour;
    }
    if (room >= 0) {
        /* Brighter on the way from the entrance to the last room. */
        return 0xff104c58U + 0x010303U * (uint32_t)(20 * room / vault->room_count);
    }
    Theme theme = theme_of_region(stratum, maze_region(maze, cell), cell.depth);
    Vec colour = vec_scale(vec_mul(rgb(by_wall[theme.wall / 2 % COUNT_OF(by_wall)]), theme.tint), 255);
    return pixel_of(colour);
}

static void draw_cell(const MapPixels *canvas, int x, int y) {
    Maze *maze = canvas->map.maze;
    Cell cell = cell_shift(canvas->map.corner, x, y);
    int scale = canvas->scale;
    int line = canvas->line;
    int left = x * scale;
    int top = y * scale;
    fill(canvas, left, top, scale, scale, floor_colour(maze, cell));
    if (is_hole(maze, cell)) {
        int margin = scale / 6;
        fill(canvas, left + line + margin, top + line + margin, scale - line - 2 * margin,
             scale - line - 2 * margin, HOLE_COLOUR);
    }
    for (Side side = SIDE_WEST; side <= SIDE_NORTH; side++) {
        char edge = edge_character(maze, cell, side);
        if (edge != ' ') {
            uint32_t door = edge == 'G' ? GATE_COLOUR : DOOR_COLOUR;
            int width = edge == '#' ? line : 2 * line;
            fill(canvas, left, top, side == SIDE_WEST ? width : scale, side == SIDE_WEST ? scale : width,
                 edge == '#' ? WALL_COLOUR : door);
        }
    }
    if (maze_has_post(maze, cell)) {
        fill(canvas, left, top, line, line, WALL_COLOUR);
    }
}

static void draw_dot(const MapPixels *canvas, Position position, int size) {
    Offset offset = position_offset(cell_corner(canvas->map.corner), position);
    int x = (int)((int64_t)offset.x * canvas->scale >> 16) + (canvas->line - size) / 2;
    int y = (int)((int64_t)offset.y * canvas->scale >> 16) + (canvas->line - size) / 2;
    fill(canvas, x, y, size, size, GHOST_COLOUR);
}

/* Draws the ghosts that start within one small square, so that each is drawn once. */
static void draw_paths_from(const MapPixels *canvas, Cell corner, int side) {
    GhostSighting found[GHOSTS_NEAR_MAX];
    Position centre = cell_corner(cell_shift(corner, side / 2, side / 2));
    size_t count = ghosts_near(maze_desc(canvas->map.maze).seed, centre, side * FIXED_ONE * 3 / 4, 0, found,
                               COUNT_OF(found));
    Tick step = MAX(FIXED_ONE / (GHOST_SPEED_LIMIT * canvas->scale), 1);
    for (size_t i = 0; i < count; i++) {
        Cell start = position_cell(found[i].position);
        if (start.x - corner.x < (uint32_t)side && start.y - corner.y < (uint32_t)side) {
            draw_dot(canvas, found[i].position, canvas->scale / 2);
            for (Tick tick = 0; tick <= PATH_TICKS; tick += step) {
                draw_dot(canvas, ghost_position(&found[i].ghost, tick), 1 + canvas->line / 2);
            }
        }
    }
}

static Frame map_image_picture(MapImage map, bool ghost_paths) {
    int scale = CLAMP(1200 / map.cells, 3, 32);
    int line = MAX(scale / 8, 1);
    int side = map.cells * scale + line;
    MapPixels canvas = {map, frame_create(side, side), scale, line};
    for (int y = 0; y <= map.cells; y++) {
        for (int x = 0; x <= map.cells; x++) {
            draw_cell(&canvas, x, y);
        }
    }
    int square = VIEW_DISTANCE / FIXED_ONE;
    for (int y = -GHOST_TILE_MAX; ghost_paths && y < map.cells + GHOST_TILE_MAX; y += square) {
        for (int x = -GHOST_TILE_MAX; x < map.cells + GHOST_TILE_MAX; x += square) {
            draw_paths_from(&canvas, cell_shift(map.corner, x, y), square);
        }
    }
    return canvas.frame;
}

static int run(const void *values, const Invocation *invocation) {
    const MapOptions *options = values;
    OutputKind kind = output_kind(options->out);
    if (kind == OUTPUT_UNKNOWN) {
        return command_misused(invocation->command, "--out must end in .png or .txt");
    }
    if (kind == OUTPUT_TEXT && options->paths) {
        return command_misused(invocation->command,
                               "--paths draws on a picture; give --out a name that ends in .png");
    }
    /* Rows are drawn in turn, so the cache must hold a few rows of sectors with ease. */
    uint32_t sectors = 8 * ((uint32_t)options->size / SECTOR_SIZE + 2);
    MapImage map = {scenery_maze((Mode)options->mode, options->seed, options->wall_density_x,
                                 options->wall_density_y, sectors),
                    {(uint32_t)options->at.x, (uint32_t)options->at.y, (Depth)options->depth},
                    options->size};
    Problem problem;
    bool saved;
    if (kind == OUTPUT_TEXT) {
        char *text = map_image_text(map);
        saved = output_text(options->out, text, &problem);
        free(text);
    } else {
        Frame frame = map_image_picture(map, options->paths);
        saved = output_png(options->out, frame, &problem);
        frame_destroy(frame);
    }
    maze_destroy(map.maze);
    return saved ? EXIT_SUCCESS : command_failed(invocation->command, &problem);
}

const Command map_command = {
    .name = "gloam map",
    .summary = "Save part of a maze seen from above, as a picture or as text",
    .description =
        "In the picture each region has its own colour, vaults are teal, doors orange, a vault's gate yellow "
        "and its hole cyan. In the text, # is a wall or a post, + a door, G a gate, . a vault's floor and O "
        "its hole. An expedition also has ~ for deep water and ! for any other hazard.",
    COMMAND_OPTIONS(MapOptions, specs),
    .run = run};
