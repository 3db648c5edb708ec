#include "server/server.h"

#include "common/net/udp_transport.h"
#include "common/os/network.h"
#include "server/clients/broadcast.h"
#include "server/admin/admin.h"
#include "server/admin/admin_storage.h"
#include "server/core/backup_settings.h"
#include "server/core/data_folder.h"
#include "server/core/load_world.h"

#include <sodium.h>

/* A server that is further behind than this lets the time go, rather than race through it. */
#define CATCH_UP_TICKS 12

/* How long a stopping server goes on sending, so that a lost datagram does not cost a player the reason. */
#define PARTING_TIMEOUT (400 * MILLISECOND)

/* A small socket buffer holds what this many players send in a tick. With more, it is emptied in between. */
#define PLAYERS_PER_READ 256
#define SHORTEST_WAIT (2 * MILLISECOND)

ServerMemory *server_memory_create(void) {
    ServerMemory *memory = store_open(NULL, NULL, &(Problem){""});
    /* Only a lack of memory can prevent it. */
    if (!memory) {
        abort();
    }
    return memory;
}

void server_memory_destroy(ServerMemory *memory) {
    if (memory) {
        store_close(memory);
    }
}

uint16_t server_transport_capacity(int max_players) {
    return (uint16_t)MIN(max_players + 32 + max_players / 16, UDP_CAPACITY_LIMIT);
}

static void record_command(void *owner, const GameCommand *command) {
    const Server *server = owner;
    recorder_note_command(server->recorder, command, server->clients.game->events);
}

static bool open_game(Server *server, const ServerDesc *desc, Problem *problem) {
    SavedGame saved = store_take_saved_game(server->clients.store);
    server->clients.game = load_world(&server->options, saved, server->folder.text,
                                      desc->keeps_saved_settings, server->log, problem);
    free(saved.bytes);
    Problem warning;
    if (server->clients.game && world_rules_warning(server->clients.game->vault_rules, &warning)) {
        log_event(server->log, LEVEL_WARNING, "vaults_shut", NULL, "%s", warning.text);
    }
    return server->clients.game != NULL;
}

static bool open_transport(Server *server, Problem *problem) {
    server->owns_transport = !server->transport;
    if (server->owns_transport) {
        server->transport = udp_transport_listen(
            server->settings.bind, server_transport_capacity(server->options.max_players), problem);
    }
    if (server->transport) {
        Ip bound = server_address(server).ip;
        server->own_ip = ip_equal(bound, IP_ANY) ? lan_own_ip() : bound;
    }
    return server->transport != NULL;
}

static bool open_recording(Server *server, Problem *problem) {
    const char *path = server->options.record;
    return !path[0] || (server->recorder = recorder_create(path, server->clients.game, server->log, problem));
}

static void free_server(Server *server) {
    Clients *clients = &server->clients;
    admin_storage_free(server);
    if (server->recorder && !server->is_announced) {
        recorder_discard(server->recorder);
    } else {
        recorder_destroy(server->recorder);
    }
    if (clients->listener) {
        listener_destroy(clients->listener);
    }
    if (server->owns_transport && server->transport) {
        transport_destroy(server->transport);
    }
    game_destroy(clients->game);
    data_folder_close(server);
    sodium_memzero(server, sizeof *server);
    free(server);
}

static void save(Server *server) {
    if (host_keeps_data(server)) {
        clients_save(&server->clients, 0);
    }
    server->saved_round = server->clients.game->round;
    server->next_save = NEVER;
}

