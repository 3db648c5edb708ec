#include "client/admin/credentials.h"

#include "common/crypto/stored_text.h"
#include "common/net/pins.h"
#include "common/os/lan.h"
#include "common/os/server_folder.h"

#include <stdlib.h>

#define OWN_FOLDER_NAME "gloam-admin"
#define PINS_FILE "known-servers"
#define CONTACT_LIMIT 4096

static bool read_contact(const char *folder, Destination *contact, Problem *problem) {
    Path path = path_join(folder, CONTACT_FILE);
    /* A server on a full disk leaves its invitation as a link. */
    Path link = link_read(path.text);
    bool is_link = link.text[0] != '\0';
    if (!file_is_locked(path_join(folder, LOCK_FILE).text) || (!is_link && !file_exists(path.text))) {
        return problem_set(
            problem, "no server is running in %s; start it, or give its --data-dir or its address", folder);
    }
    if (is_link) {
        return destination_parse(link.text, contact, problem);
    }
    char *text = stored_text_read(path.text, CONTACT_KIND, CONTACT_VERSION, CONTACT_LIMIT, problem);
    bool good = text && destination_parse(text, contact, problem);
    free(text);
    return good;
}

static bool is_own_ip(Ip ip) {
    Lan lans[LAN_LIMIT];
    for (size_t i = lan_list(lans); i-- > 0;) {
        if (ip_equal(lans[i].ip, ip)) {
            return true;
        }
    }
    return ip_is_loopback(ip);
}

static bool is_same_server(const Credentials *wanted, const Destination *contact) {
    if (wanted->destination.server.text[0]) {
        return fingerprint_equal(&wanted->destination.server, &contact->server);
    }
    Address best = wanted->addresses.addresses[0];
    return best.port == contact->ways[0].port && is_own_ip(best.ip);
}

/* Whether the server that is wanted runs in this folder. */
static bool runs_in(const char *folder, bool has_address, Credentials *credentials, Problem *problem) {
    Destination contact = {0};
    if (!read_contact(folder, &contact, problem) || (has_address && !is_same_server(credentials, &contact))) {
        return false;
    }
    credentials->destination.server = contact.server;
    if (!has_address) {
        credentials->destination = contact;
    }
    return has_address || destination_resolve(&contact, &credentials->addresses, problem);
}

static bool use_own_key(const char *data_dir, Credentials *credentials, Problem *problem) {
    bool is_servers = data_dir[0] && file_exists(path_join(data_dir, DATABASE_FILE).text);
    Path own = data_dir[0] && !is_servers ? path_of(data_dir) : path_data_folder(OWN_FOLDER_NAME);
    credentials->pins = path_join(own.text, PINS_FILE);
    Destination *destination = &credentials->destination;
    return folder_create(own.text, problem) &&
           (is_servers
                ? key_pair_read(path_join(data_dir, ADMIN_KEY_FILE).text, &credentials->key, problem)
                : key_pair_load(path_join(own.text, ADMIN_KEY_FILE).text, &credentials->key, problem)) &&
           (destination->server.text[0] ||
            pins_look_up(credentials->pins.text, &destination->ways[0], &destination->server, problem));
}

bool credentials_find(const char *address, const char *data_dir, Credentials *credentials, Problem *problem) {
    *credentials = (Credentials){0};
    if (address && !(destination_parse(address, &credentials->destination, problem) &&
                     destination_resolve(&credentials->destination, &credentials->addresses, problem))) {
        return false;
    }
    Path folder = server_folder_follow(data_dir[0] ? data_dir : path_data_folder(SERVER_FOLDER_NAME).text);
    bool is_local = runs_in(folder.text, address != NULL, credentials, problem);
    if (!is_local && !data_dir[0] && file_exists(SERVICE_FOLDER)) {
        folder = server_folder_follow(SERVICE_FOLDER);
        is_local = runs_in(folder.text, address != NULL, credentials, problem);
    }
    if (is_local) {
        return key_pair_read(path_join(folder.text, ADMIN_KEY_FILE).text, &credentials->key, problem);
    }
    if (!address && file_exists(folder.text) && !file_is_readable(folder.text)) {
        return problem_set(problem, "the server's folder, %s, is another user's; run this with sudo",
                           folder.text);
    }
    return address && use_own_key(data_dir, credentials, problem);
}
