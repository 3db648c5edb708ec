#include "client/kit/sim.h"

#include "common/net/udp_transport.h"
#include "common/os/signals.h"

#include <string.h>

#define LAN 0x0a000000U

/* Sockets are not watched, so a handshake and a delay line advance only when their client is updated. */
#define QUICKEST_POLL (4 * MILLISECOND)
#define POLL_PER_CLIENT ((Micros)60)

/* A simulated clock never sleeps, so it has to ask. */
#define ADVANCES_PER_SIGNAL_CHECK 1024

/* 2030-01-01, in seconds since 1970. */
#define DATE_AT_ZERO 1893456000

static Sim *create(uint64_t seed, Micros now) {
    Sim *sim = allocate(1, sizeof *sim);
    sim->now = now;
    sim->seed = seed;
    sim->signals = sim->wakes_for = NO_DESCRIPTOR;
    return sim;
}

Sim *sim_create_local(uint64_t seed) {
    Sim *sim = create(seed, SECOND);
    sim->network = sim_network_create(seed);
    sim->target.addresses = address_list_of((Address){ip_from_v4(LAN + 1), DEFAULT_PORT});
    sim->options = server_default_options();
    sim->options.temporary = true;
    sim->options.seed = seed;
    sim->options.seed_given = true;
    sim->owner = sim_new_key(sim);
    sim->server_key = sim_new_key(sim);
    return sim;
}

Sim *sim_create_remote(const ServerTarget *target, uint64_t seed) {
    Sim *sim = create(seed, clock_now());
    sim->target = *target;
    return sim;
}

void sim_destroy(Sim *sim) {
    sim_close(sim, &(Problem){""});
}

bool sim_close(Sim *sim, Problem *problem) {
    while (sim->clients.count > 0) {
        sim_leave(sim->clients.items[sim->clients.count - 1]);
    }
    bool is_stored = !sim->server || sim_server_stop(sim, problem);
    server_memory_destroy(sim->memory);
    if (sim->network) {
        sim_network_destroy(sim->network);
    }
    if (sim->path_search) {
        path_search_destroy(sim->path_search);
    }
    bot_scratch_destroy(sim->scratch);
    list_free(&sim->clients);
    free(sim);
    return is_stored;
}

bool sim_server_start(Sim *sim, Problem *problem) {
    sim->transport = sim_network_listen(sim->network, sim->target.addresses.addresses[0],
                                        server_transport_capacity(sim->options.max_players));
    sim->server = server_create(&(ServerDesc){.options = &sim->options,
                                              .log = sim->log,
                                              .owner = &sim->owner.public_key,
                                              .transport = sim->transport,
                                              .key = sim->memory ? &sim->server_key : NULL,
                                              .memory = sim->memory,
                                              .date_at_zero = sim->memory ? DATE_AT_ZERO : 0},
                                problem);
    if (!sim->server) {
        transport_destroy(sim->transport);
    }
    sim->next_step = sim->now;
    return sim->server != NULL;
}

bool sim_server_stop(Sim *sim, Problem *problem) {
    bool is_saved = server_stop(sim->server, problem);
    transport_destroy(sim->transport);
    sim->server = NULL;
    return is_saved;
}

KeyPair sim_new_key(Sim *sim) {
    if (!sim_is_local(sim)) {
        return key_pair_generate();
    }
    uint64_t words[KEY_SIZE / sizeof(uint64_t)];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        words[i] = hash_add(hash_add(sim->seed, sim->keys_made), i);
    }
    sim->keys_made++;
    return key_pair_from_secret((const uint8_t *)words);
}