Server *server_create(const ServerDesc *desc, Problem *problem) {
    Server *server = allocate(1, sizeof *server);
    server->options = *desc->options;
    server->options.temporary |= desc->memory != NULL;
    server->memory = desc->memory;
    server->date_at_zero = desc->date_at_zero;
    server->key = desc->key ? *desc->key : key_pair_generate();
    server->log = server->clients.log = desc->log;
    server->invocation = desc->invocation;
    server->transport = desc->transport;
    server->has_owner = desc->owner != NULL;
    server->owner = desc->owner ? *desc->owner : (PublicKey){0};
    if (!settings_resolve(&server->options, &server->settings, problem) || !open_transport(server, problem) ||
        !data_folder_open(server, problem) || !open_game(server, desc, problem) ||
        !open_recording(server, problem)) {
        free_server(server);
        return NULL;
    }
    Clients *clients = &server->clients;
    clients->listener = listener_create(&(ListenerDesc){
        .transport = server->transport, .key = server->key, .password = server->settings.password});
    clients->hooks = (ClientsHooks){server, host_permissions, admin_take_command, record_command};
    host_apply_options(server);
    server->epoch = server->next_save = server->first_step = NEVER;
    server->started_at = host_date(server);
    save(server);
    if (!desc->is_announced_later) {
        server_announce(server);
    }
    return server;
}

void server_announce(Server *server) {
    server->is_announced = true;
    host_announce(server);
    if (server->recorder) {
        const char *path = recorder_path(server->recorder);
        log_event(server->log, LEVEL_INFO, "recording", FIELDS(TEXT_FIELD("file", path)), "recording to %s",
                  path);
    }
}

static Micros tick_time(const Server *server, int64_t tick) {
    return server->epoch + tick * SECOND / TICKS_PER_SECOND;
}

static void run_tick(Server *server) {
    clients_feed_inputs(&server->clients);
    game_step(server->clients.game);
    GameEvents events = game_take_events(server->clients.game);
    recorder_note_step(server->recorder, events);
    broadcast_events(&server->clients, events);
}

static void run_due_ticks(Server *server, Micros now) {
    if (server->epoch == NEVER || now > tick_time(server, server->ticks_since + CATCH_UP_TICKS)) {
        Micros behind = server->epoch == NEVER ? 0 : now - tick_time(server, server->ticks_since);
        server->ticks_skipped += (uint64_t)(behind * TICKS_PER_SECOND / SECOND);
        server->epoch = now;
        server->ticks_since = 0;
    }
    bool stepped = false;
    for (; tick_time(server, server->ticks_since) <= now; server->ticks_since++) {
        run_tick(server);
        stepped = true;
    }
    if (stepped) {
        clients_publish(&server->clients);
    }
}

/* At intervals while the world moves, as soon as it stands still, and at a new round, to which heroes refer.
 */
static void save_if_due(Server *server, Micros now, bool is_attended) {
    if (server->saved_round != server->clients.game->round ||
        (server->next_save != NEVER && (now >= server->next_save || !is_attended))) {
        save(server);
    }
    if (is_attended) {
        server->next_save = MIN(server->next_save, now + server->options.save_seconds * SECOND);
    }
}

static Micros next_waking(const Server *server, Micros now) {
    /* Waking to cold caches costs a small server more than its ticks do, so it runs each snapshot's ticks
     * together. No snapshot is the older for that. */
    Micros connections = (Micros)server->clients.connections.count;
    if (connections <= PLAYERS_PER_READ / TICKS_PER_PACKET) {
        /* A handshake takes several turns, and should not wait that long for each. */
        Micros due = tick_time(server, server->ticks_since + TICKS_PER_PACKET - 1);
        bool is_greeting = listener_peer_count(server->clients.listener) >
                           server->clients.game->players.count + server->clients.spectators.count;
        return is_greeting ? MIN(due, now + 2 * SHORTEST_WAIT) : due;
    }
    Micros next_read = now + MAX(SECOND / TICKS_PER_SECOND * PLAYERS_PER_READ / connections, SHORTEST_WAIT);
    Micros next_tick = tick_time(server, server->ticks_since);
    return next_read + SHORTEST_WAIT / 2 < next_tick ? next_read : next_tick;
}

