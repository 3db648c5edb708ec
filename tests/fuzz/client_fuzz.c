/* Decrypted messages from a server that lies, through the client's core to the sound and the picture. The
 * connection is replaced, so that they need no encryption. */
#include "client/sound/sound.h"
#include "common/net/transport_driver.h"
#include "common/render/renderer.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <math.h>

#define FRAMES_DRAWN 3
#define SOUND_FRAMES 64

struct Connection {
    bool is_dialing, is_open, has_event;
    ConnectionEvent event;
};

static Connection bare;

Connection *connection_create(Transport *transport) {
    (void)transport;
    bare = (Connection){0};
    return &bare;
}

void connection_destroy(Connection *connection) {
    (void)connection;
}

void connection_dial(Connection *connection, const ConnectionDesc *desc, Micros now) {
    (void)desc;
    (void)now;
    *connection = (Connection){.is_dialing = true};
}

void connection_receive(Connection *connection, Micros now) {
    (void)connection;
    (void)now;
}

bool connection_next(Connection *connection, ConnectionEvent *event) {
    if (connection->is_dialing) {
        *connection = (Connection){.is_open = true};
        *event = (ConnectionEvent){.kind = CONNECTION_OPENED};
        return true;
    }
    bool found = connection->is_open && connection->has_event;
    *event = connection->event;
    connection->has_event = false;
    connection->is_open &= !found || event->kind != CONNECTION_CLOSED;
    return found;
}

void connection_send(Connection *connection, Channel channel, const uint8_t *bytes, size_t size) {
    (void)connection;
    (void)channel;
    assert(bytes && size <= MESSAGE_LIMIT);
}

void connection_flush(Connection *connection, Micros now) {
    (void)connection;
    (void)now;
}

void connection_hang_up(Connection *connection, Micros now) {
    (void)now;
    *connection = (Connection){0};
}

Micros connection_deadline(const Connection *connection) {
    (void)connection;
    return NEVER;
}

static void destroy_nothing(Transport *transport) {
    (void)transport;
}

static const TransportDriver unused_driver = {.destroy = destroy_nothing};

/* These are slow to make, so they serve every input. */
static Sound *sound;
static Renderer *renderer;
static Frame frame;

static void present(Client *client, bool draws) {
    static View view;
    static Scene scene;
    for (ServerMessage message; client_next_message(client, &message);) {
        if (message.kind == MESSAGE_EVENT) {
            sound_event(sound, &message.event);
        } else if (message.kind == MESSAGE_CHAT) {
            assert(text_is_plain_line(message.chat.name) && text_is_plain_line(message.chat.text));
        }
    }
    client_link_quality(client);
    client_deadline(client);
    if (!client_view(client, &view)) {
        return;
    }
    for (size_t i = 0; i < view.thing_count; i++) {
        assert(text_is_plain_line(client_player_name(client, view.things[i].id)));
    }
    sound_update(sound, &view);
    view_to_scene(&view, &scene);
    if (draws) {
        renderer_draw(renderer, &scene, frame);
        float samples[2 * SOUND_FRAMES];
        sound_fill(sound, samples, SOUND_FRAMES);
        for (size_t i = 0; i < COUNT_OF(samples); i++) {
            assert(fabsf(samples[i]) <= 1);
        }
    }
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    if (!sound) {
        sound = sound_create();
        renderer = renderer_create(&(RendererDesc){0});
        frame = frame_create(32, 18);
    }
    Micros now = SECOND;
    ClientDesc desc = {transport_create(sizeof(Transport), &unused_driver, 0), .key.secret = {1}};
    Client *client = client_open(&desc, now, &(Problem){""});
    client_update(client, now, (Controls){0});
    int frames_left = FRAMES_DRAWN;
    for (Piece piece = {.rest = bytes, .left = size}; piece_next(&piece, MESSAGE_LIMIT);) {
        bare.has_event = true;
        bare.event =
            (ConnectionEvent){.kind = piece.order & ORDER_HANG_UP ? CONNECTION_CLOSED : CONNECTION_MESSAGE,
                              .channel = piece.order & ORDER_FAST ? CHANNEL_FAST : CHANNEL_RELIABLE,
                              .bytes = piece.bytes,
                              .size = piece.size,
                              .disconnect_reason = DISCONNECT_SILENCE};
        Controls controls = {
            .turn = 700, .forward = piece.order & 1 ? INPUT_STRIDE : 0, .fire = piece.order & 2};
        client_update(client, now, controls);
        now += order_ticks(piece.order) * SECOND / TICKS_PER_SECOND;
        client_update(client, now, controls);
        present(client, piece.order & ORDER_DRAW && frames_left-- > 0);
    }
    present(client, true);
    sound_update(sound, NULL);
    client_destroy(client);
    return 0;
}
