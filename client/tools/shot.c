#include "client/tools/commands.h"
#include "client/tools/output.h"
#include "client/tools/scenery.h"
#include "common/render/ascii.h"
#include "common/world/hazard.h"

#include <math.h>
#include <stdlib.h>

typedef struct ShotOptions {
#define OPTIONS_FILE "client/tools/shot_options.def"
#include "common/options/option_fields.h"
} ShotOptions;

static const OptionSpec specs[] = {
#define OPTIONS_FILE "client/tools/shot_options.def"
#define OPTIONS_TYPE ShotOptions
#include "common/options/option_specs.h"
};

typedef enum ShotPlace {
    PLACE_AT,
    PLACE_CAMP,
    PLACE_LANDING,
    PLACE_TASK,
    PLACE_GATE,
    PLACE_VAULT,
    PLACE_HAZARD
} ShotPlace;

/* How far back the camera stands from what it is to show. */
#define STEPS_BACK 2

#define HAZARDS_TRIED 64

typedef struct Corridor {
    Side side;
    int length;
} Corridor;

static Corridor longest_corridor(Maze *maze, Cell from) {
    Corridor longest = {SIDE_EAST, 0};
    for (int side = 0; side < SIDE_COUNT; side++) {
        int length = 0;
        for (Cell cell = from;
             length < VIEW_DISTANCE / FIXED_ONE && maze_edge(maze, cell, (Side)side) == EDGE_OPEN; length++) {
            cell = cell_beside(cell, (Side)side);
        }
        if (length > longest.length) {
            longest = (Corridor){(Side)side, length};
        }
    }
    return longest;
}

/* In a corner of the largest room, looking along a wall. */
static Side stand_in_vault(const VaultLayout *vault, Cell *cell) {
    Area best = vault->rooms[0];
    for (const Area *room = vault->rooms; room < vault->rooms + vault->room_count - 1; room++) {
        best = room->width * room->height > best.width * best.height ? *room : best;
    }
    *cell = cell_shift(vault->sector, best.x, best.y);
    return SIDE_EAST;
}

/* Of those near a cell, the one with the longest view to it. That is the cell itself if there is none. */
static Cell roomiest_hazard(Maze *maze, Cell near) {
    Cell cells[HAZARDS_TRIED];
    size_t count = hazards_near(maze, cell_centre(near), VIEW_DISTANCE, cells, COUNT_OF(cells));
    Cell best = count > 0 ? cells[0] : near;
    for (size_t i = 1; i < count; i++) {
        best =
            longest_corridor(maze, cells[i]).length > longest_corridor(maze, best).length ? cells[i] : best;
    }
    return best;
}

/* Moves `cell` to the place, and returns the way to face there. */
static Side find_place(Maze *maze, const DepthPlan *plan, ShotPlace place, Cell *cell) {
    const Cell cells[] = {*cell, plan->camp_fire, plan->landing, plan->tasks[0], plan->doorstep};
    if (place == PLACE_VAULT) {
        return stand_in_vault(maze_vault(maze, plan->vault), cell);
    }
    *cell = place == PLACE_HAZARD ? roomiest_hazard(maze, plan->landing) : cells[place];
    Corridor corridor = longest_corridor(maze, *cell);
    if (place == PLACE_AT || place == PLACE_LANDING) {
        return corridor.side;
    }
    for (int i = 0; i < MIN(corridor.length, STEPS_BACK); i++) {
        *cell = cell_beside(*cell, corridor.side);
    }
    return side_opposite(corridor.side);
}

static void compose(Scene *scene, const ShotOptions *options, Maze *maze, Mode mode) {
    const Rules *rules = mode_rules(mode);
    Cell cell = {(uint32_t)options->at.x, (uint32_t)options->at.y, (Depth)options->depth};
    DepthPlan plan = rules->has_camps ? depth_plan_make(maze_desc(maze), cell.depth) : (DepthPlan){0};
    Side side = find_place(maze, &plan, (ShotPlace)options->place, &cell);
    float heading = options->angle_given ? (float)(fmod(options->angle + 3600, 360) / 360) * TURN_RADIANS
                                         : (float)side * TURN_RADIANS / (float)SIDE_COUNT;
    scene_start(scene, (Terrain){.maze = maze, .tick = options->tick}, cell_centre(cell), heading);
    scene_set_light(scene, rules, options->oil * TICKS_PER_SECOND);
    scene->weapon.kind = options->weapon ? rules->starting_weapon : THING_NONE;
    scene->ascii_look = options->ascii;
    scene->darkness.is_camp = options->place == PLACE_CAMP;
    if (options->shuttered) {
        scene->darkness.reach = 0;
        scene->darkness.shutter = scene->darkness.night_sight = 1;
    }
    if (!scene->darkness.is_camp) {
        scenery_add(scene, mode);
    }
    if (rules->has_camps) {
        scenery_add_plan(scene, &plan);
    }
}

static bool save_text(Renderer *renderer, const Scene *scene, OptionSize size, const char *path,
                      Problem *problem) {
    char *text = allocate(ASCII_TEXT_SIZE(size.width, size.height), 1);
    renderer_draw_text(renderer, scene, size.width, size.height, text);
    bool saved = output_text(path, text, problem);
    free(text);
    return saved;
}

static bool save_picture(Renderer *renderer, const Scene *scene, OptionSize size, const char *path,
                         Problem *problem) {
    Frame frame = frame_create(size.width, size.height);
    renderer_draw(renderer, scene, frame);
    bool saved = output_png(path, frame, problem);
    frame_destroy(frame);
    return saved;
}

static int run(const void *values, const Invocation *invocation) {
    const ShotOptions *options = values;
    OutputKind kind = output_kind(options->out);
    if (kind == OUTPUT_UNKNOWN) {
        return command_misused(invocation->command, "--out must end in .png or .txt");
    }
    bool text = kind == OUTPUT_TEXT;
    OptionSize size = text && !options->size_given ? (OptionSize){120, 36} : options->size;
    if (text && MAX(size.width, size.height) > ASCII_SIDE_MAX) {
        return command_misused(invocation->command,
                               "--size counts characters for text, and can be at most %dx%d", ASCII_SIDE_MAX,
                               ASCII_SIDE_MAX);
    }
    Mode mode = (Mode)options->mode;
    if (!mode_rules(mode)->has_camps &&
        (options->place != PLACE_AT || options->oil_given || options->shuttered)) {
        return command_misused(invocation->command, "--place, --oil and --shuttered need --mode expedition");
    }
    if (options->place != PLACE_AT && options->at_given) {
        return command_misused(invocation->command, "give either --at or --place");
    }

    Maze *maze = scenery_maze(mode, options->seed, options->wall_density_x, options->wall_density_y,
                              MAZE_VIEWER_SECTORS);
    Scene *scene = allocate(1, sizeof *scene);
    compose(scene, options, maze, mode);
    scene->weapon.kind = text ? THING_NONE : scene->weapon.kind;

    Renderer *renderer = renderer_create(&(RendererDesc){0});
    Problem problem;
    bool saved = (text ? save_text : save_picture)(renderer, scene, size, options->out, &problem);
    renderer_destroy(renderer);
    free(scene);
    maze_destroy(maze);
    return saved ? EXIT_SUCCESS : command_failed(invocation->command, &problem);
}

const Command shot_command = {.name = "gloam shot",
                              .summary = "Save the view from a cell, as a picture or in ASCII shading",
                              COMMAND_OPTIONS(ShotOptions, specs),
                              .run = run};
