#include "server/server.h"

#include "common/base/password_file.h"
#include "common/net/lan.h"
#include "common/net/udp_transport.h"
#include "server/host/host.h"
#include "server/host/world_choice.h"
#include "server/net/news.h"

#include <inttypes.h>
#include <sodium.h>

/* A server that is further behind than this lets the time go, rather than race through it. */
#define CATCH_UP_TICKS 12

#define SAVE_PERIOD (30 * SECOND)

/* A small socket buffer holds what this many players send in a tick. With more, it is emptied in between. */
#define PLAYERS_PER_READ 256
#define SHORTEST_WAIT (2 * MILLISECOND)

uint16_t server_transport_capacity(int max_players) {
    return (uint16_t)MIN(max_players + 32 + max_players / 16, UDP_CAPACITY_LIMIT);
}

static Standing standing_of(void *owner, const PublicKey *key, Address address) {
    const Server *server = owner;
    (void)address;
    return (Standing){.admin = server->has_owner && public_key_equal(key, &server->owner)};
}

static void run_command(void *owner, Connection *admin, const AdminCommand *command) {
    Server *server = owner;
    (void)command;
    news_reply(&server->hub, admin, true, "There is no such command.");
}

static void record_command(void *owner, const GameCommand *command) {
    recorder_note_command(((Server *)owner)->recorder, command);
}

static bool open_storage(Server *server, Problem *problem) {
    const ServerOptions *options = &server->options;
    Path folder = path_data_folder("gloam-server");
    if (options->data_dir[0]) {
        text_copy(folder.text, sizeof folder.text, options->data_dir);
    }
    server->key = key_pair_generate();
    server->hub.store = store_open(options->temporary ? NULL : folder.text, server->log, problem);
    return server->hub.store &&
           (options->temporary ||
            key_pair_load(path_join(folder.text, "server.key").text, &server->key, problem));
}

static bool open_game(Server *server, const ServerDesc *desc, Problem *problem) {
    if (desc->replay) {
        server->playback = playback_open(desc->replay, problem);
        server->hub.game = server->playback ? playback_game(server->playback) : NULL;
    } else {
        SavedGame saved = store_take_saved_game(server->hub.store);
        server->hub.game =
            world_choose(&server->options, saved, desc->keeps_saved_settings, server->log, problem);
        free(saved.bytes);
    }
    return server->hub.game != NULL;
}

static bool open_network(Server *server, Problem *problem) {
    const ServerOptions *options = &server->options;
    char password[PASSWORD_SIZE];
    text_copy(password, sizeof password, options->password);
    Address address = {.port = (uint16_t)options->port};
    if (!ip_parse(options->bind, &address.ip)) {
        return problem_set(problem, "cannot bind to \"%s\": give an IPv4 address, such as 0.0.0.0",
                           options->bind);
    }
    if (options->password_file[0] &&
        !password_file_read(options->password_file, password, sizeof password, problem)) {
        return false;
    }
    server->owns_transport = !server->transport;
    if (server->owns_transport) {
        server->transport =
            udp_transport_listen(address, server_transport_capacity(options->max_players), problem);
    }
    if (server->transport) {
        server->hub.listener = listener_create(
            &(ListenerDesc){server->transport, server->key, password, (uint16_t)options->per_address});
    }
    sodium_memzero(password, sizeof password);
    return server->transport != NULL;
}

static bool open_recording(Server *server, Problem *problem) {
    const char *path = server->options.record;
    return !path[0] || (server->recorder = recorder_create(path, server->hub.game, server->log, problem));
}

static bool free_server(Server *server) {
    Hub *hub = &server->hub;
    recorder_destroy(server->recorder);
    if (hub->listener) {
        listener_destroy(hub->listener);
    }
    if (server->owns_transport && server->transport) {
        transport_destroy(server->transport);
    }
    if (server->playback) {
        playback_close(server->playback);
    } else {
        game_destroy(hub->game);
    }
    bool stored = !hub->store || store_close(hub->store);
    free(server);
    return stored;
}

