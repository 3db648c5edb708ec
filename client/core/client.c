#include "client/core/client.h"

#include "client/core/client_world.h"
#include "client/core/dialer.h"
#include "client/core/name_cache.h"
#include "common/net/udp_transport.h"

#include <sodium.h>
#include <stdlib.h>

#define SILENCE_TIMEOUT (3 * SECOND)
#define REDIAL_PAUSE (500 * MILLISECOND)
#define LOOK_UP_POLL (10 * MILLISECOND)
#define KEEP_ALIVE_PERIOD (50 * MILLISECOND)
#define FIRST_ROUND_TRIP_LIMIT (500 * MILLISECOND)
#define CONSENT_PAUSE (2 * SECOND)
#define ROSTER_PERIOD (500 * MILLISECOND)
#define MESSAGES_KEPT 512

struct Client {
    ClientDesc desc;
    ClientState state;
    Connection *connection;
    Dialer dialer;
    InvitationSecret secret;
    Micros now;
    Micros paused_for; /* In all. The world's clocks leave that time out. */
    Micros give_up_at; /* While reconnecting, or awaiting consent. */
    Micros redial_at;  /* NEVER while a connection is open or being made. */
    bool is_open, is_welcome;
    Micros opened_at, last_heard, next_keep_alive, next_roster;
    uint16_t roster_row;
    bool has_request;

    ClientWorld world;
    NameCache names;
    ServerMessage *messages[MESSAGES_KEPT];
    size_t first_message, message_count;
};

static Micros world_time(const Client *client) {
    return client->now - client->paused_for;
}

static void dial(Client *client) {
    const ClientDesc *desc = &client->desc;
    connection_dial(client->connection,
                    &(ConnectionDesc){desc->address, desc->key, desc->server, desc->password, CONNECT_TIMEOUT,
                                      client->dialer.addresses, client->secret},
                    client->now);
    client->redial_at = NEVER;
}

Hello client_hello(Role role, const char *name, const char *party) {
    Hello hello = {.role = role};
    text_copy(hello.name, sizeof hello.name, name ? name : "");
    text_copy(hello.party, sizeof hello.party, party ? party : "");
    return hello;
}

Client *client_open(const ClientDesc *desc, Micros now, Problem *problem) {
    ClientDesc own = *desc;
    own.transport =
        desc->transport ? desc->transport : udp_transport_client(desc->impairment, desc->seed, problem);
    if (!own.transport) {
        return NULL;
    }
    own.key = sodium_is_zero(desc->key.secret, KEY_SIZE) ? key_pair_generate() : desc->key;
    Client *client = allocate(1, sizeof *client);
    client->desc = own;
    AddressList only = address_list_of(desc->address);
    client->dialer = dialer_create(desc->destination ? desc->addresses : &only, desc->destination);
    client->secret = desc->destination ? desc->destination->secret : (InvitationSecret){""};
    client->state.is_invited = client->secret.text[0] != '\0';
    client->connection = connection_create(own.transport);
    client->now = now;
    client->give_up_at = now + RECONNECT_TIMEOUT;
    dial(client);
    return client;
}

Transport *client_transport(const Client *client) {
    return client->desc.transport;
}

static void drop_first_message(Client *client) {
    free(client->messages[client->first_message]);
    client->first_message = (client->first_message + 1) % MESSAGES_KEPT;
    client->message_count--;
}

void client_destroy(Client *client) {
    if (!client) {
        return;
    }
    while (client->message_count > 0) {
        drop_first_message(client);
    }
    name_cache_clear(&client->names);
    client_world_free(&client->world);
    dialer_destroy(&client->dialer);
    connection_destroy(client->connection);
    transport_destroy(client->desc.transport);
    free(client);
}

static void end(Client *client, DisconnectReason reason) {
    connection_hang_up(client->connection, client->now);
    client->is_open = client->is_welcome = false;
    client->redial_at = NEVER;
    client->state.phase = CLIENT_ENDED;
    client->state.disconnect_reason = reason;
}

void client_leave(Client *client, Micros now) {
    client->now = now;
    if (client->state.phase != CLIENT_ENDED) {
        end(client, DISCONNECT_LEFT);
    }
}

