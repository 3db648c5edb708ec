#include "client/core/client.h"

#include "client/core/names.h"
#include "client/core/replica.h"

#include <stdlib.h>
#include <string.h>

#define SERVER_SILENCE (3 * SECOND)
#define REDIAL_PAUSE (500 * MILLISECOND)
#define KEEP_ALIVE_PERIOD (50 * MILLISECOND)
#define FIRST_ROUND_TRIP_LIMIT (500 * MILLISECOND)
#define NOTICES_KEPT 512

struct Client {
    ClientDesc desc;
    ClientState state;
    Dialer *dialer;
    Micros now;
    Micros give_up_at; /* While reconnecting. */
    Micros redial_at;  /* NEVER while the dialer is at work. */
    bool is_open, is_welcome;
    Micros opened_at, last_heard, next_keep_alive;
    bool has_request;

    Replica replica;
    Names names;
    Notice *notices[NOTICES_KEPT];
    size_t first_notice, notice_count;
};

static void dial(Client *client) {
    const ClientDesc *desc = &client->desc;
    dialer_dial(client->dialer,
                &(DialDesc){desc->address, desc->key, desc->server, desc->password, CONNECT_PATIENCE},
                client->now);
    client->redial_at = NEVER;
}

Client *client_create(const ClientDesc *desc, Micros now) {
    Client *client = allocate(1, sizeof *client);
    client->desc = *desc;
    client->dialer = dialer_create(desc->transport);
    client->now = now;
    dial(client);
    return client;
}

static void drop_first_notice(Client *client) {
    free(client->notices[client->first_notice]);
    client->first_notice = (client->first_notice + 1) % NOTICES_KEPT;
    client->notice_count--;
}

void client_destroy(Client *client) {
    if (!client) {
        return;
    }
    while (client->notice_count > 0) {
        drop_first_notice(client);
    }
    names_clear(&client->names);
    replica_free(&client->replica);
    dialer_destroy(client->dialer);
    free(client);
}

static void end(Client *client, Farewell farewell) {
    dialer_hang_up(client->dialer, client->now);
    client->is_open = client->is_welcome = false;
    client->redial_at = NEVER;
    client->state.phase = CLIENT_ENDED;
    client->state.farewell = farewell;
}

void client_leave(Client *client, Micros now) {
    client->now = now;
    if (client->state.phase != CLIENT_ENDED) {
        end(client, FAREWELL_LEFT);
    }
}

static bool may_pass(Farewell farewell) {
    return farewell == FAREWELL_SILENCE || farewell == FAREWELL_NO_ANSWER || farewell == FAREWELL_TOO_SLOW ||
           farewell == FAREWELL_SERVER_STOPPING || farewell == FAREWELL_FULL ||
           farewell == FAREWELL_TOO_MANY_FROM_ADDRESS;
}

static void lose_connection(Client *client, Farewell farewell) {
    ClientState *state = &client->state;
    if (state->phase == CLIENT_JOINED) {
        client->give_up_at = client->now + RECONNECT_PATIENCE;
        state->farewell = farewell;
    }
    if (state->phase == CLIENT_CONNECTING || client->desc.hello.role == ROLE_ADMIN || !may_pass(farewell) ||
        client->now >= client->give_up_at) {
        end(client, farewell);
        return;
    }
    client->is_open = client->is_welcome = false;
    client->redial_at = client->now + (farewell == FAREWELL_FULL ? 10 : 1) * REDIAL_PAUSE;
    state->phase = CLIENT_RECONNECTING;
}

static void send_request(Client *client, Request *request) {
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_request(&wire, request);
    size_t size = wire_finish(&wire);
    if (size > 0) {
        dialer_send(client->dialer, CHANNEL_RELIABLE, bytes, size);
    }
}

static void send_inputs(Client *client, InputPacket *packet) {
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_input_packet(&wire, packet, 0);
    dialer_send(client->dialer, CHANNEL_FAST, bytes, wire_finish(&wire));
}

