/* A program with an option of every type, and a subcommand. Each prints its settings when run. */
#pragma once

#include "common/options/options.h"

typedef struct SampleOptions {
#define OPTIONS_FILE "tests/unit/base/sample_options.def"
#include "common/options/option_fields.h"
} SampleOptions;

typedef struct SampleMapOptions {
#define OPTIONS_FILE "tests/unit/base/sample_map_options.def"
#include "common/options/option_fields.h"
} SampleMapOptions;

extern const Command sample_program;
extern const Command sample_map;

/* Loads options from a line of words, which are parted by single spaces. */
bool sample_load(const Command *command, const char *line, void *options, Problem *problem);
