#include "client/tools/commands.h"
#include "client/tools/output.h"
#include "client/tools/scenery.h"
#include "common/render/ascii.h"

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

static float longest_view(Maze *maze, Cell from) {
    int best = 0;
    int longest = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        int length = 0;
        for (Cell cell = from;
             length < VIEW_DISTANCE / FIXED_ONE && maze_edge(maze, cell, (Side)side) == EDGE_OPEN; length++) {
            cell = cell_beside(cell, (Side)side);
        }
        if (length > longest) {
            longest = length;
            best = side;
        }
    }
    return (float)best * TURN_RADIANS / (float)SIDE_COUNT;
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

    Maze *maze =
        scenery_maze(options->seed, options->wall_density_x, options->wall_density_y, MAZE_VIEWER_SECTORS);
    Cell cell = {(uint32_t)options->at.x, (uint32_t)options->at.y, (Depth)options->depth};
    float heading = options->angle_given ? (float)(fmod(options->angle + 3600, 360) / 360) * TURN_RADIANS
                                         : longest_view(maze, cell);
    Scene *scene = allocate(1, sizeof *scene);
    scene_start(scene, (Terrain){.maze = maze, .tick = options->tick}, cell_centre(cell), heading);
    scene->weapon.kind = text || !options->weapon ? THING_NONE : mode_rules(MODE_CLASSIC)->starting_weapon;
    scene->ascii_look = options->ascii;
    scenery_add(scene);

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
