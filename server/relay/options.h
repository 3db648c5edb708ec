/* A relay's settings. */
#pragma once

#include "common/options/options.h"

typedef struct RelayOptions {
#define OPTIONS_FILE "server/relay/options.def"
#include "common/options/option_fields.h"
} RelayOptions;

/* The table alone. It has nothing to run. */
extern const Command relay_options_table;

RelayOptions relay_default_options(void);
Path relay_data_folder(const RelayOptions *options);