static void take_store_answers(Server *server) {
    for (StoreAnswer answer; store_next(server->clients.store, &answer);) {
        if (answer.kind == STORE_FOUND_PLAYER || answer.kind == STORE_STORED_RUN) {
            clients_take_answer(&server->clients, &answer);
        } else {
            admin_storage_take_answer(server, &answer);
        }
    }
}

Micros server_step(Server *server, Micros now) {
    Clients *clients = &server->clients;
    server->first_step = MIN(server->first_step, now);
    clients_receive(clients, now);
    take_store_answers(server);
    admin_storage_step(server);
    if (clients->seats_taken != server->published_players) {
        host_publish_status(server);
    }
    bool is_attended = clients_is_attended(clients);
    int64_t ticks_before = server->ticks_since;
    if (is_attended) {
        run_due_ticks(server, now);
    } else {
        server->epoch = NEVER;
    }
    save_if_due(server, now, is_attended);
    /* Between ticks a busy server only reads, so that what it has to say shares the snapshots' datagrams. */
    if (server->ticks_since != ticks_before || clients->connections.count <= PLAYERS_PER_READ ||
        !is_attended) {
        listener_flush(clients->listener, now);
    }

    if (!is_attended) {
        bool is_idle = listener_is_idle(clients->listener) && !admin_storage_is_busy(server) &&
                       !store_health(clients->store).is_busy;
        return is_idle ? NEVER : now + SECOND / TICKS_PER_SECOND;
    }
    return next_waking(server, now);
}

typedef struct Parting {
    Server *server;
    Micros since;
} Parting;

/* Keeps the connections that are left alive, and turns newcomers away. */
static void keep_in_touch(void *owner) {
    const Parting *parting = owner;
    Clients *clients = &parting->server->clients;
    clock_sleep(SHORTEST_WAIT);
    /* A borrowed transport may run on a clock that stands still meanwhile. */
    if (!parting->server->owns_transport) {
        return;
    }
    Micros now = clients->now + clock_now() - parting->since;
    listener_receive(clients->listener, now);
    for (ListenerEvent event; listener_next(clients->listener, &event);) {
        if (event.kind == LISTENER_OPENED) {
            listener_close(clients->listener, event.slot, DISCONNECT_SERVER_STOPPING);
        } else if (event.kind == LISTENER_CLOSED) {
            clients_close(clients, clients->slots[event.slot], event.disconnect_reason);
        }
    }
    listener_flush(clients->listener, now);
}

/* Their leaving is part of the last save. gloam-admin stays to hear how that went. */
static void dismiss_players(Clients *clients) {
    clients->is_stopping = true;
    for (size_t i = clients->connections.count; i-- > 0;) {
        RemoteClient *connection = clients->connections.items[i];
        if (connection->stage != STAGE_ADMIN) {
            clients_close(clients, connection, DISCONNECT_SERVER_STOPPING);
        }
    }
}

bool server_stop(Server *server, Problem *problem) {
    Clients *clients = &server->clients;
    Parting parting = {server, clock_now()};
    save(server);
    dismiss_players(clients);
    listener_flush(clients->listener, clients->now);
    backup_settings_update(server);
    bool stored = store_finish(clients->store, keep_in_touch, &parting, problem);
    take_store_answers(server);
    admin_storage_finish(server, stored ? NULL : problem);
    clients_stop(clients);
    if (!server->owns_transport) {
        listener_flush(clients->listener, clients->now);
    }
    for (Micros end = clock_now() + PARTING_TIMEOUT;
         server->owns_transport && !listener_is_idle(clients->listener) && clock_now() < end;) {
        keep_in_touch(&parting);
    }
    free_server(server);
    return stored;
}

bool server_destroy(Server *server) {
    return server_stop(server, &(Problem){""});
}

int server_descriptor(const Server *server) {
    return transport_descriptor(server->transport);
}

Address server_address(const Server *server) {
    return transport_address(server->transport);
}

Fingerprint server_fingerprint(const Server *server) {
    return public_key_fingerprint(&server->key.public_key);
}

DestinationText server_invitation(const Server *server) {
    return host_invitation(server);
}
