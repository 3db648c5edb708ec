/* What the option table cannot tell about gloam-bots' command line: which words are scripts, and which
 * options go together. */
#pragma once

#include "common/base/text.h"
#include "common/options/options.h"

typedef struct BotsOptions {
#define OPTIONS_FILE "client/kit/options.def"
#include "common/options/option_fields.h"
} BotsOptions;

/* It points into the options and the invocation. */
typedef struct Arguments {
    const char *server; /* NULL if it is local. */
    size_t script_count;
    const char **scripts;
    char *script_command; /* The same command for one script, in the shell's syntax, up to the file's name. */
} Arguments;

/* Free them whether or not this succeeds. */
bool arguments_read(Arguments *arguments, const BotsOptions *options, const Invocation *invocation,
                    Problem *problem);
void arguments_free(Arguments *arguments);