SimClient *sim_open(Sim *sim, const SimClientDesc *desc, Problem *problem) {
    uint32_t number = sim->clients_made++;
    Password *password = desc->password ? password_create(desc->password) : NULL;
    ClientDesc core = {.destination = &sim->target.destination,
                       .addresses = &sim->target.addresses,
                       .key = desc->key ? *desc->key : sim_new_key(sim),
                       .server = desc->server.text[0] ? desc->server : sim->target.destination.server,
                       .password = password ? password : sim->target.password,
                       .hello = client_hello(desc->role, desc->name, desc->party),
                       .impairment = desc->link,
                       .seed = hash_add(sim->seed, number),
                       .awaits_consent = desc->awaits_consent};
    core.hello.joins_anyway = desc->joins_anyway;
    core.hello.colour_wish = desc->colour_wish;
    if (sim_is_local(sim)) {
        core.transport = sim_network_client(sim->network, desc->ip ? desc->ip : LAN + 2 + number, desc->link);
    }
    Client *opened = client_open(&core, sim->now, problem);
    if (!opened) {
        password_destroy(password);
        return NULL;
    }
    SimClient *client = allocate(1, sizeof *client);
    *client = (SimClient){.next_update = sim->now,
                          .sim = sim,
                          .desc = *desc,
                          .key = core.key,
                          .transport = client_transport(opened),
                          .password = password,
                          .client = opened};
    list_add(&sim->clients, client);
    return client;
}

void sim_leave(SimClient *client) {
    sim_take_brain(client);
    client_close(client->client, client->sim->now);
    password_destroy(client->password);
    for (size_t kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        free(client->newest[kind]);
    }
    free(client->view);
    list_remove(&client->sim->clients, client);
    free(client);
}

static void hear(void *owner, const ServerMessage *message) {
    SimClient *client = owner;
    ServerMessage **newest = &client->newest[message->kind];
    *newest = *newest ? *newest : allocate(1, sizeof *message);
    **newest = *message;
    client->message_count++;
    client->receipts_due -= message->kind == MESSAGE_RECEIPT && client->receipts_due > 0;
    if (message->kind == MESSAGE_EVENT) {
        client->events[message->event.kind]++;
    }
    if (client->desc.on_message) {
        client->desc.on_message(client, message);
    }
}

SimClient *sim_give_brain(SimClient *client, BotBehaviour behaviour, uint64_t seed) {
    Sim *sim = client->sim;
    sim_take_brain(client);
    sim->scratch = sim->scratch ? sim->scratch : bot_scratch_create();
    client->bot = bot_create(&(BotDesc){.client = client->client,
                                        .scratch = sim->scratch,
                                        .behaviour = behaviour,
                                        .calling = client->desc.calling,
                                        .seed = seed,
                                        .on_message = hear,
                                        .owner = client});
    return client;
}

void sim_take_brain(SimClient *client) {
    bot_destroy(client->bot);
    client->bot = NULL;
}

static Micros next_update(const SimClient *client, Micros now) {
    const Sim *sim = client->sim;
    const SimClientDesc *desc = &client->desc;
    ClientPhase phase = sim_state(client)->phase;
    bool follows_packets = (desc->driver || client->bot) && !desc->frame;
    Micros frame_end = now + (desc->frame ? desc->frame : SIM_FRAME);
    Micros due = follows_packets ? MAX(client_deadline(client->client), now + MILLISECOND) : frame_end;
    if (sim_is_local(sim)) {
        /* No datagram can wake a client here, so one that is still connecting is looked in on each frame. */
        return phase == CLIENT_JOINED ? due : frame_end;
    }
    bool is_delayed = desc->link.lag_ms > 0 || desc->link.jitter_ms > 0;
    Micros poll = MAX(QUICKEST_POLL, (Micros)sim->clients.count * POLL_PER_CLIENT);
    if (phase == CLIENT_CONNECTING) {
        return MIN(due, now + QUICKEST_POLL);
    }
    return phase == CLIENT_RECONNECTING || (phase == CLIENT_JOINED && is_delayed) ? MIN(due, now + poll)
                                                                                  : due;
}

