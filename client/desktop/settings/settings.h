/* The options of `gloam` and `gloam replay`, which share one settings file. */
#pragma once

#include "common/base/text.h"
#include "common/net/destination.h"
#include "common/options/options.h"

#define ADDRESS_TEXT_SIZE 1024
#define BINDING_SIZE 64
#define COMPANIONS_MAX 7
#define SKIPPED_KEPT 6

typedef struct Settings {
#define OPTIONS_FILE "client/desktop/settings/launch.def"
#include "common/options/option_fields.h"
#define OPTIONS_FILE "client/desktop/settings/replay.def"
#include "common/options/option_fields.h"
#define OPTIONS_FILE "client/desktop/settings/settings.def"
#include "common/options/option_fields.h"
    size_t skipped_count; /* Lines of the file that could not be used. The first few are kept. */
    Problem skipped[SKIPPED_KEPT];
} Settings;

/* The tables alone, with nothing to run. */
extern const Command play_options;
extern const Command replay_options;

Path settings_data_folder(const Settings *settings);
Path settings_file(const Settings *settings);

/* The table's row for a field of `settings`. */
const OptionSpec *settings_spec(const Settings *settings, const void *field);

/* Whether there is anything to save. */
bool settings_differ(const Settings *before, const Settings *after);
