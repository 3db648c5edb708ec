#include "server/core/options.h"

#include "common/content/modes.h"
#include "common/content/tiers.h"
#include "common/net/transport.h"
#include "common/os/server_folder.h"
#include "common/world/sector.h"

#include <stdlib.h>
#include <string.h>

static bool parse_advertised(const char *text, Destination *destination, Problem *problem) {
    Problem cause;
    return destination_parse_on_port(text, 0, destination, &cause) ||
           problem_set(problem, "advertise is wrong: %s", cause.text);
}

static bool read_invite_file(const char *path, InvitationSecret *secret, Problem *problem) {
    char line[PASSWORD_SIZE];
    return password_file_read(path, line, sizeof line, problem) &&
           (invitation_secret_parse(line, secret) ||
            problem_set(problem,
                        "%s is not an invitation's secret; make one with `gloam-server new-secret FILE`, or "
                        "give 32 random hexadecimal digits",
                        path));
}

static bool check_advertise(const char *text, Problem *problem) {
    return !*text || parse_advertised(text, &(Destination){0}, problem);
}

static bool parse_key(const char *setting, const char *text, Fingerprint *key, Problem *problem) {
    return fingerprint_parse(text, key) ||
           problem_set(problem, "%s must be a key's fingerprint of 26 letters and digits, not \"%s\"",
                       setting, text);
}

static bool check_admin(const char *text, Problem *problem) {
    return parse_key("admin", text, &(Fingerprint){0}, problem);
}

static bool check_moderator(const char *text, Problem *problem) {
    return parse_key("moderator", text, &(Fingerprint){0}, problem);
}

static bool tidy_keys(const char *setting, OptionList *keys, Problem *problem) {
    for (size_t i = 0; i < keys->count; i++) {
        Fingerprint key;
        if (!parse_key(setting, keys->items[i], &key, problem)) {
            return false;
        }
        text_copy(keys->items[i], OPTION_ITEM_SIZE, key.text);
    }
    return true;
}

static const OptionSpec specs[] = {
#define OPTIONS_FILE "server/core/options.def"
#define OPTIONS_TYPE ServerOptions
#include "common/options/option_specs.h"
};

bool server_has_service_settings(const ServerOptions *options) {
    return strcmp(options->config, SERVICE_SETTINGS) == 0;
}

/* The unit cannot name the folder, since a flag or variable would beat `data-dir` in the file. */
Path server_usual_folder(const ServerOptions *options) {
    bool is_service = server_has_service_settings(options) && file_info(SERVICE_FOLDER).is_own;
    return is_service ? path_of(SERVICE_FOLDER) : path_data_folder(SERVER_FOLDER_NAME);
}

Path server_data_folder(const ServerOptions *options) {
    return options->data_dir[0] ? path_of(options->data_dir) : server_usual_folder(options);
}

static Path usual_file(const void *values) {
    const ServerOptions *options = values;
    if (options->temporary) {
        return (Path){""};
    }
    Path own = path_join(server_data_folder(options).text, SETTINGS_FILE);
    bool checks_service = options->check_config && !options->data_dir[0] && !file_exists(own.text) &&
                          file_is_readable(SERVICE_SETTINGS);
    return checks_service ? path_of(SERVICE_SETTINGS) : own;
}

const Command server_options_table = {.name = "gloam-server",
                                      COMMAND_OPTIONS(ServerOptions, specs),
                                      .reads_environment = true,
                                      .usual_file = usual_file};

ServerOptions server_default_options(void) {
    ServerOptions options;
    options_set_defaults(&server_options_table, &options);
    return options;
}

/* After a freeze every player calls again, while the server still holds their old connections. */
uint16_t server_transport_capacity(int max_players) {
    return (uint16_t)MIN(2 * max_players + 32, TRANSPORT_CAPACITY_LIMIT);
}

bool server_options_set(ServerOptions *options, const char *setting, Problem *problem) {
    const char *equals = strchr(setting, '=');
    if (!equals) {
        return problem_set(problem, "write a server's option as KEY=VALUE, not \"%.200s\"", setting);
    }
    char key[OPTION_ITEM_SIZE];
    text_copy(key, MIN((size_t)(equals - setting) + 1, sizeof key), setting);
    return options_set(&server_options_table, options, text_trim(key), equals + 1, problem);
}

bool server_options_resolve(ServerOptions *options, Problem *problem) {
    text_clean(options->name, sizeof options->name, options->name);
    text_clean(options->motd, sizeof options->motd, options->motd);
    if (!tidy_keys("admin", &options->admins, problem) ||
        !tidy_keys("moderator", &options->moderators, problem)) {
        return false;
    }
    if (options->tier != 0 && !mode_rules((Mode)options->mode)->has_camps) {
        return problem_set(problem, "tier is for expeditions, so it does not go with mode %s",
                           mode_rules((Mode)options->mode)->name);
    }
    if (options->password[0] && options->password_file[0]) {
        return problem_set(problem, "both password and password-file are set; keep one of them");
    }
    /* Blanks are dropped as they are from a file, which is how clients may be given it. */
    char typed[PASSWORD_SIZE];
    text_copy(typed, sizeof typed, options->password);
    text_copy(options->password_in_force, PASSWORD_SIZE, text_trim(typed));
    if (options->is_listed && !options->relay[0]) {
        return problem_set(problem, "list needs a relay to list the server; name one with --relay");
    }
    options->bind_address.port = (uint16_t)options->port;
    return address_parse_bind(options->bind, &options->bind_address.ip, problem) &&
           (!options->invite_file[0] ||
            read_invite_file(options->invite_file, &options->invitation_secret, problem)) &&
           (!options->metrics[0] ||
            address_parse_metrics(options->metrics, &options->metrics_address, problem)) &&
           (!options->advertise[0] || parse_advertised(options->advertise, &options->advertised, problem)) &&
           (!options->relay[0] || way_parse_relay(options->relay, &options->relay_way, problem)) &&
           (!options->relay_password_file[0] ||
            password_file_read(options->relay_password_file, options->relay_password, PASSWORD_SIZE,
                               problem)) &&
           (!options->password_file[0] ||
            password_file_read(options->password_file, options->password_in_force, PASSWORD_SIZE, problem));
}
