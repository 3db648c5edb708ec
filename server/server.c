#include "server/server.h"

#include "common/net/udp_transport.h"
#include "server/admin/admin.h"
#include "server/clients/admission.h"
#include "server/clients/departures.h"
#include "server/clients/interest.h"
#include "server/clients/pause.h"
#include "server/core/data_folder.h"
#include "server/core/invitation.h"
#include "server/core/load_world.h"
#include "server/core/reach.h"
#include "server/core/relaying.h"

#include <sodium.h>

/* A server that is further behind than this lets the time go, rather than race through it. */
#define CATCH_UP_TICKS 12

/* How long a stopping server goes on sending, so that a lost datagram does not cost a player the reason. */
#define PARTING_TIMEOUT (400 * MILLISECOND)

#define SILENCE_CHECK_PERIOD (100 * MILLISECOND)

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

static bool open_transport(Server *server, Problem *problem) {
    server->owns_transport = !server->transport;
    if (server->owns_transport) {
        server->transport = udp_transport_listen(
            server->options.bind_address, server_transport_capacity(server->options.max_players), problem);
    }
    return server->transport != NULL;
}

static bool open_store(Server *server, const ServerDesc *desc, Problem *problem) {
    server->key = desc->key ? *desc->key : key_pair_generate();
    if (server->options.key_file[0] && !key_pair_read(server->options.key_file, &server->key, problem)) {
        return false;
    }
    if (!server->options.temporary) {
        return data_folder_open(server, problem);
    }
    server->borrows_store = desc->memory != NULL;
    server->store = desc->memory ? desc->memory : store_open(NULL, server->log, problem);
    return server->store != NULL;
}

static bool open_listener(Server *server, Problem *problem) {
    server->listener = listener_create(
        &(ListenerDesc){server->transport, server->key, (uint16_t)server->options.per_address});
    return invitation_open(server, problem);
}

static void free_server(Server *server) {
    reach_close(server);
    task_abandon(&server->invitation.writing);
    if (server->recorder && !server->is_announced) {
        recorder_discard(server->recorder);
    } else {
        recorder_destroy(server->recorder);
    }
    if (server->listener) {
        listener_destroy(server->listener);
    }
    if (server->owns_transport && server->transport) {
        transport_destroy(server->transport);
    }
    if (server->store && !server->borrows_store) {
        store_close(server->store);
    }
    worlds_destroy(server->worlds);
    entity_index_destroy(server->entity_index);
    sanctions_free(&server->sanctions);
    list_free(&server->clients);
    list_free(&server->spectators);
    list_free(&server->reservations);
    list_free(&server->knocks);
    list_free(&server->departures);
    list_free(&server->waiting_calls);
    id_map_free(&server->client_by_key);
    id_map_free(&server->client_by_name);
    free(server->events.events);
    sodium_memzero(server, sizeof *server);
    free(server);
}

static void save(Server *server) {
    if (server_keeps_data(server)) {
        clients_save(server, 0);
    }
    server->next_save = NEVER;
}

Server *server_create(const ServerDesc *desc, Problem *problem) {
    Server *server = allocate(1, sizeof *server);
    ServerOptions *options = &server->options;
    *options = *desc->options;
    options->temporary |= desc->memory != NULL;
    server->log = desc->log;
    server->terminal = desc->terminal;
    server->invocation = desc->invocation;
    server->transport = desc->transport;
    server->owner = desc->owner ? public_key_fingerprint(desc->owner) : (Fingerprint){""};
    server->date_at_zero = desc->date_at_zero;
    server->epoch = server->first_step = NEVER;
    server->entity_index = entity_index_create();
    if (!server_options_resolve(options, problem) || !open_transport(server, problem) ||
        !open_store(server, desc, problem) || !open_listener(server, problem) ||
        !(server->worlds = load_worlds(server, desc->keeps_saved_settings, desc->day, problem)) ||
        (options->record[0] &&
         !(server->recorder = recorder_create(options->record, server->worlds, server->log, problem)))) {
        free_server(server);
        return NULL;
    }
    server->sanctions = sanctions_load(server->store, server_date(server));
    overrides_load(&server->overrides, server->store, options, server->log);
    departures_load(server);
    server_follow_limits(server);
    relaying_open(server);
    save(server);
    if (!desc->is_announced_later) {
        server_announce(server);
    }
    return server;
}

