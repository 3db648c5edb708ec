/* Puts the settings in force into a backup, so that it starts as it is. */
#include "common/options/ini_text.h"
#include "common/os/server_folder.h"
#include "server/core/data_folder.h"

#include <sodium.h>
#include <string.h>

#define PASSWORD_FILE "password.txt"
#define RELAY_PASSWORD_FILE "relay-password.txt"
#define INVITE_FILE "invite.txt"
#define RULES_FILE "vault-rules.ini"

/* A copy, since the backup's thread may outlive the server. */
typedef struct InForce {
    ServerOptions options;
    Path folder;
    KeyPair key;
    char rules[VAULT_RULES_LIMIT + 1];
} InForce;

static const char *name_of(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* Whether it was copied with the files at the top of the data folder: under `name`, if that is given, or else
 * under one that is safe on a line. */
static bool is_copied(const InForce *in_force, const char *backup, const char *path, const char *name) {
    const char *own = name_of(path);
    return strcmp(path_folder_of(path).text, in_force->folder.text) == 0 &&
           (name ? strcmp(own, name) == 0 : !strpbrk(own, "\"#;\r\n")) &&
           file_is_regular(path_join(backup, own).text);
}

/* Drops the lines that lead out of the backup, and writes in a password that was given as text. */
static bool edit_settings_file(const InForce *in_force, const char *ini, Problem *problem) {
    const ServerOptions *options = &in_force->options;
    ServerOptions before = server_default_options();
    ServerOptions after = before;
    char *const paths[] = {before.data_dir, before.password_file, before.vault_rules,
                           before.key_file, before.invite_file,   before.relay_password_file};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        text_copy(paths[i], OPTION_PATH_SIZE, "/");
    }
    text_copy(after.password, sizeof after.password, options->password);
    if (options->password_file[0]) {
        text_copy(before.password, sizeof before.password, "/");
    }
    bool has_work = file_exists(ini) || options->password[0];
    return !has_work || options_save(&server_options_table, &before, &after, ini, problem);
}

static void make_way(const char *path) {
    file_rename(path, path_unused(path).text);
}

/* The file in use, with its comments. If that is gone, wrong or a pipe, the settings in force stand for it.
 */
static bool write_settings_file(const InForce *in_force, const char *backup, const char *ini,
                                Problem *problem) {
    const char *config = in_force->options.config;
    if (config[0] && !is_copied(in_force, backup, config, SETTINGS_FILE)) {
        make_way(ini);
        if (file_is_regular(config) && !file_copy(config, ini, problem)) {
            return false;
        }
    }
    if ((!config[0] || file_exists(ini)) && edit_settings_file(in_force, ini, problem)) {
        return true;
    }
    make_way(ini);
    ServerOptions defaults = server_default_options();
    return options_save(&server_options_table, &defaults, &in_force->options, ini, problem) &&
           edit_settings_file(in_force, ini, problem);
}

static bool add_setting(const char *ini, const char *key, const char *name, Problem *problem) {
    bool exists = file_exists(ini);
    char *old = exists ? file_read(ini, INI_TEXT_LIMIT, NULL, problem) : NULL;
    if (exists && !old) {
        return false;
    }
    size_t size = (old ? strlen(old) : 0) + strlen(key) + strlen(name) + 8;
    char *text = allocate(size, 1);
    snprintf(text, size, "%s%s = \"%s\"\n", old ? old : "", key, name);
    bool added = file_replace(ini, text, strlen(text), problem);
    free(text);
    free(old);
    return added;
}

static bool add_files(const char *backup, const void *context, Problem *problem) {
    const InForce *in_force = context;
    const ServerOptions *options = &in_force->options;
    Path ini = path_join(backup, SETTINGS_FILE);
    Path key = path_join(backup, SERVER_KEY_FILE);
    /* A key that is in the folder but not in use makes way. */
    if (options->key_file[0] && file_exists(key.text) &&
        !is_copied(in_force, backup, options->key_file, SERVER_KEY_FILE)) {
        make_way(key.text);
    }
    bool added = key_pair_write(key.text, &in_force->key, problem) &&
                 write_settings_file(in_force, backup, ini.text, problem);
    const struct {
        const char *key, *path, *usual_name, *text;
    } files[] = {
        {"password-file", options->password_file, PASSWORD_FILE, options->password_in_force},
        {"relay-password-file", options->relay_password_file, RELAY_PASSWORD_FILE, options->relay_password},
        {"invite-file", options->invite_file, INVITE_FILE, options->invitation_secret.text},
        {"vault-rules", options->vault_rules, RULES_FILE, in_force->rules}};
    for (size_t i = 0; i < COUNT_OF(files) && added; i++) {
        if (!files[i].path[0]) {
            continue;
        }
        bool is_there = is_copied(in_force, backup, files[i].path, NULL);
        Path copy =
            is_there ? path_of(files[i].path) : path_unused(path_join(backup, files[i].usual_name).text);
        added = (is_there || file_replace(copy.text, files[i].text, strlen(files[i].text), problem)) &&
                add_setting(ini.text, files[i].key, name_of(copy.text), problem);
    }
    return added;
}

void data_folder_prepare_backups(const Server *server) {
    InForce *in_force = allocate(1, sizeof *in_force);
    in_force->options = server->options;
    in_force->folder = server->folder;
    in_force->key = server->key;
    const char *rules = server->worlds->common->settings.vault_rules;
    snprintf(in_force->rules, sizeof in_force->rules, "%s", rules ? rules : "");
    store_set_backup_extras(server->store, add_files, in_force, sizeof *in_force);
    sodium_memzero(in_force, sizeof *in_force);
    free(in_force);
}
