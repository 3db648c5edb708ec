/* A running server's parts, as the server's own files share them. Others go through server.h. */
#pragma once

#include "server/clients/clients.h"
#include "server/admin/reload.h"
#include "server/core/sanctions.h"
#include "server/store/recording/recorder.h"

typedef struct Server {
    ServerOptions options;
    ServerSettings settings;
    const Invocation *invocation; /* NULL if it is embedded in another program. */
    Log *log;
    Path folder;   /* Empty if it is temporary. */
    Store *memory; /* Borrowed, or NULL. */
    int64_t date_at_zero;
    KeyPair key;
    bool has_owner;
    PublicKey owner;       /* Always an admin. */
    PublicKey local_admin; /* So is the key in the data folder, if there is a folder. */
    Sanctions sanctions;
    Transport *transport;
    bool owns_transport;
    Ip own_ip;
    Clients clients; /* The listener, the game and the store are reached through it. */
    Recorder *recorder;

    Micros epoch; /* When the ticks since the world last stood still, or fell behind, began. */
    int64_t ticks_since;
    uint64_t ticks_skipped;
    Micros next_save;
    uint32_t saved_round;
    size_t published_players;
    int64_t started_at; /* Seconds since 1970. */
    Micros first_step;  /* Uptime counts from here, since the date may be set meanwhile. */

    List waiting_calls; /* Admins' commands that are answered later. */
    uint64_t calls_deferred;
    Reload *reload;
    bool reloads_again;
    uint64_t reloads_started;
    bool is_announced, is_asked_to_stop;
} Server;

/* In seconds since 1970. */
static inline int64_t host_date(const Server *server) {
    return server->date_at_zero ? server->date_at_zero + server->clients.now / SECOND : clock_unix_seconds();
}

static inline bool host_keeps_data(const Server *server) {
    return !server->options.temporary || server->memory;
}

static inline bool host_is_private(const Server *server) {
    return !server->options.is_public && !server->settings.password[0];
}

/* Whether the settings or the data folder make this key an admin's, so that no command can change that. */
bool host_is_fixed_admin(const Server *server, const Fingerprint *key);

/* A ClientsHooks standing, whose owner is the server. */
Permissions host_permissions(void *owner, const PublicKey *key, Address address);

/* Passes on the options that may change while it runs. */
void host_apply_options(Server *server);

/* Adopts what may change, and says what differed. */
OptionChanges host_take_reloaded(Server *server, const Reloaded *fresh);

/* Brings the answer to status queries up to date. */
void host_publish_status(Server *server);

DestinationText host_invitation(const Server *server);

/* Logs where it listens, the invitation, and who may come. */
void host_announce(const Server *server);
