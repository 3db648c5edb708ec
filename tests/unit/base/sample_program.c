#include "tests/unit/base/sample_program.h"

#include <stdlib.h>
#include <string.h>

static const OptionSpec specs[] = {
#define OPTIONS_FILE "tests/unit/base/sample_options.def"
#define OPTIONS_TYPE SampleOptions
#include "common/options/option_specs.h"
};

static const OptionSpec map_specs[] = {
#define OPTIONS_FILE "tests/unit/base/sample_map_options.def"
#define OPTIONS_TYPE SampleMapOptions
#include "common/options/option_specs.h"
};

static int print_settings(const void *options, const Invocation *invocation) {
    options_print(invocation->command, options, stdout);
    return EXIT_SUCCESS;
}

const Command sample_map = {.name = "sample-game map",
                            .summary = "Draw a map",
                            COMMAND_OPTIONS(SampleMapOptions, map_specs),
                            .run = print_settings};

const Command sample_program = {.name = "sample-game",
                                .summary = "Try every kind of option",
                                .description =
                                    "Examples:\n  sample-game --port 0\n\n.ini files hold settings.",
                                COMMAND_OPTIONS(SampleOptions, specs),
                                .reads_environment = true,
                                .subcommands = (const Command *const[]){&sample_map, NULL},
                                .run = print_settings};

bool sample_load(const Command *command, const char *line, void *options, Problem *problem) {
    char *copy = strdup(line);
    char *words[32];
    size_t count = 0;
    for (char *rest = copy; *line && rest && count < COUNT_OF(words);) {
        words[count++] = strsep(&rest, " ");
    }
    bool loaded = options_load(&(Invocation){command, count, words}, options, problem);
    free(copy);
    return loaded;
}
