#include "server/host/options.h"

#include "common/net/address.h"
#include "common/net/server_folder.h"
#include "common/world/sector.h"

static const OptionSpec specs[] = {
#define OPTIONS_FILE "server/host/options.def"
#define OPTIONS_TYPE ServerOptions
#include "common/base/option_specs.h"
};

Path server_data_folder(const ServerOptions *options) {
    return options->data_dir[0] ? path_of(options->data_dir) : path_data_folder(SERVER_FOLDER_NAME);
}

static Path usual_file(const void *values) {
    const ServerOptions *options = values;
    return options->temporary ? (Path){""} : path_join(server_data_folder(options).text, SETTINGS_FILE);
}

const Command server_settings = {.name = "gloam-server",
                                 COMMAND_OPTIONS(ServerOptions, specs),
                                 .reads_environment = true,
                                 .usual_file = usual_file};

ServerOptions server_default_options(void) {
    ServerOptions options;
    options_set_defaults(&server_settings, &options);
    return options;
}
