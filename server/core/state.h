/* What a server holds. The server's own folders share it, and other code goes through server.h. */
#pragma once

#include "common/net/listener.h"
#include "common/net/rate_limit.h"
#include "common/net/reachability.h"
#include "common/os/task.h"
#include "server/core/overrides.h"
#include "server/core/sanctions.h"
#include "server/store/recording/recorder.h"

typedef struct RemoteClient RemoteClient;
typedef struct EntityIndex EntityIndex;

typedef struct ServerCounts {
    uint64_t connections, joins, runs, snapshots, ticks_skipped, reloads, deferred_calls;
    uint64_t disconnects[DISCONNECT_COUNT];
} ServerCounts;

/* See invitation.h. */
typedef struct ServerInvitation {
    InvitationSecret secret; /* In force: its own, unless a file gives another. */
    InvitationSecret own;
    PasswordKey password; /* That its own was made under. Zero for none. */
    Task *writing;
    bool is_unstored;
} ServerInvitation;

/* See server/clients/pause.h. */
typedef struct ServerPause {
    bool is_on;
    uint64_t ticket; /* Of whoever called it from inside the game, or 0. */
    char name[NAME_SIZE];
    Micros ends_at, next_notice;
} ServerPause;

/* See reach.h. */
typedef struct ServerReach {
    PortMapper *mapper; /* NULL unless a mapping has been asked for. */
    PortMappings mappings;
    RelayState relay_state;
    bool is_used[REACH_WAY_COUNT];
    TokenBucket arrivals;
    bool has_news;
    uint64_t logged[REACH_WAY_COUNT + 1]; /* A digest of the last line about each way, and about them all. */
} ServerReach;

typedef struct Server {
    ServerOptions options;
    Overrides overrides;
    const Invocation *invocation; /* NULL if it is embedded in another program. */
    Log *log;
    Log *terminal; /* See ServerDesc. */
    ServerInvitation invitation;
    KeyPair key;
    Fingerprint owner, local_admin; /* Always admins: whoever embeds it, and the data folder's key. */
    ServerCounts counts;

    Path folder; /* Empty if it is temporary. */
    Store *store;
    bool borrows_store;
    Sanctions sanctions;
    Recorder *recorder;
    Micros next_save;
    uint32_t saved_round;

    Worlds *worlds;
    EntityIndex *entity_index;
    GameEvents events; /* A copy of all that happened in the latest server_step. */

    Transport *transport;
    bool owns_transport;
    Listener *listener;
    RelayView relay;
    ServerReach reach;
    RemoteClient *slots[PLAYER_SLOTS];
    List clients, spectators;
    size_t admitted; /* Clients that are loading, playing or watching, and so count toward max-players. */
    IdMap client_by_key, client_by_name; /* Of those. */
    List reservations;                   /* Places kept for players whose links failed. */
    List departures;                     /* See departures.h. */
    List knocks;                         /* See knocks.h. */
    TokenBucket chat, knock_notices;

    Micros now;
    Micros clock_offset; /* From the real clock to the caller's, while it stops. */
    Micros epoch;        /* When the ticks since the world last stood still, or fell behind, began. */
    int64_t ticks_since;
    ServerPause pause;
    Micros first_step;    /* Uptime counts from here, since the date may be set meanwhile. */
    int64_t date_at_zero; /* See ServerDesc. */

    List waiting_calls; /* Admins' commands that are answered later. */
    Task *reload;
    bool reloads_again;
    bool is_announced, is_asked_to_stop;
    bool is_closed;   /* It is about to stop, and admits nobody. */
    bool is_stopping; /* It takes no more messages, and tells nobody that the others are leaving. */
} Server;

/* In seconds since 1970. */
static inline int64_t server_date(const Server *server) {
    return server->date_at_zero ? server->date_at_zero + server->now / SECOND : clock_unix_seconds();
}

static inline bool server_keeps_data(const Server *server) {
    return !server->options.temporary || server->borrows_store;
}

static inline bool server_is_private(const Server *server) {
    return !server->options.is_public && !server->options.password_in_force[0] &&
           !server->options.has_allow_list;
}

/* Whether anybody is playing or watching. If not, the world stands still. */
static inline bool server_is_attended(const Server *server) {
    return server->spectators.count > 0 || worlds_players(server->worlds)->count > 0;
}

/* Brings the answer to status queries up to date. */
void server_publish_status(Server *server);

/* After max-players may have changed. Lowering it disconnects nobody. */
void server_follow_limits(Server *server);

/* If the server is private, logs that and how to open it. */
void server_note_privacy(const Server *server);

/* The addresses at which it listens, as text. The second is empty unless it listens on both families. */
void server_describe_addresses(const Server *server, AddressText texts[2]);
