/* The subcommands of `gloam` that need no window. */
#pragma once

#include "common/options/options.h"

extern const Command map_command;
extern const Command shot_command;
extern const Command bench_command;
