#include "server/relay/options.h"

#include "common/net/address.h"

static const OptionSpec specs[] = {
#define OPTIONS_FILE "server/relay/options.def"
#define OPTIONS_TYPE RelayOptions
#include "common/options/option_specs.h"
};

Path relay_data_folder(const RelayOptions *options) {
    return options->data_dir[0] ? path_of(options->data_dir) : path_data_folder("gloam-relay");
}

static Path usual_file(const void *options) {
    return path_join(relay_data_folder(options).text, "relay.ini");
}

const Command relay_options_table = {.name = "gloam-relay",
                                     COMMAND_OPTIONS(RelayOptions, specs),
                                     .reads_environment = true,
                                     .usual_file = usual_file};

RelayOptions relay_default_options(void) {
    RelayOptions options;
    options_set_defaults(&relay_options_table, &options);
    return options;
}