static void join(Client *client) {
    client->state.counts.resumptions += client->state.phase == CLIENT_RECONNECTING;
    client->state.phase = CLIENT_JOINED;
    client->state.farewell = FAREWELL_NONE;
}

static void take_welcome(Client *client, const Welcome *welcome) {
    client->state.welcome = *welcome;
    client->is_welcome = true;
    names_clear(&client->names);
    replica_start(&client->replica, welcome, MIN(client->now - client->opened_at, FIRST_ROUND_TRIP_LIMIT));
    if (client->desc.hello.role == ROLE_ADMIN) {
        join(client);
    }
}

static bool take_notice(Client *client, const uint8_t *bytes, size_t size) {
    Notice notice = {0};
    Wire wire = wire_reader(bytes, size);
    wire_notice(&wire, &notice);
    if (!wire_finish(&wire) || (notice.kind == NOTICE_WELCOME && client->is_welcome)) {
        return false;
    }
    if (notice.kind == NOTICE_WELCOME) {
        take_welcome(client, &notice.welcome);
    } else if (notice.kind == NOTICE_SANCTION) {
        client->state.sanction = notice.sanction;
    } else if (notice.kind == NOTICE_NAMES) {
        names_learn(&client->names, &notice.names);
    } else {
        if (client->notice_count == NOTICES_KEPT) {
            drop_first_notice(client);
        }
        client->notices[(client->first_notice + client->notice_count++) % NOTICES_KEPT] =
            memcpy(allocate(1, sizeof notice), &notice, sizeof notice);
    }
    return true;
}

static bool take_message(Client *client, const DialerEvent *event) {
    client->last_heard = client->now;
    if (event->channel == CHANNEL_RELIABLE) {
        return take_notice(client, event->bytes, event->size);
    }
    /* A snapshot can beat the welcome, which is needed to read it. */
    if (!client->is_welcome) {
        return true;
    }
    bool valid = replica_take_snapshot(&client->replica, event->bytes, event->size, client->now,
                                       &client->state.counts);
    if (client->replica.has_snapshot && client->state.phase != CLIENT_JOINED) {
        join(client);
    }
    return valid;
}

static void take_event(Client *client, const DialerEvent *event) {
    if (event->kind == DIALER_OPENED) {
        client->state.server = client->desc.server = event->server;
        client->is_open = client->has_request = true;
        client->opened_at = client->last_heard = client->now;
        send_request(client, &(Request){.kind = REQUEST_HELLO, .hello = client->desc.hello});
    } else if (event->kind == DIALER_CLOSED) {
        if (event->farewell == FAREWELL_SERVER_KEY_CHANGED) {
            client->state.server = event->server;
        }
        lose_connection(client, event->farewell);
    } else if (!take_message(client, event)) {
        end(client, FAREWELL_BAD_MESSAGE);
    }
}

static bool is_in_world(const Client *client) {
    return client->is_welcome && client->replica.has_snapshot;
}

static void check_silence(Client *client) {
    bool is_joined = client->state.phase == CLIENT_JOINED;
    if (client->is_open && !(is_joined && client->desc.hello.role == ROLE_ADMIN) &&
        client->now - (is_joined ? client->last_heard : client->opened_at) >=
            (is_joined ? SERVER_SILENCE : CONNECT_PATIENCE)) {
        lose_connection(client, FAREWELL_SILENCE);
    }
}

/* Returns whether anything was queued. */
static bool queue_what_is_due(Client *client, Controls controls) {
    InputPacket packet = {0};
    bool is_due = false;
    if (is_in_world(client)) {
        replica_advance(&client->replica, client->now, controls, &client->state.counts);
        is_due = replica_make_packet(&client->replica, client->now, &packet);
    } else if (client->is_open && client->now >= client->next_keep_alive) {
        client->next_keep_alive = client->now + KEEP_ALIVE_PERIOD;
        is_due = true;
    }
    if (is_due) {
        send_inputs(client, &packet);
    }
    Request request = {.kind = REQUEST_NAMES};
    if (is_due && names_take_query(&client->names, client->now, &request.names)) {
        client_request(client, request);
    }
    return is_due;
}

