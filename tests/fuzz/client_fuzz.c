/* Decrypted messages from a server that lies, through the client's core to the sound and the picture. The
 * dialer is replaced, so that they need no encryption. */
#include "client/sound/sound.h"
#include "common/render/renderer.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <math.h>

#define FRAMES_DRAWN 3
#define SOUND_FRAMES 64

struct Dialer {
    bool is_dialing, is_open, has_event;
    DialerEvent event;
};

static Dialer bare;

Dialer *dialer_create(Transport *transport) {
    (void)transport;
    bare = (Dialer){0};
    return &bare;
}

void dialer_destroy(Dialer *dialer) {
    (void)dialer;
}

void dialer_dial(Dialer *dialer, const DialDesc *desc, Micros now) {
    (void)desc;
    (void)now;
    *dialer = (Dialer){.is_dialing = true};
}

void dialer_receive(Dialer *dialer, Micros now) {
    (void)dialer;
    (void)now;
}

bool dialer_next(Dialer *dialer, DialerEvent *event) {
    if (dialer->is_dialing) {
        *dialer = (Dialer){.is_open = true};
        *event = (DialerEvent){.kind = DIALER_OPENED};
        return true;
    }
    bool found = dialer->is_open && dialer->has_event;
    *event = dialer->event;
    dialer->has_event = false;
    dialer->is_open &= !found || event->kind != DIALER_CLOSED;
    return found;
}

void dialer_send(Dialer *dialer, Channel channel, const uint8_t *bytes, size_t size) {
    (void)dialer;
    (void)channel;
    assert(bytes && size <= MESSAGE_LIMIT);
}

void dialer_flush(Dialer *dialer, Micros now) {
    (void)dialer;
    (void)now;
}

void dialer_hang_up(Dialer *dialer, Micros now) {
    (void)now;
    *dialer = (Dialer){0};
}

Micros dialer_deadline(const Dialer *dialer) {
    (void)dialer;
    return NEVER;
}

/* These are slow to make, so they serve every input. */
static Sound *sound;
static Renderer *renderer;
static Frame frame;

static void present(Client *client, bool draws) {
    static View view;
    static Scene scene;
    for (Notice notice; client_next_notice(client, &notice);) {
        if (notice.kind == NOTICE_EVENT) {
            sound_event(sound, &notice.event);
        } else if (notice.kind == NOTICE_CHAT) {
            assert(text_is_plain_line(notice.chat.name) && text_is_plain_line(notice.chat.text));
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
    Client *client = client_create(&(ClientDesc){0}, now);
    client_update(client, now, (Controls){0});
    int frames_left = FRAMES_DRAWN;
    for (Piece piece = {.rest = bytes, .left = size}; piece_next(&piece, MESSAGE_LIMIT);) {
        bare.has_event = true;
        bare.event = (DialerEvent){.kind = piece.order & ORDER_HANG_UP ? DIALER_CLOSED : DIALER_MESSAGE,
                                   .channel = piece.order & ORDER_FAST ? CHANNEL_FAST : CHANNEL_RELIABLE,
                                   .bytes = piece.bytes,
                                   .size = piece.size,
                                   .farewell = FAREWELL_SILENCE};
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
