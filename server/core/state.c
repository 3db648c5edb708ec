#include "server/core/state.h"

#include "server/admin/admin.h"

#include <string.h>

static bool is_key(const PublicKey *key, const Fingerprint *fingerprint) {
    Fingerprint own = public_key_fingerprint(key);
    return fingerprint_equal(&own, fingerprint);
}

bool host_is_fixed_admin(const Server *server, const Fingerprint *key) {
    for (size_t i = 0; i < server->settings.admin_count; i++) {
        if (fingerprint_equal(&server->settings.admins[i], key)) {
            return true;
        }
    }
    return (server->has_owner && is_key(&server->owner, key)) ||
           (server->folder.text[0] && is_key(&server->local_admin, key));
}

/* Returns whether any ruling of the kind applies, and describes the one that lasts longest. */
static bool is_under(const Server *server, SanctionKind kind, const char *key, Address address, bool is_new,
                     SanctionTerms *sanction) {
    const Sanctions *sanctions = &server->sanctions;
    int64_t now = host_date(server);
    AddressText ip = ip_text(address.ip);
    int64_t until = is_new ? sanctions_new_keys_until(sanctions, kind, ip.text, now) : 0;
    const char *reason = "new players at your address are held back, because of another player there";
    const Sanction *own[] = {sanctions_find(sanctions, kind, ip.text, now),
                             sanctions_find(sanctions, kind, key, now)};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (own[i] && own[i]->until >= until) {
            until = own[i]->until;
            reason = own[i]->reason;
        }
    }
    if (until > 0) {
        sanction->until = until > SANCTION_END_MAX ? 0 : until;
        text_copy(sanction->reason, sizeof sanction->reason, reason);
    }
    return until > 0;
}

Permissions host_permissions(void *owner, const PublicKey *key, Address address) {
    const Server *server = owner;
    Fingerprint fingerprint = public_key_fingerprint(key);
    Permissions permissions = {.admin = admin_until(server, &fingerprint) != 0};
    const RemoteClient *seat = id_map_get(&server->clients.seat_by_key, public_key_id(key));
    bool is_new = seat && seat->is_new;
    if (!permissions.admin) {
        permissions.muted =
            is_under(server, SANCTION_MUTE, fingerprint.text, address, is_new, &permissions.sanction);
        /* A ban of somebody else keeps new keys out, but removes none that is in. */
        permissions.banned = is_under(server, SANCTION_BAN, fingerprint.text, address,
                                      is_new && seat->stage == STAGE_LOADING, &permissions.sanction);
    }
    return permissions;
}

void host_apply_options(Server *server) {
    ClientsSettings *settings = &server->clients.settings;
    settings->max_players = (uint16_t)server->options.max_players;
    settings->per_address = (uint16_t)server->options.per_address;
    settings->allows_staging = server->options.staging;
    settings->is_public = server->options.is_public;
    text_clean(settings->name, sizeof settings->name, server->options.name);
    listener_set_connections_per_address(server->clients.listener, (uint16_t)server->options.per_address);
    host_publish_status(server);
}

static void note_privacy(const Server *server) {
    log_event(server->log, LEVEL_INFO, "private", NULL,
              "this server is private: it admits only loopback and LAN addresses. To open it, set a password "
              "with --password-file, or give --public");
}

OptionChanges host_take_reloaded(Server *server, const Reloaded *fresh) {
    bool was_private = host_is_private(server);
    bool has_other_password = strcmp(server->settings.password, fresh->settings.password) != 0;
    OptionChanges changes = options_reload(&server_settings, &server->options, &fresh->options);
    /* The options do not show a change inside the password's file. */
    if (has_other_password && !strstr(changes.applied, "password")) {
        size_t length = strlen(changes.applied);
        snprintf(changes.applied + length, sizeof changes.applied - length, "%spassword", length ? ", " : "");
    }
    ServerSettings before = server->settings;
    server->settings = fresh->settings;
    server->settings.bind = before.bind;
    server->settings.metrics = before.metrics;
    listener_set_password(server->clients.listener, fresh->settings.password[0] ? &fresh->password : NULL);
    host_apply_options(server);
    if (server->log) {
        log_configure(server->log, server->options.log_format == LOG_JSON,
                      server->options.log_events ? LEVEL_DETAIL : LEVEL_INFO);
    }
    if (host_is_private(server) && !was_private) {
        note_privacy(server);
    }
    return changes;
}

void host_publish_status(Server *server) {
    const Clients *clients = &server->clients;
    ServerStatus status = {.players = (uint16_t)clients->seats_taken,
                           .capacity = clients->settings.max_players,
                           .is_private = host_is_private(server)};
    text_copy(status.name, sizeof status.name, clients->settings.name);
    listener_set_status(clients->listener, &status);
    server->published_players = clients->seats_taken;
}

DestinationText host_invitation(const Server *server) {
    Destination destination =
        destination_of((Address){server->own_ip, transport_address(server->transport).port},
                       public_key_fingerprint(&server->key.public_key));
    const Destination *advertised = &server->settings.advertised;
    if (advertised->host[0]) {
        text_copy(destination.host, sizeof destination.host, advertised->host);
        destination.port = advertised->port ? advertised->port : destination.port;
    }
    return destination_invitation(&destination);
}

void host_announce(const Server *server) {
    AddressText address = address_text(transport_address(server->transport));
    Fingerprint key = public_key_fingerprint(&server->key.public_key);
    log_event(server->log, LEVEL_INFO, "listening",
              FIELDS(TEXT_FIELD("address", address.text), TEXT_FIELD("key", key.text)),
              "listening on %s with key %s", address.text, key.text);
    /* Under Agones the players' address and port are not the ones that the server sees. */
    if (!server->options.agones || server->options.advertise[0]) {
        DestinationText invitation = host_invitation(server);
        log_event(server->log, LEVEL_INFO, "invitation", FIELDS(TEXT_FIELD("invitation", invitation.text)),
                  "invitation: %s", invitation.text);
    }
    if (host_is_private(server)) {
        note_privacy(server);
    }
    if (server->options.staging) {
        log_event(server->log, LEVEL_WARNING, "staging", NULL,
                  "staging is on: anybody who joins can place heroes and enemies. After the first order, no "
                  "run enters the high scores");
    }
}