void client_close(Client *client, Micros now) {
    if (client) {
        client_leave(client, now);
        client_destroy(client);
    }
}

static bool is_temporary(DisconnectReason reason) {
    return reason == DISCONNECT_SILENCE || reason == DISCONNECT_NO_ANSWER || reason == DISCONNECT_TOO_SLOW ||
           reason == DISCONNECT_SERVER_STOPPING || reason == DISCONNECT_FULL ||
           reason == DISCONNECT_TOO_MANY_FROM_ADDRESS || reason == DISCONNECT_RELAY_FULL;
}

static void lose_connection(Client *client, DisconnectReason reason) {
    ClientState *state = &client->state;
    if (state->phase == CLIENT_JOINED) {
        client->give_up_at = client->now + RECONNECT_TIMEOUT;
        state->disconnect_reason = reason;
    }
    if (state->phase == CLIENT_CONNECTING && reason == DISCONNECT_PARTY_LOCKED &&
        client->desc.awaits_consent && client->now < client->give_up_at) {
        client->is_open = false;
        client->redial_at = client->now + CONSENT_PAUSE;
        state->disconnect_reason = reason;
        return;
    }
    if (state->phase == CLIENT_CONNECTING || client->desc.hello.role == ROLE_ADMIN || !is_temporary(reason) ||
        client->now >= client->give_up_at) {
        end(client, reason);
        return;
    }
    client->is_open = client->is_welcome = false;
    client->redial_at = client->now + (reason == DISCONNECT_FULL ? 10 : 1) * REDIAL_PAUSE;
    state->phase = CLIENT_RECONNECTING;
}

static void send_request(Client *client, Request *request) {
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_request(&wire, request);
    size_t size = wire_finish(&wire);
    if (size > 0) {
        connection_send(client->connection, CHANNEL_RELIABLE, bytes, size);
    }
}

static void send_inputs(Client *client, InputPacket *packet) {
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_input_packet(&wire, packet, 0);
    connection_send(client->connection, CHANNEL_FAST, bytes, wire_finish(&wire));
}

static void join(Client *client) {
    client->state.counts.resumptions += client->state.phase == CLIENT_RECONNECTING;
    client->state.phase = CLIENT_JOINED;
    client->state.disconnect_reason = DISCONNECT_NONE;
}

static void take_welcome(Client *client, const Welcome *welcome) {
    client->state.welcome = *welcome;
    client->state.roster = (Roster){0};
    client->state.pause = (Pause){0};
    client->next_roster = 0;
    client->is_welcome = true;
    name_cache_clear(&client->names);
    client_world_start(&client->world, welcome, MIN(client->now - client->opened_at, FIRST_ROUND_TRIP_LIMIT));
    if (client->desc.hello.role == ROLE_ADMIN) {
        join(client);
    }
}

static bool take_message(Client *client, const uint8_t *bytes, size_t size) {
    ServerMessage message = {0};
    Wire wire = wire_reader(bytes, size);
    wire_server_message(&wire, &message);
    if (!wire_finish(&wire) || (message.kind == MESSAGE_WELCOME && client->is_welcome)) {
        return false;
    }
    if (message.kind == MESSAGE_WELCOME) {
        take_welcome(client, &message.welcome);
    } else if (message.kind == MESSAGE_SANCTION) {
        client->state.sanction = message.sanction;
    } else if (message.kind == MESSAGE_ROSTER) {
        client->state.roster = message.roster;
    } else if (message.kind == MESSAGE_PAUSE) {
        client->state.pause = message.pause;
    } else if (message.kind == MESSAGE_NAMES) {
        name_cache_learn(&client->names, &message.names);
    } else {
        if (client->message_count == MESSAGES_KEPT) {
            drop_first_message(client);
        }
        client->messages[(client->first_message + client->message_count++) % MESSAGES_KEPT] =
            duplicate(&message, sizeof message);
    }
    return true;
}

