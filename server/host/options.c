#include "server/host/options.h"

#include "common/net/address.h"
#include "common/world/sector.h"

static const OptionSpec specs[] = {
#define OPTIONS_FILE "server/host/options.def"
#define OPTIONS_TYPE ServerOptions
#include "common/base/option_specs.h"
};

const Command server_settings = {
    .name = "gloam-server", COMMAND_OPTIONS(ServerOptions, specs), .reads_environment = true};

ServerOptions server_default_options(void) {
    ServerOptions options;
    options_set_defaults(&server_settings, &options);
    return options;
}
