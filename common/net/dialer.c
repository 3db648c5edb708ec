#include "common/net/dialer.h"

#include "common/base/util.h"
#include "common/net/handshake.h"
#include "common/net/transport_link.h"

#include <sodium.h>
#include <stdlib.h>

typedef enum DialerState {
    STATE_IDLE,
    STATE_CONNECTING,
    STATE_AWAITING_SECOND,
    STATE_AWAITING_WELCOME,
    STATE_OPEN,
    STATE_ENDED, /* The owner has yet to hear of it. */
} DialerState;

struct Dialer {
    Transport *transport;
    DialerState state;
    DialDesc desc;
    Micros now, give_up_at;
    Fingerprint server;
    Farewell farewell;
    Noise noise;
    Session session;
    uint8_t message[MESSAGE_LIMIT];
};

Dialer *dialer_create(Transport *transport) {
    Dialer *dialer = allocate(1, sizeof *dialer);
    dialer->transport = transport;
    return dialer;
}

void dialer_destroy(Dialer *dialer) {
    if (dialer) {
        sodium_memzero(dialer, sizeof *dialer);
        free(dialer);
    }
}

void dialer_dial(Dialer *dialer, const DialDesc *desc, Micros now) {
    dialer->desc = *desc;
    dialer->state = STATE_CONNECTING;
    dialer->server = (Fingerprint){0};
    dialer->now = now;
    if (__builtin_add_overflow(now, desc->patience, &dialer->give_up_at)) {
        dialer->give_up_at = NEVER;
    }
    transport_connect(dialer->transport, desc->address, now);
}

static bool is_dialing(const Dialer *dialer) {
    return dialer->state >= STATE_CONNECTING && dialer->state <= STATE_AWAITING_WELCOME;
}

static bool has_session(const Dialer *dialer) {
    return dialer->state == STATE_AWAITING_WELCOME || dialer->state == STATE_OPEN;
}

static void drop(Dialer *dialer, Farewell farewell) {
    transport_drop(dialer->transport, CLIENT_SLOT,
                   has_session(dialer) ? session_seal_farewell(&dialer->session, farewell) : farewell);
    sodium_memzero(&dialer->session, sizeof dialer->session);
    sodium_memzero(&dialer->noise, sizeof dialer->noise);
}

static void end(Dialer *dialer, Farewell farewell) {
    drop(dialer, farewell);
    dialer->state = STATE_ENDED;
    dialer->farewell = farewell;
}

void dialer_hang_up(Dialer *dialer, Micros now) {
    dialer_flush(dialer, now);
    drop(dialer, FAREWELL_LEFT);
    dialer->state = STATE_IDLE;
}

static void send_handshake(Dialer *dialer, const HandshakeMessage *message, DialerState next) {
    transport_send(dialer->transport, CLIENT_SLOT, CHANNEL_RELIABLE, message->bytes, message->size);
    transport_flush(dialer->transport, dialer->now);
    dialer->state = next;
}

static void hear_second(Dialer *dialer, const TransportEvent *packet) {
    HandshakeMessage message;
    PublicKey server;
    bool asks_password;
    if (!handshake_message_copy(&message, packet->bytes, packet->size) ||
        !handshake_hear(&dialer->noise, &message, &server, &asks_password)) {
        end(dialer, FAREWELL_BAD_MESSAGE);
        return;
    }
    dialer->server = public_key_fingerprint(&server);
    if (dialer->desc.server.text[0] && !fingerprint_equal(&dialer->desc.server, &dialer->server)) {
        end(dialer, FAREWELL_SERVER_KEY_CHANGED);
        return;
    }
    const PasswordKey *password = asks_password ? password_key_for(dialer->desc.password, &server) : NULL;
    if (handshake_prove(&dialer->noise, password, &message, &dialer->session)) {
        send_handshake(dialer, &message, STATE_AWAITING_WELCOME);
    } else {
        end(dialer, FAREWELL_BAD_MESSAGE);
    }
}

