#include "server/core/data_folder.h"

#include "common/net/server_folder.h"

#include <string.h>
#include <unistd.h>

/* Whether a server has run in it. Hosts may put any other file there beforehand. */
static bool is_used(const char *folder) {
    return file_exists(path_join(folder, ADMIN_KEY_FILE).text);
}

static bool check_nothing_is_missing(const Server *server, const char *folder, Problem *problem) {
    Path database = path_join(folder, DATABASE_FILE);
    Path key = path_join(folder, SERVER_KEY_FILE);
    if (is_used(folder) && !file_exists(database.text)) {
        return problem_set(
            problem,
            "%s is missing from a folder that has been used; restore it from a backup, or delete "
            "%s there to start with no heroes, scores or bans",
            database.text, ADMIN_KEY_FILE);
    }
    /* A game of one's own is worth more than its key, and its player has no command line. */
    if (is_used(folder) && !file_exists(key.text) && !server->options.key_file[0] && !server->has_owner) {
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
    server->local_admin = admin.public_key;
    return true;
}

static void write_contact(const Server *server) {
    Address address = transport_address(server->transport);
    address.ip = ip_equal(address.ip, IP_ANY) ? IP_LOOPBACK : address.ip;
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
    unlink(path.text);
    if (symlink(destination_invitation(&here).text, path.text) != 0) {
        log_event(server->log, LEVEL_WARNING, "storage_failing", NULL,
                  "%s; give gloam-admin the server's address as well as its --data-dir", problem.text);
    }
}

bool data_folder_open(Server *server, Problem *problem) {
    const ServerOptions *options = &server->options;
    if (options->key_file[0] && !key_pair_read(options->key_file, &server->key, problem)) {
        return false;
    }
    Path folder = server_data_folder(options);
    bool had_database = !options->temporary && file_exists(path_join(folder.text, DATABASE_FILE).text);
    if (!options->temporary && !check_nothing_is_missing(server, folder.text, problem)) {
        return false;
    }
    if (!options->temporary && file_exists(path_join(folder.text, SERVER_KEY_FILE).text)) {
        warn_if_missing(server, folder.text, DATABASE_FILE);
    }
    server->clients.store = server->memory
                                ? server->memory
                                : store_open(options->temporary ? NULL : folder.text, server->log, problem);
    if (!server->clients.store) {
        return false;
    }
    server->sanctions = sanctions_load(server->clients.store, host_date(server));
    if (options->temporary) {
        return true;
    }
    server->folder = path_folder_of(path_join(folder.text, LOCK_FILE).text);
    if (!load_keys(server, had_database, problem)) {
        return false;
    }
    write_contact(server);
    return true;
}

void data_folder_close(Server *server) {
    sanctions_free(&server->sanctions);
    if (server->clients.store && !server->memory) {
        store_close(server->clients.store);
    }
}
