#include "server/core/options.h"

#include "common/content/modes.h"
#include "common/net/address.h"
#include "common/net/server_folder.h"
#include "common/world/sector.h"
#include "server/core/settings.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char barred_mode_names[] =
#define MODE(id, name, ...) "|" name
#include "common/content/modes.def"
#undef MODE
    ;
#define MODE_CHOICES (&barred_mode_names[1])

static const OptionSpec specs[] = {
#define OPTIONS_FILE "server/core/options.def"
#define OPTIONS_TYPE ServerOptions
#include "common/options/option_specs.h"
};

bool server_has_service_settings(const ServerOptions *options) {
    return strcmp(options->config, SERVICE_SETTINGS) == 0;
}

/* The unit cannot name the folder, since a flag or variable would beat `data-dir` in the file. */
static Path usual_folder(const ServerOptions *options) {
    struct stat status;
    bool is_service = server_has_service_settings(options) && stat(SERVICE_FOLDER, &status) == 0 &&
                      status.st_uid == geteuid();
    return is_service ? path_of(SERVICE_FOLDER) : path_data_folder(SERVER_FOLDER_NAME);
}

Path server_data_folder(const ServerOptions *options) {
    return options->data_dir[0] ? path_of(options->data_dir) : usual_folder(options);
}

static Path usual_file(const void *values) {
    const ServerOptions *options = values;
    if (options->temporary) {
        return (Path){""};
    }
    Path own = path_join(server_data_folder(options).text, SETTINGS_FILE);
    bool checks_service = options->check_config && !options->data_dir[0] && !file_exists(own.text) &&
                          access(SERVICE_SETTINGS, R_OK) == 0;
    return checks_service ? path_of(SERVICE_SETTINGS) : own;
}

void server_leave_signpost(const ServerOptions *options, Log *log) {
    Path usual = usual_folder(options);
    bool has_usual_settings = strcmp(usual.text, SERVICE_FOLDER) == 0 ||
                              strcmp(options->config, path_join(usual.text, SETTINGS_FILE).text) == 0;
    if (options->temporary || !has_usual_settings) {
        return;
    }
    Path signpost = path_join(usual.text, SIGNPOST_FILE);
    Path folder = path_folder_of(path_join(server_data_folder(options).text, LOCK_FILE).text);
    unlink(signpost.text);
    if (strcmp(folder.text, path_folder_of(signpost.text).text) != 0 &&
        symlink(folder.text, signpost.text) != 0) {
        log_event(log, LEVEL_WARNING, "signpost", NULL,
                  "cannot write %s: %s; gloam-admin will need --data-dir %s", signpost.text, strerror(errno),
                  folder.text);
    }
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

bool server_options_set(ServerOptions *options, const char *setting, Problem *problem) {
    const char *equals = strchr(setting, '=');
    if (!equals) {
        return problem_set(problem, "write a server's option as KEY=VALUE, not \"%.200s\"", setting);
    }
    char key[OPTION_ITEM_SIZE];
    text_copy(key, MIN((size_t)(equals - setting) + 1, sizeof key), setting);
    return options_set(&server_settings, options, text_trim(key), equals + 1, problem);
}