static bool hear_packet(Dialer *dialer, const TransportEvent *packet, DialerEvent *event) {
    /* A fast message can overtake the welcome, and is then as good as lost. */
    if (dialer->state != STATE_OPEN && packet->channel == CHANNEL_FAST) {
        return false;
    }
    if (dialer->state == STATE_AWAITING_SECOND) {
        hear_second(dialer, packet);
        return false;
    }
    size_t size = packet->size;
    if (!has_session(dialer) ||
        !session_open(&dialer->session, packet->channel, packet->bytes, &size, dialer->message)) {
        if (packet->channel == CHANNEL_RELIABLE) {
            end(dialer, FAREWELL_BAD_MESSAGE);
        }
        return false;
    }
    if (dialer->state == STATE_AWAITING_WELCOME) {
        dialer->state = STATE_OPEN;
        *event = (DialerEvent){.kind = DIALER_OPENED, .server = dialer->server};
    } else {
        *event = (DialerEvent){
            .kind = DIALER_MESSAGE, .channel = packet->channel, .bytes = dialer->message, .size = size};
    }
    return true;
}

static Farewell farewell_heard(const Dialer *dialer, uint32_t code) {
    Farewell sealed = has_session(dialer) ? session_open_farewell(&dialer->session, code) : FAREWELL_NONE;
    if (sealed != FAREWELL_NONE) {
        return sealed;
    }
    if (dialer->state == STATE_OPEN) {
        return FAREWELL_SILENCE;
    }
    /* Only these are ever said before there are keys to say them with. */
    bool is_early = code == FAREWELL_OTHER_VERSION || code == FAREWELL_FULL || code == FAREWELL_BAD_MESSAGE;
    return is_early ? (Farewell)code : FAREWELL_NO_ANSWER;
}

static bool handle(Dialer *dialer, const TransportEvent *below, DialerEvent *event) {
    if (dialer->state == STATE_IDLE) {
        return false;
    }
    if (below->kind == TRANSPORT_PACKET) {
        return hear_packet(dialer, below, event);
    }
    if (below->kind == TRANSPORT_CLOSED) {
        end(dialer, farewell_heard(dialer, below->code));
    } else {
        HandshakeMessage first =
            handshake_greet(&dialer->noise, &dialer->desc.key, transport_version(dialer->transport));
        send_handshake(dialer, &first, STATE_AWAITING_SECOND);
    }
    return false;
}

void dialer_receive(Dialer *dialer, Micros now) {
    dialer->now = now;
    transport_receive(dialer->transport, now);
}

bool dialer_next(Dialer *dialer, DialerEvent *event) {
    while (dialer->state != STATE_ENDED) {
        TransportEvent below;
        if (transport_next(dialer->transport, &below)) {
            if (handle(dialer, &below, event)) {
                return true;
            }
        } else if (is_dialing(dialer) && dialer->now >= dialer->give_up_at) {
            end(dialer, FAREWELL_NO_ANSWER);
        } else {
            return false;
        }
    }
    dialer->state = STATE_IDLE;
    *event = (DialerEvent){.kind = DIALER_CLOSED, .server = dialer->server, .farewell = dialer->farewell};
    return true;
}

void dialer_send(Dialer *dialer, Channel channel, const uint8_t *bytes, size_t size) {
    if (dialer->state != STATE_OPEN) {
        return;
    }
    uint8_t packet[PACKET_LIMIT];
    size_t packet_size = session_seal(&dialer->session, channel, bytes, size, packet);
    if (!transport_send(dialer->transport, CLIENT_SLOT, channel, packet, packet_size)) {
        end(dialer, FAREWELL_TOO_SLOW);
    }
}

void dialer_flush(Dialer *dialer, Micros now) {
    dialer->now = now;
    transport_flush(dialer->transport, now);
}

Micros dialer_deadline(const Dialer *dialer) {
    if (dialer->state == STATE_ENDED) {
        return dialer->now;
    }
    Micros due = transport_deadline(dialer->transport);
    return is_dialing(dialer) ? MIN(due, dialer->give_up_at) : due;
}