static bool take_received(Client *client, const ConnectionEvent *event) {
    client->last_heard = client->now;
    if (event->channel == CHANNEL_RELIABLE) {
        return take_message(client, event->bytes, event->size);
    }
    /* A snapshot can beat the welcome, which is needed to read it. */
    if (!client->is_welcome) {
        return true;
    }
    bool valid = client_world_take_snapshot(&client->world, event->bytes, event->size, world_time(client),
                                            &client->state.counts);
    /* A snapshot can beat the word that a pause is over, too. */
    client->state.pause.is_on &= client->world.sync.newest_snapshot <= client->state.pause.tick;
    if (client->world.has_snapshot && client->state.phase != CLIENT_JOINED) {
        join(client);
    }
    return valid;
}

static void take_event(Client *client, const ConnectionEvent *event) {
    if (event->kind == CONNECTION_OPENED) {
        client->state.server = client->desc.server = event->server;
        const AddressList *addresses = &client->dialer.addresses;
        size_t place = address_list_find(addresses, event->address);
        client->state.way = place < addresses->count ? addresses->ways[place] : 0;
        client->is_open = client->has_request = true;
        client->opened_at = client->last_heard = client->now;
        send_request(client, &(Request){.kind = REQUEST_HELLO, .hello = client->desc.hello});
    } else if (event->kind == CONNECTION_CLOSED) {
        if (event->disconnect_reason == DISCONNECT_SERVER_KEY_CHANGED) {
            client->state.server = event->server;
        }
        lose_connection(client, event->disconnect_reason);
    } else if (!take_received(client, event)) {
        end(client, DISCONNECT_BAD_MESSAGE);
    }
}

static bool is_in_world(const Client *client) {
    return client->is_welcome && client->world.has_snapshot;
}

static bool is_moving(const Client *client) {
    return is_in_world(client) && !client->state.pause.is_on;
}

static void check_silence(Client *client) {
    bool is_joined = client->state.phase == CLIENT_JOINED;
    if (client->is_open && !(is_joined && client->desc.hello.role == ROLE_ADMIN) &&
        client->now - (is_joined ? client->last_heard : client->opened_at) >=
            (is_joined ? SILENCE_TIMEOUT : CONNECT_TIMEOUT)) {
        lose_connection(client, DISCONNECT_SILENCE);
    }
}

/* Returns whether anything was queued. */
static bool queue_what_is_due(Client *client, Controls controls) {
    InputPacket packet = {0};
    bool is_due = false;
    if (is_moving(client)) {
        client_world_advance(&client->world, world_time(client), controls, &client->state.counts);
        is_due = client_world_make_packet(&client->world, world_time(client), &packet);
    } else if (client->is_open && client->now >= client->next_keep_alive) {
        client->next_keep_alive = client->now + KEEP_ALIVE_PERIOD;
        is_due = true;
    }
    if (is_due) {
        send_inputs(client, &packet);
    }
    Request request = {.kind = REQUEST_NAMES};
    if (is_due && name_cache_take_query(&client->names, client->now, &request.names)) {
        client_request(client, request);
    }
    return is_due;
}

void client_update(Client *client, Micros now, Controls controls) {
    client->paused_for += client->state.pause.is_on ? now - client->now : 0;
    client->now = now;
    if (now >= client->redial_at && dialer_refresh(&client->dialer, now)) {
        dial(client);
    } else if (now >= client->redial_at) {
        client->redial_at = now + LOOK_UP_POLL;
    }
    if (client->state.phase == CLIENT_ENDED || client->redial_at != NEVER) {
        return;
    }
    connection_receive(client->connection, now);
    for (ConnectionEvent event;
         client->state.phase != CLIENT_ENDED && connection_next(client->connection, &event);) {
        take_event(client, &event);
    }
    check_silence(client);
    /* In play, acknowledgements wait for the next packet of inputs and share its datagram. */
    if (queue_what_is_due(client, controls) || client->has_request || !is_moving(client)) {
        connection_flush(client->connection, now);
        client->has_request = false;
    }
}

