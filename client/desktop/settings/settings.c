#include "client/desktop/settings/settings.h"

#include "client/desktop/draw/text.h"
#include "client/desktop/settings/bindings.h"
#include "common/content/modes.h"
#include "common/content/player_colours.h"
#include "common/content/tiers.h"
#include "common/net/address.h"
#include "common/options/option_value.h"
#include "common/options/password_file.h"
#include "common/render/renderer.h"

#include <assert.h>

static bool check_font(const char *path, Problem *problem) {
    TextCache *texts = text_cache_create(path, problem);
    bool opens = texts != NULL;
    text_cache_destroy(texts);
    return opens;
}

static bool check_password_file(const char *path, Problem *problem) {
    char password[PASSWORD_SIZE];
    /* Reading a pipe would leave nothing in it for the game. */
    return file_info(path).kind == FILE_PIPE || password_file_read(path, password, sizeof password, problem);
}

static const OptionSpec play_specs[] = {
#define OPTIONS_FILE "client/desktop/settings/launch.def"
#define OPTIONS_TYPE Settings
#include "common/options/option_specs.h"
#define OPTIONS_FILE "client/desktop/settings/settings.def"
#define OPTIONS_TYPE Settings
#include "common/options/option_specs.h"
};

static const OptionSpec replay_specs[] = {
#define OPTIONS_FILE "client/desktop/settings/replay.def"
#define OPTIONS_TYPE Settings
#include "common/options/option_specs.h"
#define OPTIONS_FILE "client/desktop/settings/settings.def"
#define OPTIONS_TYPE Settings
#include "common/options/option_specs.h"
};

Path settings_data_folder(const Settings *settings) {
    return settings->data_dir[0] ? path_of(settings->data_dir) : path_data_folder("gloam");
}

Path settings_file(const Settings *settings) {
    Path folder = settings_data_folder(settings);
    return settings->config[0] ? path_of(settings->config) : path_join(folder.text, "settings.ini");
}

static Path usual_file(const void *options) {
    return settings_file(options);
}

static void skip_line(void *options, const Problem *fault) {
    Settings *settings = options;
    if (settings->skipped_count < SKIPPED_KEPT) {
        settings->skipped[settings->skipped_count] = *fault;
    }
    settings->skipped_count++;
}

const Command play_options = {
    .name = "gloam",
    .summary = "Carry a torch into an endless maze, alone or together",
    .description = "With no arguments, opens the title menu.\n\n"
                   "  gloam --solo --companions 2    play at once, with two bots at your side\n"
                   "  gloam --host                   play, and let friends on your network in\n"
                   "  gloam maze.example.org         join a server\n\n"
                   "KEYS names one key by its place on a US keyboard, or two, as in \"W or Up\". "
                   "BUTTONS names one or two of a gamepad's: A, B, X, Y, LB, RB, LT, RT, L3, R3, Back, D-pad "
                   "up and the like, or None.",
    COMMAND_OPTIONS(Settings, play_specs),
    .usual_file = usual_file,
    .skip_line = skip_line};

const Command replay_options = {.name = "gloam replay",
                                .summary = "Watch a recording through any player's eyes",
                                .description =
                                    "Space pauses, Up and Down change the speed, and Left and Right "
                                    "choose whose eyes to look through.",
                                COMMAND_OPTIONS(Settings, replay_specs),
                                .usual_file = usual_file,
                                .skip_line = skip_line};

const OptionSpec *settings_spec(const Settings *settings, const void *field) {
    size_t i = 0;
    while ((const char *)settings + play_specs[i].offset != field) {
        i++;
        assert(i < COUNT_OF(play_specs));
    }
    return &play_specs[i];
}

bool settings_differ(const Settings *before, const Settings *after) {
    for (size_t i = 0; i < COUNT_OF(play_specs); i++) {
        if (!play_specs[i].command_line_only && option_differs(&play_specs[i], before, after)) {
            return true;
        }
    }
    return false;
}