Server *server_create(const ServerDesc *desc, Problem *problem) {
    Server *server = allocate(1, sizeof *server);
    server->options = *desc->options;
    server->options.temporary |= desc->replay != NULL;
    server->log = server->hub.log = desc->log;
    server->transport = desc->transport;
    server->has_owner = desc->owner != NULL;
    server->owner = desc->owner ? *desc->owner : (PublicKey){0};
    if (!open_storage(server, problem) || !open_game(server, desc, problem) ||
        !open_network(server, problem) || !open_recording(server, problem)) {
        free_server(server);
        return NULL;
    }
    Hub *hub = &server->hub;
    hub->hooks = (HubHooks){server, standing_of, run_command, record_command};
    hub->settings = (HubSettings){.max_players = (uint16_t)server->options.max_players,
                                  .is_public = server->options.is_public,
                                  .spectators_only = desc->replay != NULL};
    text_clean(hub->settings.name, sizeof hub->settings.name, server->options.name);
    hub_start(hub);
    server->epoch = server->next_save = NEVER;

    AddressText address = address_text(server_address(server));
    Fingerprint fingerprint = server_fingerprint(server);
    log_event(server->log, LEVEL_INFO, "listening",
              FIELDS(TEXT_FIELD("address", address.text), TEXT_FIELD("key", fingerprint.text)),
              "listening on %s with key %s", address.text, fingerprint.text);
    return server;
}

static Micros tick_time(const Server *server, int64_t tick) {
    return server->epoch + tick * SECOND / TICKS_PER_SECOND;
}

static bool run_tick(Server *server) {
    if (!server->playback) {
        hub_feed_inputs(&server->hub);
        game_step(server->hub.game);
        recorder_note_step(server->recorder);
        return true;
    }
    Problem problem;
    PlaybackResult before = server->playback_result;
    server->playback_result = playback_step(server->playback, &problem);
    if (server->playback_result == PLAYBACK_FAILED && before != PLAYBACK_FAILED) {
        log_event(server->log, LEVEL_ERROR, "replay_failed", NULL, "%s", problem.text);
    }
    return server->playback_result == PLAYBACK_STEPPED;
}

static void run_due_ticks(Server *server, Micros now) {
    if (server->epoch == NEVER || now > tick_time(server, server->ticks_since + CATCH_UP_TICKS)) {
        server->epoch = now;
        server->ticks_since = 0;
    }
    bool stepped = false;
    for (; tick_time(server, server->ticks_since) <= now; server->ticks_since++) {
        stepped |= run_tick(server);
    }
    if (stepped) {
        hub_publish(&server->hub);
    }
}

/* At intervals while the world moves, and as soon as it stands still. */
static void save_if_due(Server *server, Micros now, bool is_attended) {
    if (server->next_save != NEVER && (now >= server->next_save || !is_attended)) {
        hub_save(&server->hub, 0);
        server->next_save = NEVER;
    }
    if (is_attended && server->next_save == NEVER && !server->options.temporary) {
        server->next_save = now + SAVE_PERIOD;
    }
}

Micros server_step(Server *server, Micros now) {
    Hub *hub = &server->hub;
    hub_receive(hub, now);
    for (StoreAnswer answer; store_next(hub->store, &answer);) {
        if (answer.kind == STORE_FOUND_PLAYER || answer.kind == STORE_STORED_RUN) {
            hub_take_answer(hub, &answer);
        }
    }
    bool is_attended = hub_is_attended(hub);
    int64_t ticks_before = server->ticks_since;
    if (is_attended) {
        run_due_ticks(server, now);
    } else {
        server->epoch = NEVER;
    }
    save_if_due(server, now, is_attended);
    /* Between ticks a busy server only reads, so that what it has to say shares the snapshots' datagrams. */
    if (server->ticks_since != ticks_before || hub->connections.count <= PLAYERS_PER_READ || !is_attended) {
        listener_flush(hub->listener, now);
    }

    Micros tick = SECOND / TICKS_PER_SECOND;
    if (!is_attended) {
        return listener_is_idle(hub->listener) ? NEVER : now + tick;
    }
    Micros next_read =
        now + MAX(tick * PLAYERS_PER_READ / (Micros)MAX(hub->connections.count, 1), SHORTEST_WAIT);
    Micros next_tick = tick_time(server, server->ticks_since);
    return next_read + SHORTEST_WAIT / 2 < next_tick ? next_read : next_tick;
}

bool server_destroy(Server *server) {
    Hub *hub = &server->hub;
    if (!server->options.temporary) {
        hub_save(hub, 0);
    }
    hub_stop(hub);
    listener_flush(hub->listener, hub->now);
    return free_server(server);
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
    Address address = server_address(server);
    address.ip = address.ip == IP_ANY ? lan_own_ip() : address.ip;
    Destination destination = destination_of(address, server_fingerprint(server));
    return destination_invitation(&destination);
}

bool server_replay_has_ended(const Server *server) {
    return server->playback && server->playback_result != PLAYBACK_STEPPED;
}
