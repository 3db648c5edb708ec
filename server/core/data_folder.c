#include "server/core/data_folder.h"

#include "common/os/server_folder.h"

#include <errno.h>
#include <string.h>

static bool check_nothing_is_missing(const Server *server, const char *folder, Problem *problem) {
    Path database = path_join(folder, DATABASE_FILE);
    Path key = path_join(folder, SERVER_KEY_FILE);
    /* Hosts may put any other file in a new folder beforehand. */
    bool is_used = file_exists(path_join(folder, ADMIN_KEY_FILE).text);
    if (is_used && !file_exists(database.text)) {
        return problem_set(
            problem,
            "%s is missing from a folder that has been used; restore it from a backup, or delete "
            "%s there to start with no heroes, scores or bans",
            database.text, ADMIN_KEY_FILE);
    }
    /* A game of one's own is worth more than its key, and its player has no command line. */
    if (is_used && !file_exists(key.text) && !server->options.key_file[0] && !server->owner.text[0]) {
        return problem_set(
            problem,
            "%s is missing from a folder that has been used; restore it from a backup, or run "
            "`gloam-server new-key %s`, after which returning players are warned of an impostor",
            key.text, key.text);
    }
    return true;
}

static void warn_if_missing(const Server *server, const char *folder, const char *name) {
    Path path = path_join(folder, name);
    if (!file_exists(path.text)) {
        log_event(server->log, LEVEL_WARNING, "file_missing", FIELDS(TEXT_FIELD("file", path.text)),
                  "%s is missing, so a new one is made", path.text);
    }
}

/* The admin's comes last, as it marks the folder as used. */
static bool load_keys(Server *server, bool had_database, Problem *problem) {
    const char *folder = server->folder.text;
    bool has_own_key = !server->options.key_file[0];
    if (had_database) {
        warn_if_missing(server, folder, ADMIN_KEY_FILE);
    }
    if (had_database && has_own_key) {
        warn_if_missing(server, folder, SERVER_KEY_FILE);
    }
    KeyPair admin;
    if ((has_own_key && !key_pair_load(path_join(folder, SERVER_KEY_FILE).text, &server->key, problem)) ||
        !key_pair_load(path_join(folder, ADMIN_KEY_FILE).text, &admin, problem)) {
        return false;
    }
    server->local_admin = public_key_fingerprint(&admin.public_key);
    return true;
}

static void write_contact(const Server *server) {
    Address address = address_to_call(transport_address(server->transport));
    Destination here = destination_of(address, public_key_fingerprint(&server->key.public_key));
    char text[sizeof(DestinationText) + 32];
    snprintf(text, sizeof text, CONTACT_KIND " %d\n%s\n", CONTACT_VERSION,
             destination_invitation(&here).text);
    Path path = path_join(server->folder.text, CONTACT_FILE);
    Problem problem;
    if (file_replace(path.text, text, strlen(text), &problem)) {
        return;
    }
    /* A link this short takes no block, so gloam-admin can find a server whose disk is full. */
    remove(path.text);
    if (!link_create(path.text, destination_invitation(&here).text)) {
        log_event(server->log, LEVEL_WARNING, "storage_failing", NULL,
                  "%s; give gloam-admin the server's address as well as its --data-dir", problem.text);
    }
}

bool data_folder_open(Server *server, Problem *problem) {
    Path folder = server_data_folder(&server->options);
    bool had_database = file_exists(path_join(folder.text, DATABASE_FILE).text);
    if (!check_nothing_is_missing(server, folder.text, problem)) {
        return false;
    }
    if (file_exists(path_join(folder.text, SERVER_KEY_FILE).text)) {
        warn_if_missing(server, folder.text, DATABASE_FILE);
    }
    server->store = store_open(folder.text, server->log, problem);
    server->folder = path_resolve(folder.text);
    if (!server->store || !load_keys(server, had_database, problem)) {
        return false;
    }
    write_contact(server);
    return true;
}

void data_folder_leave_signpost(const Server *server) {
    const char *folder = server->folder.text;
    Path usual = server_usual_folder(&server->options);
    bool has_usual_settings = strcmp(usual.text, SERVICE_FOLDER) == 0 ||
                              strcmp(server->options.config, path_join(usual.text, SETTINGS_FILE).text) == 0;
    if (!folder[0] || !has_usual_settings) {
        return;
    }
    Path signpost = path_join(usual.text, SIGNPOST_FILE);
    remove(signpost.text);
    if (strcmp(folder, path_resolve(usual.text).text) != 0 && !link_create(signpost.text, folder)) {
        log_event(server->log, LEVEL_WARNING, "signpost", NULL,
                  "cannot write %s: %s; gloam-admin will need --data-dir %s", signpost.text, strerror(errno),
                  folder);
    }
}
