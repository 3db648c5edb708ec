#include "tests/sim/sim.h"

#include <stdio.h>
#include <stdlib.h>

#define LAN 0x0a000000U
#define FRAME (SECOND / 60)

#define SERVER_AT ((Address){ip_from_v4(LAN + 1), DEFAULT_PORT})

Sim *sim_prepare(uint64_t seed) {
    Sim *sim = allocate(1, sizeof *sim);
    sim->now = SECOND;
    sim->options = server_default_options();
    sim->options.temporary = true;
    sim->options.seed = seed;
    sim->options.seed_given = true;
    sim->owner = key_pair_generate();
    sim->network = sim_network_create(seed);
    return sim;
}

Sim *sim_create(uint64_t seed) {
    Sim *sim = sim_prepare(seed);
    sim_start_server(sim);
    return sim;
}

void sim_destroy(Sim *sim) {
    while (sim->clients.count > 0) {
        sim_leave(sim->clients.items[sim->clients.count - 1]);
    }
    if (sim->server) {
        sim_stop_server(sim);
    }
    if (sim->scratch) {
        bot_scratch_destroy(sim->scratch);
    }
    list_free(&sim->clients);
    sim_network_destroy(sim->network);
    free(sim);
}

void sim_start_server(Sim *sim) {
    Problem problem;
    sim->transport =
        sim_network_listen(sim->network, SERVER_AT, server_transport_capacity(sim->options.max_players));
    sim->server = server_create(&(ServerDesc){.options = &sim->options,
                                              .log = sim->log,
                                              .owner = &sim->owner.public_key,
                                              .transport = sim->transport},
                                &problem);
    if (!sim->server) {
        fprintf(stderr, "the simulated server cannot start: %s\n", problem.text);
        exit(EXIT_FAILURE);
    }
    sim->next_step = sim->now;
}

void sim_stop_server(Sim *sim) {
    server_destroy(sim->server);
    transport_destroy(sim->transport);
    sim->server = NULL;
}

SimClient *sim_connect(Sim *sim, const SimClientDesc *desc) {
    SimClient *client = allocate(1, sizeof *client);
    client->sim = sim;
    client->desc = *desc;
    client->key = desc->key ? *desc->key : key_pair_generate();
    client->transport =
        sim_network_client(sim->network, desc->ip ? desc->ip : LAN + 2 + sim->addresses++, desc->link);
    client->password = desc->password ? password_create(desc->password) : NULL;
    ClientDesc core = {client->transport, SERVER_AT,        client->key,
                       desc->server,      client->password, .hello = {.role = desc->role}};
    text_copy(core.hello.name, NAME_SIZE, desc->name ? desc->name : "");
    text_copy(core.hello.party, NAME_SIZE, desc->party ? desc->party : "");
    client->client = client_create(&core, sim->now);
    client->next_update = sim->now;
    list_add(&sim->clients, client);
    return client;
}

SimClient *sim_join(Sim *sim, const SimClientDesc *desc) {
    SimClient *client = sim_connect(sim, desc);
    SIM_RUN_UNTIL(sim, sim_state(client)->phase != CLIENT_CONNECTING, 30000);
    return client;
}

static void drive_bot(SimClient *client, Micros now) {
    bot_update(client->bot, now);
}

SimClient *sim_give_brain(SimClient *client, BotBehaviour behaviour, uint64_t seed) {
    Sim *sim = client->sim;
    sim->scratch = sim->scratch ? sim->scratch : bot_scratch_create();
    client->bot = bot_create(&(BotDesc){client->client, sim->scratch, behaviour, .seed = seed});
    client->desc.driver = drive_bot;
    return client;
}

void sim_leave(SimClient *client) {
    if (client->bot) {
        bot_destroy(client->bot);
    }
    client_leave(client->client, client->sim->now);
    client_destroy(client->client);
    if (client->password) {
        password_destroy(client->password);
    }
    transport_destroy(client->transport);
    list_remove(&client->sim->clients, client);
    free(client);
}

static void update(SimClient *client, Micros now) {
    if (client->desc.driver) {
        client->desc.driver(client, now);
    } else {
        client_update(client->client, now, client->controls);
    }
    for (ServerMessage *message; client_next_message(
             client->client, message = &client->messages[client->message_count % SIM_MESSAGES_KEPT]);) {
        client->message_count++;
        if (message->kind == MESSAGE_EVENT) {
            client->events[message->event.kind]++;
        }
    }
    /* No datagram can wake a client here, so one that is still connecting is looked in on each frame. */
    bool follows_packets =
        client->desc.driver && !client->desc.frame && sim_state(client)->phase == CLIENT_JOINED;
    client->next_update = follows_packets ? MAX(client_deadline(client->client), now + MILLISECOND)
                                          : now + (client->desc.frame ? client->desc.frame : FRAME);
}

static void step_server(Sim *sim) {
    Tick before = game_tick(sim_game(sim));
    Micros next = server_step(sim->server, sim->now);
    sim->next_step = next == NEVER ? sim->now + MILLISECOND : next;
    if (sim->after_tick && server_is_attended(sim->server)) {
        /* A small server would otherwise run two ticks at once. */
        sim->next_step = MIN(sim->next_step, sim->now + FRAME / 2);
    }
    if (sim->after_tick && game_tick(sim_game(sim)) != before) {
        sim->after_tick(sim);
    }
}

void sim_advance(Sim *sim, Micros until) {
    Micros next = sim->server ? MIN(until, sim->next_step) : until;
    for (size_t i = 0; i < sim->clients.count; i++) {
        const SimClient *client = sim->clients.items[i];
        next = client->is_stalled ? next : MIN(next, client->next_update);
    }
    sim->now = MAX(sim->now, next);
    if (sim->server && sim->now >= sim->next_step) {
        step_server(sim);
    }
    for (size_t i = 0; i < sim->clients.count; i++) {
        SimClient *client = sim->clients.items[i];
        if (!client->is_stalled && sim->now >= client->next_update) {
            update(client, sim->now);
        }
    }
}

void sim_run_ms(Sim *sim, int64_t milliseconds) {
    SIM_RUN_UNTIL(sim, false, milliseconds);
}

void sim_cut_link(SimClient *client) {
    Impairment cut = client->desc.link;
    cut.loss_percent = 100;
    sim_network_impair(client->transport, cut);
}

void sim_restore_link(SimClient *client) {
    sim_network_impair(client->transport, client->desc.link);
}

const View *sim_view(SimClient *client) {
    client_view(client->client, &client->view);
    return &client->view;
}

const ViewEntity *sim_seen(SimClient *client, EntityId id) {
    const View *view = sim_view(client);
    for (size_t i = 0; i < view->thing_count; i++) {
        if (view->things[i].id == id) {
            return &view->things[i];
        }
    }
    return NULL;
}

const ServerMessage *sim_message(const SimClient *client, ServerMessageKind kind) {
    for (size_t back = 1; back <= MIN(client->message_count, SIM_MESSAGES_KEPT); back++) {
        const ServerMessage *message = &client->messages[(client->message_count - back) % SIM_MESSAGES_KEPT];
        if (message->kind == kind) {
            return message;
        }
    }
    return NULL;
}

Player *sim_player(const SimClient *client) {
    const Sim *sim = client->sim;
    for (size_t i = 0; sim->server && i < sim->server->clients.count; i++) {
        const RemoteClient *connection = sim->server->clients.items[i];
        if (connection->player && public_key_equal(&connection->key, &client->key.public_key)) {
            return connection->player;
        }
    }
    return NULL;
}
