#include "server/daemon/tools.h"

#include "common/os/server_folder.h"
#include "server/core/load_world.h"
#include "server/daemon/verify_tool.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <string.h>
#include <unistd.h>

typedef struct VaultsOptions {
#define OPTIONS_FILE "server/daemon/vaults_options.def"
#include "common/options/option_fields.h"
} VaultsOptions;

static const OptionSpec vaults_specs[] = {
#define OPTIONS_FILE "server/daemon/vaults_options.def"
#define OPTIONS_TYPE VaultsOptions
#include "common/options/option_specs.h"
};

typedef struct FileOptions {
#define OPTIONS_FILE "server/daemon/file_options.def"
#include "common/options/option_fields.h"
} FileOptions;

static const OptionSpec file_specs[] = {
#define OPTIONS_FILE "server/daemon/file_options.def"
#define OPTIONS_TYPE FileOptions
#include "common/options/option_specs.h"
};

static void warn(const Command *command, const Problem *warning) {
    if (warning->text[0]) {
        fprintf(stderr, "%s: warning: %s\n", command->name, warning->text);
    }
}

/* Root may read anything, so the rest of the check runs as the service's own user. */
static bool check_as_service(const Command *command, const ServerOptions *options, Problem *problem) {
    const struct passwd *user = getpwnam(SERVICE_USER);
    if (user && geteuid() == 0 &&
        (initgroups(SERVICE_USER, user->pw_gid) != 0 || setgid(user->pw_gid) != 0 ||
         setuid(user->pw_uid) != 0)) {
        return problem_set(problem, "cannot become the user " SERVICE_USER ": %s", strerror(errno));
    }
    if (!user || geteuid() != user->pw_uid) {
        return true;
    }
    const char *const paths[] = {options->data_dir,    options->password_file, options->key_file,
                                 options->invite_file, options->vault_rules,   options->record};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (strncmp(paths[i], "/home/", 6) == 0 || strncmp(paths[i], "/root/", 6) == 0) {
            problem_set(problem, "the service's sandbox hides home folders, and with them %s", paths[i]);
            warn(command, problem);
        }
    }
    if (!file_is_readable(SERVICE_SETTINGS)) {
        return problem_set(problem, "the user " SERVICE_USER " cannot read " SERVICE_SETTINGS ": %s",
                           strerror(errno));
    }
    return options->temporary || !options->data_dir[0] || option_check_folder(options->data_dir, problem) ||
           problem_set(problem, "%s. Give it to the service: sudo install -d -m 700 -o gloam -g gloam FOLDER",
                       problem->text);
}

int tools_check_config(const Command *command, const ServerOptions *options) {
    bool is_service = server_has_service_settings(options);
    if (is_service && !options->config_given) {
        fprintf(stderr, "%s: checking the service's settings, " SERVICE_SETTINGS "\n", command->name);
    } else if (!options->config_given && !options->temporary && file_exists(SERVICE_SETTINGS)) {
        fprintf(stderr, "%s: these are not the service's settings; for those, use sudo and add --config %s\n",
                command->name, SERVICE_SETTINGS);
    }
    Problem problem;
    ServerOptions resolved = *options;
    VaultRules *rules = !is_service || check_as_service(command, options, &problem)
                            ? load_to_check(&resolved, (Mode)resolved.mode, &problem)
                            : NULL;
    if (!rules) {
        return command_failed(command, &problem);
    }
    vault_rules_destroy(rules);
    warn(command, &problem);
    options_print(command, options, stdout);
    return EXIT_SUCCESS;
}

static int print_vaults(const void *values, const Invocation *invocation) {
    const VaultsOptions *options = values;
    Problem problem;
    Mode mode = (Mode)options->mode;
    bool has_party = mode_rules(mode)->has_camps;
    if (!has_party && (options->players_given || options->health_given || options->oil_given)) {
        problem_set(&problem, "a %s vault is the same for every party; add --mode expedition",
                    mode_rules(mode)->name);
        return command_failed(invocation->command, &problem);
    }
    VaultRules *rules = load_vault_rules(mode, options->vault_rules, &problem);
    if (!rules) {
        return command_failed(invocation->command, &problem);
    }
    warn(invocation->command, &problem);
    VaultParty party = {options->players, options->health, options->oil};
    vaults_report(stdout, &(VaultsReportDesc){.rules = rules,
                                              .seed = options->seed,
                                              .depth = (Depth)options->depth,
                                              .count = (uint32_t)options->count,
                                              .party = has_party ? &party : NULL,
                                              .has_mode_fields = options->mode_given});
    vault_rules_destroy(rules);
    return EXIT_SUCCESS;
}

static int make_key(const void *values, const Invocation *invocation) {
    const char *path = ((const FileOptions *)values)->file;
    Problem problem;
    KeyPair key;
    bool made = file_exists(path) ? problem_set(&problem, "%s exists already; name a new file", path)
                                  : key_pair_load(path, &key, &problem);
    if (!made) {
        return command_failed(invocation->command, &problem);
    }
    puts(public_key_fingerprint(&key.public_key).text);
    return EXIT_SUCCESS;
}

static int make_secret(const void *values, const Invocation *invocation) {
    const char *path = ((const FileOptions *)values)->file;
    Problem problem;
    char line[sizeof(InvitationSecret) + 1];
    snprintf(line, sizeof line, "%s\n", invitation_secret_generate().text);
    bool made = file_exists(path) ? problem_set(&problem, "%s exists already; name a new file", path)
                                  : file_replace(path, line, strlen(line), &problem);
    return made ? EXIT_SUCCESS : command_failed(invocation->command, &problem);
}

static const Command vaults_tool = {.name = "gloam-server vaults",
                                    .summary = "Print filled vaults, as one JSON object a line",
                                    COMMAND_OPTIONS(VaultsOptions, vaults_specs),
                                    .run = print_vaults};

static const Command key_tool = {.name = "gloam-server new-key",
                                 .summary = "Write a new key for --key-file, and print its fingerprint",
                                 COMMAND_OPTIONS(FileOptions, file_specs),
                                 .run = make_key};

static const Command secret_tool = {.name = "gloam-server new-secret",
                                    .summary = "Write a new invitation's secret for --invite-file",
                                    COMMAND_OPTIONS(FileOptions, file_specs),
                                    .run = make_secret};

const Command *const server_tools[] = {&content_tool, &vaults_tool, &verify_tool,
                                       &key_tool,     &secret_tool, NULL};