void sim_update(SimClient *client) {
    Sim *sim = client->sim;
    /* With thousands of clients, the real clock moves on while they are served. */
    Micros now = sim->now = sim_is_local(sim) ? sim->now : clock_now();
    if (client->desc.driver) {
        client->desc.driver(client, now);
    } else if (client->bot) {
        bot_update(client->bot, now);
    } else {
        client_update(client->client, now, client->controls);
    }
    client->is_view_fresh = false;
    for (ServerMessage message; client_next_message(client->client, &message);) {
        hear(client, &message);
    }
    if (!sim_is_local(sim) && !sim->target.destination.server.text[0] && sim_is_joined(client)) {
        sim->target.destination.server = sim_state(client)->server;
    }
    if (!sim_is_joined(client)) {
        client->receipts_due = 0;
    }
    if (client->desc.after_update) {
        client->desc.after_update(client, now);
    }
    client->next_update = next_update(client, now);
}

static void wait_until(Sim *sim, Micros deadline) {
    const Descriptor watched[] = {sim->signals, sim->wakes_for};
    unsigned ready = descriptor_wait(watched, COUNT_OF(watched), deadline);
    sim->has_signal |= (ready & 1U) != 0;
    sim->is_stopped |= sim->has_signal;
    sim->has_input = (ready & 2U) != 0;
}

static void step_server(Sim *sim) {
    Micros next = sim->step_server ? sim->step_server(sim) : server_step(sim->server, sim->now);
    sim->next_step = next == NEVER ? sim->now + MILLISECOND : next;
}

static bool may_wait_for_disk(const Sim *sim) {
    for (size_t i = 0; i < sim->clients.count; i++) {
        const SimClient *client = sim->clients.items[i];
        if (sim_state(client)->phase != CLIENT_ENDED &&
            (!sim_is_joined(client) || client->desc.role == ROLE_ADMIN)) {
            return true;
        }
    }
    return false;
}

void sim_advance(Sim *sim, Micros until) {
    Micros next = sim->server ? sim->next_step : NEVER;
    for (size_t i = 0; i < sim->clients.count; i++) {
        const SimClient *client = sim->clients.items[i];
        next = client->is_stalled ? next : MIN(next, client->next_update);
    }
    next = MIN(until, MAX(next, sim->advanced_at + sim->shortest_step));
    if (!sim_is_local(sim)) {
        wait_until(sim, next);
        next = clock_now();
    } else if (sim->minds_disk && may_wait_for_disk(sim)) {
        wait_until(sim, clock_now() + next - sim->now);
    } else if (sim->signals != NO_DESCRIPTOR && ++sim->advances % ADVANCES_PER_SIGNAL_CHECK == 0) {
        wait_until(sim, 0);
    }
    sim->now = sim->advanced_at = MAX(sim->now, next);
    if (sim->server && sim->now >= sim->next_step) {
        step_server(sim);
    }
    for (size_t i = 0; i < sim->clients.count; i++) {
        SimClient *client = sim->clients.items[i];
        if (!client->is_stalled && sim->advanced_at >= client->next_update) {
            sim_update(client);
        }
    }
}

void sim_run_ms(Sim *sim, int64_t milliseconds) {
    SIM_RUN_UNTIL(sim, false, milliseconds);
}

static void impair(SimClient *client, Impairment link) {
    (sim_is_local(client->sim) ? sim_network_impair : udp_transport_impair)(client->transport, link);
}

void sim_set_link(SimClient *client, Impairment link) {
    client->desc.link = link;
    impair(client, link);
}

void sim_cut_link(SimClient *client) {
    Impairment cut = client->desc.link;
    cut.loss_percent = 100;
    impair(client, cut);
}

void sim_restore_link(SimClient *client) {
    impair(client, client->desc.link);
}

const View *sim_view(SimClient *client) {
    client->view = client->view ? client->view : allocate(1, sizeof(View));
    client_view(client->client, client->view);
    client->is_view_fresh = true;
    return client->view;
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