Micros client_deadline(const Client *client) {
    if (client->state.phase == CLIENT_ENDED || client->redial_at != NEVER) {
        return client->redial_at;
    }
    if (!is_moving(client)) {
        return MIN(connection_deadline(client->connection),
                   client->is_open ? client->next_keep_alive : NEVER);
    }
    /* The input clock may be running slow, and waking a little late costs less than waking twice. */
    FractionalTick left = fractional_tick(client->world.next_packet) - client->world.sync.input;
    return client->now + fractional_to_micros(CLAMP(left, 0, fractional_tick(TICKS_PER_PACKET)) * 17 / 16);
}

const ClientState *client_state(const Client *client) {
    return &client->state;
}

Problem client_explain_disconnect_reason(const ClientState *state) {
    Problem problem;
    const SanctionTerms *sanction = &state->sanction;
    if (state->disconnect_reason == DISCONNECT_BANNED) {
        problem_set(&problem, "You are banned from this server%s%s",
                    sanction->until ? "" : " until an admin lifts the ban", sanction_text(sanction).text);
    } else if (state->disconnect_reason == DISCONNECT_KICKED) {
        problem_set(&problem, "An admin removed you from the server%s", sanction_text(sanction).text);
    } else if (state->disconnect_reason == DISCONNECT_NOT_ALLOWED && sanction->reason[0]) {
        problem_set(&problem, "%s Your key is %s.", disconnect_reason_explanation(DISCONNECT_NOT_ALLOWED),
                    sanction->reason);
    } else if (state->disconnect_reason == DISCONNECT_PRIVATE && state->is_invited) {
        problem_set(&problem, "Your invitation is no longer valid. Ask the host for the new one.");
    } else if (state->disconnect_reason == DISCONNECT_PASSWORD_NEEDED && state->is_invited) {
        problem_set(&problem,
                    "Your invitation is no longer valid. Ask the host for the new one, or for the password.");
    } else {
        problem_set(&problem, "%s", disconnect_reason_explanation(state->disconnect_reason));
    }
    return problem;
}

LinkQuality client_link_quality(const Client *client) {
    if (!is_in_world(client)) {
        return (LinkQuality){0};
    }
    const ClockSync *sync = &client->world.sync;
    FractionalTick newest = sync->local + sync->down.mean;
    FractionalTick limit = fractional_tick(60 * TICKS_PER_SECOND);
    return (LinkQuality){fractional_to_micros(MIN(sync_round_trip(sync), limit)),
                         fractional_to_micros(MIN(2 * sync->down.deviation, limit)),
                         fractional_to_micros(CLAMP(sync->input - newest, 0, limit)),
                         fractional_to_micros(CLAMP(newest - sync->view, 0, limit)), sync_loss_percent(sync)};
}

void client_request(Client *client, Request request) {
    if (client->state.phase == CLIENT_JOINED) {
        send_request(client, &request);
        client->has_request = true;
    }
}

void client_ask_roster(Client *client, uint16_t first_row) {
    if (client->state.phase == CLIENT_JOINED &&
        (client->now >= client->next_roster || first_row != client->roster_row)) {
        client->next_roster = client->now + ROSTER_PERIOD;
        client->roster_row = first_row;
        client_request(client, (Request){.kind = REQUEST_PARTY, .party = {PARTY_LIST, first_row, ""}});
    }
}

bool client_next_message(Client *client, ServerMessage *message) {
    if (client->message_count == 0) {
        return false;
    }
    /* An event from far in the future, as after a server went back to its last save, is not waited for. */
    const ServerMessage *first = client->messages[client->first_message];
    if (first->kind == MESSAGE_EVENT && is_moving(client)) {
        Tick early = first->event.tick + SPARSE_DELAY_TICKS - client_world_shown_tick(&client->world);
        if (early >= 0 && first->event.tick < client->world.snapshot.head.tick + 5 * TICKS_PER_SECOND) {
            return false;
        }
    }
    *message = *first;
    drop_first_message(client);
    return true;
}

const char *client_player_name(Client *client, EntityId id) {
    return name_cache_find(&client->names, id);
}

bool client_view(const Client *client, View *view) {
    if (client->world.maze) {
        client_world_view(&client->world, view);
    }
    return client->world.maze != NULL;
}