void client_update(Client *client, Micros now, Controls controls) {
    client->now = now;
    if (now >= client->redial_at) {
        dial(client);
    }
    if (client->state.phase == CLIENT_ENDED || client->redial_at != NEVER) {
        return;
    }
    dialer_receive(client->dialer, now);
    for (DialerEvent event; client->state.phase != CLIENT_ENDED && dialer_next(client->dialer, &event);) {
        take_event(client, &event);
    }
    check_silence(client);
    /* In play, acknowledgements wait for the next packet of inputs and share its datagram. */
    if (queue_what_is_due(client, controls) || client->has_request || !is_in_world(client)) {
        dialer_flush(client->dialer, now);
        client->has_request = false;
    }
}

Micros client_deadline(const Client *client) {
    if (client->state.phase == CLIENT_ENDED || client->redial_at != NEVER) {
        return client->redial_at;
    }
    if (!is_in_world(client)) {
        return MIN(dialer_deadline(client->dialer), client->is_open ? client->next_keep_alive : NEVER);
    }
    /* The input clock may be running slow, and waking a little late costs less than waking twice. */
    Moment left = moment_of_tick(client->replica.next_packet) - client->replica.sync.input;
    return client->now + moment_micros(CLAMP(left, 0, moment_of_tick(TICKS_PER_PACKET)) * 17 / 16);
}

const ClientState *client_state(const Client *client) {
    return &client->state;
}

Problem client_explain_farewell(const ClientState *state) {
    Problem problem;
    const Sanction *sanction = &state->sanction;
    if (state->farewell == FAREWELL_BANNED) {
        problem_set(&problem, "You are banned from this server%s%s",
                    sanction->until ? "" : " until an admin lifts the ban", sanction_text(sanction).text);
    } else if (state->farewell == FAREWELL_KICKED) {
        problem_set(&problem, "An admin removed you from the server%s", sanction_text(sanction).text);
    } else {
        problem_set(&problem, "%s", farewell_explanation(state->farewell));
    }
    return problem;
}

LinkQuality client_link_quality(const Client *client) {
    if (!is_in_world(client)) {
        return (LinkQuality){0};
    }
    const Sync *sync = &client->replica.sync;
    Moment newest = sync->local + sync->down.mean;
    Moment limit = moment_of_tick(60 * TICKS_PER_SECOND);
    return (LinkQuality){moment_micros(MIN(sync_round_trip(sync), limit)),
                         moment_micros(MIN(2 * sync->down.deviation, limit)),
                         moment_micros(CLAMP(sync->input - newest, 0, limit)),
                         moment_micros(CLAMP(newest - sync->view, 0, limit)), sync_loss_percent(sync)};
}

void client_request(Client *client, Request request) {
    if (client->state.phase == CLIENT_JOINED) {
        send_request(client, &request);
        client->has_request = true;
    }
}

bool client_next_notice(Client *client, Notice *notice) {
    if (client->notice_count == 0) {
        return false;
    }
    /* An event from far in the future, as after a server went back to its last save, is not waited for. */
    const Notice *first = client->notices[client->first_notice];
    if (first->kind == NOTICE_EVENT && is_in_world(client)) {
        Tick early = first->event.tick + SPARSE_DELAY_TICKS - replica_shown_tick(&client->replica);
        if (early >= 0 && first->event.tick < client->replica.snapshot.head.tick + 5 * TICKS_PER_SECOND) {
            return false;
        }
    }
    *notice = *first;
    drop_first_notice(client);
    return true;
}

const char *client_player_name(Client *client, EntityId id) {
    return names_find(&client->names, id);
}

bool client_view(const Client *client, View *view) {
    if (client->replica.maze) {
        replica_view(&client->replica, view);
    }
    return client->replica.maze != NULL;
}
