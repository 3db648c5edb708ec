#include "server/host/data_folder.h"

#include "common/net/server_folder.h"

#include <string.h>

static bool load_keys(Server *server, Problem *problem) {
    const char *folder = server->folder.text;
    KeyPair admin;
    if (!key_pair_load(path_join(folder, ADMIN_KEY_FILE).text, &admin, problem)) {
        return false;
    }
    server->local_admin = admin.public_key;
    return server->options.key_file[0] ||
           key_pair_load(path_join(folder, SERVER_KEY_FILE).text, &server->key, problem);
}

static bool write_contact(const Server *server, Problem *problem) {
    Address address = transport_address(server->transport);
    address.ip = address.ip == IP_ANY ? IP_LOOPBACK : address.ip;
    Destination here = destination_of(address, public_key_fingerprint(&server->key.public_key));
    char text[sizeof(DestinationText) + 32];
    snprintf(text, sizeof text, CONTACT_KIND " %d\n%s\n", CONTACT_VERSION,
             destination_invitation(&here).text);
    return file_replace(path_join(server->folder.text, CONTACT_FILE).text, text, strlen(text), problem);
}

bool data_folder_open(Server *server, Problem *problem) {
    const ServerOptions *options = &server->options;
    server->key = key_pair_generate();
    if (options->key_file[0] && !key_pair_read(options->key_file, &server->key, problem)) {
        return false;
    }
    Path folder = server_data_folder(options);
    server->hub.store = store_open(options->temporary ? NULL : folder.text, server->log, problem);
    if (!server->hub.store) {
        return false;
    }
    server->rulings = rulings_load(server->hub.store, clock_unix_seconds());
    if (options->temporary) {
        return true;
    }
    server->folder = path_folder_of(path_join(folder.text, LOCK_FILE).text);
    return load_keys(server, problem) && write_contact(server, problem);
}

bool data_folder_close(Server *server) {
    if (server->folder.text[0]) {
        remove(path_join(server->folder.text, CONTACT_FILE).text);
    }
    rulings_free(&server->rulings);
    return !server->hub.store || store_close(server->hub.store);
}
