#include "client/tools/commands.h"
#include "client/tools/map_image.h"
#include "client/tools/output.h"
#include "client/tools/scenery.h"

#include <stdlib.h>

typedef struct MapOptions {
#define OPTIONS_FILE "client/tools/map_options.def"
#include "common/options/option_fields.h"
} MapOptions;

static const OptionSpec specs[] = {
#define OPTIONS_FILE "client/tools/map_options.def"
#define OPTIONS_TYPE MapOptions
#include "common/options/option_specs.h"
};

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
    MapImage chart = {scenery_maze(options->seed, options->wall_density_x, options->wall_density_y, sectors),
                      {(uint32_t)options->at.x, (uint32_t)options->at.y, (Depth)options->depth},
                      options->size};
    Problem problem;
    bool saved;
    if (kind == OUTPUT_TEXT) {
        char *text = map_image_text(chart);
        saved = output_text(options->out, text, &problem);
        free(text);
    } else {
        Frame frame = map_image_picture(chart, options->paths);
        saved = output_png(options->out, frame, &problem);
        frame_destroy(frame);
    }
    maze_destroy(chart.maze);
    return saved ? EXIT_SUCCESS : command_failed(invocation->command, &problem);
}

const Command map_command = {
    .name = "gloam map",
    .summary = "Save part of a maze seen from above, as a picture or as text",
    .description =
        "In the picture each region has its own colour, vaults are teal, doors orange, a vault's gate yellow "
        "and its hole cyan. In the text, # is a wall or a post, + a door, G a gate, . a vault's floor and O "
        "its hole.",
    COMMAND_OPTIONS(MapOptions, specs),
    .run = run};