void server_announce(Server *server) {
    server->is_announced = true;
    AddressText addresses[2];
    server_describe_addresses(server, addresses);
    const char *v6 = addresses[1].text;
    Fingerprint key = server_fingerprint(server);
    log_event(server->log, LEVEL_INFO, "listening",
              FIELDS(TEXT_FIELD("address", addresses[0].text), TEXT_FIELD("key", key.text),
                     TEXT_FIELD(v6[0] ? "address_v6" : NULL, v6)),
              "listening on %s with key %s%s%s", addresses[0].text, key.text, v6[0] ? " and on " : "", v6);
    /* Under Agones the players' address and port are not the ones that the server sees. */
    if (!server->options.agones || server->options.advertise[0]) {
        invitation_log(server);
        invitation_show(server);
    }
    server_note_privacy(server);
    reach_follow_options(server);
    if (server->options.staging) {
        log_event(server->log, LEVEL_WARNING, "staging", NULL,
                  "staging is on: anybody who joins can place heroes and enemies. After the first order, no "
                  "run enters the high scores");
    }
    if (server->recorder) {
        const char *path = recorder_path(server->recorder);
        log_event(server->log, LEVEL_INFO, "recording", FIELDS(TEXT_FIELD("file", path)), "recording to %s",
                  path);
    }
}

static Micros tick_time(const Server *server, int64_t tick) {
    return server->epoch + tick * SECOND / TICKS_PER_SECOND;
}

/* Returns whether any was due. */
static bool run_due_ticks(Server *server, Micros now) {
    if (server->epoch == NEVER || now > tick_time(server, server->ticks_since + CATCH_UP_TICKS)) {
        Micros behind = server->epoch == NEVER ? 0 : now - tick_time(server, server->ticks_since);
        server->counts.ticks_skipped += (uint64_t)(behind * TICKS_PER_SECOND / SECOND);
        server->epoch = now;
        server->ticks_since = 0;
    }
    int64_t before = server->ticks_since;
    for (; tick_time(server, server->ticks_since) <= now; server->ticks_since++) {
        clients_step(server);
    }
    return server->ticks_since != before;
}

/* At intervals while the world moves, as soon as it stands still, and at a new round, to which heroes refer.
 */
static void save_if_due(Server *server, Micros now, bool is_moving) {
    if ((server_keeps_data(server) && server->saved_round != server->worlds->common->round) ||
        (server->next_save != NEVER && (now >= server->next_save || !is_moving))) {
        save(server);
    } else if (server_keeps_data(server)) {
        clients_save_eventful_worlds(server);
    }
    if (is_moving) {
        server->next_save = MIN(server->next_save, now + server->options.save_seconds * SECOND);
    }
}

static Micros next_waking(const Server *server, Micros now) {
    /* Waking to cold caches costs a small server more than its ticks do, so it runs each snapshot's ticks
     * together. No snapshot is the older for that. */
    Micros connections = (Micros)server->clients.count;
    if (connections <= PLAYERS_PER_READ / TICKS_PER_PACKET) {
        /* A handshake takes several turns, and should not wait that long for each. */
        Micros due = tick_time(server, server->ticks_since + TICKS_PER_PACKET - 1);
        bool is_greeting = listener_peer_count(server->listener) >
                           worlds_players(server->worlds)->count + server->spectators.count;
        return is_greeting ? MIN(due, now + 2 * SHORTEST_WAIT) : due;
    }
    Micros next_read = now + MAX(SECOND / TICKS_PER_SECOND * PLAYERS_PER_READ / connections, SHORTEST_WAIT);
    Micros next_tick = tick_time(server, server->ticks_since);
    return next_read + SHORTEST_WAIT / 2 < next_tick ? next_read : next_tick;
}

static void take_store_answers(Server *server) {
    for (StoreAnswer answer; store_next(server->store, &answer);) {
        if (answer.kind == STORE_FOUND_PLAYER || answer.kind == STORE_STORED_RUN) {
            clients_take_answer(server, &answer);
        } else {
            admin_take_answer(server, &answer);
        }
    }
}

static void receive(Server *server, Micros now) {
    bool checks_silence = now / SILENCE_CHECK_PERIOD != server->now / SILENCE_CHECK_PERIOD;
    server->now = now;
    if (checks_silence) {
        admission_end_reservations(server);
    }
    listener_receive(server->listener, now);
    Request request;
    for (RemoteClient *admin; (admin = clients_receive(server, &request));) {
        admin_run(server, admin, &request.command);
    }
    if (checks_silence) {
        clients_drop_lapsed(server);
    }
}

/* Returns when the router or the relay next needs a look, or NEVER. */
static Micros follow_ways_in(Server *server) {
    Micros relay_due = relaying_step(server);
    bool has_moved;
    Micros router_due = reach_step(server, &has_moved);
    if (has_moved) {
        invitation_log(server);
        invitation_show(server);
    }
    return MIN(relay_due, router_due);
}

Micros server_step(Server *server, Micros now) {
    server->first_step = MIN(server->first_step, now);
    server->events.count = 0;
    if (server->pause.is_on) {
        admission_prolong_reservations(server, now - server->now);
    }
    receive(server, now);
    take_store_answers(server);
    admin_step(server);
    Micros ways_due = follow_ways_in(server);
    bool is_moving = !pause_step(server) && server_is_attended(server);
    bool has_ticked = is_moving && run_due_ticks(server, now);
    if (has_ticked) {
        clients_publish(server);
    }
    save_if_due(server, now, is_moving);
    /* Between ticks a busy server only reads, so that what it has to say shares the snapshots' datagrams. */
    if (has_ticked || server->clients.count <= PLAYERS_PER_READ || !is_moving) {
        listener_flush(server->listener, now);
    }
    if (is_moving) {
        return next_waking(server, now);
    }
    server->epoch = NEVER;
    bool is_idle = !server_is_attended(server) && listener_is_idle(server->listener) &&
                   server->waiting_calls.count == 0 && !store_health(server->store).is_busy &&
                   !invitation_is_storing(server);
    return is_idle ? ways_due : now + SECOND / TICKS_PER_SECOND;
}

/* Keeps the connections that are left alive, and turns newcomers away. */
static void keep_in_touch(void *owner) {
    Server *server = owner;
    clock_sleep(SHORTEST_WAIT);
    /* A borrowed transport may run on a clock that stands still meanwhile. */
    if (!server->owns_transport) {
        return;
    }
    server->now = clock_now() + server->clock_offset;
    listener_receive(server->listener, server->now);
    clients_receive(server, &(Request){0});
    listener_flush(server->listener, server->now);
}

static void dismiss(Server *server, bool spares_admins) {
    for (size_t i = server->clients.count; i-- > 0;) {
        RemoteClient *client = server->clients.items[i];
        if (client->stage != STAGE_ADMIN || !spares_admins) {
            clients_close(server, client, DISCONNECT_SERVER_STOPPING);
        }
    }
    listener_flush(server->listener, server->now);
}

bool server_stop(Server *server, Problem *problem) {
    server->clock_offset = server->now - clock_now();
    save(server);
    server->is_stopping = true;
    /* The players' leaving is part of the last save. gloam-admin stays to hear how that went. */
    dismiss(server, true);
    /* They may have put something down. */
    save(server);
    if (!server->options.temporary) {
        data_folder_prepare_backups(server);
    }
    bool stored = store_finish(server->store, keep_in_touch, server, problem);
    take_store_answers(server);
    admin_finish(server, stored ? NULL : problem->text);
    dismiss(server, false);
    for (Micros end = clock_now() + PARTING_TIMEOUT;
         server->owns_transport && !listener_is_idle(server->listener) && clock_now() < end;) {
        keep_in_touch(server);
    }
    free_server(server);
    return stored;
}

bool server_destroy(Server *server) {
    return server_stop(server, &(Problem){""});
}

void server_descriptors(const Server *server, Descriptor descriptors[TRANSPORT_DESCRIPTORS]) {
    transport_descriptors(server->transport, descriptors);
}

Address server_address(const Server *server) {
    return transport_address(server->transport);
}

Fingerprint server_fingerprint(const Server *server) {
    return public_key_fingerprint(&server->key.public_key);
}

RelayView server_relay(const Server *server) {
    return server->relay;
}

Reachability server_reachability(const Server *server) {
    return reach_describe(server);
}

void server_map_port(Server *server, bool is_wanted) {
    if (server->options.map_port != is_wanted) {
        server->options.map_port = is_wanted;
        reach_follow_options(server);
    }
}

Destination server_invitation(const Server *server) {
    return invitation_describe(server);
}
