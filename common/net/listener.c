#include "common/net/listener.h"

#include "common/base/util.h"
#include "common/net/transport_driver.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

/* A join takes two steps and about a quarter of a millisecond, so this admits 480 a second at 60 calls. */
#define HANDSHAKE_STEPS_PER_RECEIVE 16

/* One that was heard from this lately, yet acknowledges nothing, is not reading rather than gone. */
#define LATELY (3 * SECOND)

/* A player sends 30 messages a second. The burst covers half a minute of them, held up and then let go. */
static const Rate message_rate = {.burst = 1000, .interval = SECOND / 200};
static const Rate guess_rate = {.burst = 5, .interval = 12 * SECOND};

typedef enum PeerState {
    PEER_ABSENT,
    PEER_AWAITING_FIRST,
    PEER_HOLDING_FIRST, /* The message waits its turn for a handshake step. */
    PEER_AWAITING_THIRD,
    PEER_HOLDING_THIRD,
    PEER_OPEN,
    PEER_DISMISSED, /* The owner has yet to hear of it. */
} PeerState;

typedef struct Peer {
    PeerState state;
    TokenBucket messages;
    Session session;
    PublicKey key;
    DisconnectReason reason;
    bool is_waiting; /* It may outlive the peer, whose successor then takes the turn. */
    HandshakeMessage held;
    Noise noise;
} Peer;

typedef struct SlotQueue {
    Slot *slots;
    size_t first, count;
} SlotQueue;

struct Listener {
    Transport *transport;
    KeyPair key;
    Fingerprint fingerprint;
    bool has_password;
    PasswordKey password;
    InvitationSecret invitation;
    Peer *peers;
    SlotQueue waiting, dismissed;
    unsigned steps_left;
    AddressLimiter *guesses;
    Micros now, clock;
    Micros pace; /* Keeps up with `now` and the network's clock alike, so that no pause looks like a flood. */
    uint8_t message[MESSAGE_LIMIT];
};

static void push_slot(SlotQueue *queue, Slot slot) {
    assert(queue->count < TRANSPORT_CAPACITY_LIMIT);
    queue->slots[(queue->first + queue->count++) % TRANSPORT_CAPACITY_LIMIT] = slot;
}

static Slot pop_slot(SlotQueue *queue) {
    Slot slot = queue->slots[queue->first];
    queue->first = (queue->first + 1) % TRANSPORT_CAPACITY_LIMIT;
    queue->count--;
    return slot;
}

Listener *listener_create(const ListenerDesc *desc) {
    Listener *listener = allocate(1, sizeof *listener);
    listener->transport = desc->transport;
    listener->key = desc->key;
    listener->fingerprint = public_key_fingerprint(&desc->key.public_key);
    listener->peers = transport_allocate_slots(desc->transport, sizeof(Peer));
    listener->waiting.slots = allocate(TRANSPORT_CAPACITY_LIMIT, sizeof(Slot));
    listener->dismissed.slots = allocate(TRANSPORT_CAPACITY_LIMIT, sizeof(Slot));
    listener->guesses = address_limiter_create();
    listener_set_connections_per_address(listener, desc->connections_per_address);
    return listener;
}

void listener_destroy(Listener *listener) {
    if (!listener) {
        return;
    }
    address_limiter_destroy(listener->guesses);
    free(listener->dismissed.slots);
    free(listener->waiting.slots);
    sodium_memzero(listener->peers, listener->transport->capacity * sizeof(Peer));
    free(listener->peers);
    sodium_memzero(listener, sizeof *listener);
    free(listener);
}

void listener_set_status(Listener *listener, const ServerStatus *status) {
    ServerStatus *told = &listener->transport->status;
    *told = *status;
    told->needs_password = listener->has_password;
    told->fingerprint = listener->fingerprint;
    text_copy(told->release, sizeof told->release, GLOAM_VERSION);
    listener->transport->has_status = true;
}

void listener_set_password(Listener *listener, const PasswordKey *key) {
    listener->has_password = listener->transport->status.needs_password = key != NULL;
    listener->password = key ? *key : (PasswordKey){0};
}

void listener_set_invitation(Listener *listener, const InvitationSecret *secret) {
    listener->invitation = *secret;
}

void listener_set_connections_per_address(Listener *listener, uint16_t limit) {
    listener->transport->connections_per_address = limit;
}

TransportCounts listener_counts(const Listener *listener) {
    return listener->transport->counts;
}

static void forget(Peer *peer) {
    bool is_waiting = peer->is_waiting;
    sodium_memzero(peer, sizeof *peer);
    peer->is_waiting = is_waiting;
}

static void close_peer(Listener *listener, Slot slot, DisconnectReason reason) {
    Peer *peer = &listener->peers[slot];
    uint32_t code = peer->state == PEER_OPEN ? session_seal_reason(&peer->session, (uint8_t)reason) : reason;
    listener->transport->counts.disconnects[reason]++;
    if (reason == DISCONNECT_TOO_SLOW) {
        transport_drop(listener->transport, slot, code);
    } else {
        transport_close(listener->transport, slot, code);
    }
    forget(peer);
}

/* Queues LISTENER_CLOSED for a peer that the owner knows. */
static void announce_close(Listener *listener, Slot slot, DisconnectReason reason) {
    listener->peers[slot].state = PEER_DISMISSED;
    listener->peers[slot].reason = reason;
    push_slot(&listener->dismissed, slot);
}

static void dismiss(Listener *listener, Slot slot, DisconnectReason reason) {
    close_peer(listener, slot, reason);
    announce_close(listener, slot, reason);
}

void listener_close(Listener *listener, Slot slot, DisconnectReason reason) {
    assert(slot < listener->transport->capacity);
    Peer *peer = &listener->peers[slot];
    if (peer->state == PEER_OPEN) {
        close_peer(listener, slot, reason);
    } else if (peer->state == PEER_DISMISSED) {
        forget(peer);
    }
}

void listener_send(Listener *listener, Slot slot, Channel channel, const uint8_t *bytes, size_t size) {
    assert(slot < listener->transport->capacity);
    Peer *peer = &listener->peers[slot];
    if (peer->state != PEER_OPEN) {
        return;
    }
    uint8_t packet[PACKET_LIMIT];
    size_t packet_size = session_seal(&peer->session, channel, bytes, size, packet);
    if (!transport_send(listener->transport, slot, channel, packet, packet_size)) {
        dismiss(listener, slot, DISCONNECT_TOO_SLOW);
    }
}

void listener_flush(Listener *listener, Micros now) {
    transport_flush(listener->transport, now);
}

size_t listener_peer_count(const Listener *listener) {
    return listener->transport->peer_slots_taken;
}

bool listener_is_idle(const Listener *listener) {
    return transport_is_idle(listener->transport) && listener->dismissed.count == 0;
}

void listener_receive(Listener *listener, Micros now) {
    transport_receive(listener->transport, now);
    Micros clock = listener->transport->clock;
    listener->pace += MAX(now - listener->now, clock - listener->clock);
    listener->now = now;
    listener->clock = clock;
    listener->steps_left = HANDSHAKE_STEPS_PER_RECEIVE;
}

/* A key's own older connection is about to be replaced, so it does not count. */
static bool address_is_crowded(const Listener *listener, Origin origin, const PublicKey *key) {
    if (listener->transport->connections_per_address == 0 || origin_is_this_machine(origin)) {
        return false;
    }
    size_t others = 0;
    size_t own = 0;
    for (Slot slot = 0; slot < listener->transport->capacity; slot++) {
        const Peer *peer = &listener->peers[slot];
        if (peer->state == PEER_OPEN &&
            ip_same_group(listener->transport->peer_slots[slot].origin.address.ip, origin.address.ip)) {
            *(public_key_equal(&peer->key, key) ? &own : &others) += 1;
        }
    }
    return others + (own > 1 ? own - 1 : 0) >= listener->transport->connections_per_address;
}

static DisconnectReason address_refusal(Listener *listener, Origin origin, const PublicKey *key,
                                        PasswordProof proof) {
    /* Past the limit a right guess must fare no better than a wrong one, or guessing could go on. */
    if ((proof == PROOF_RIGHT &&
         !address_limiter_has(listener->guesses, origin, guess_rate, listener->pace)) ||
        (proof == PROOF_WRONG &&
         !address_limiter_take(listener->guesses, origin, guess_rate, listener->pace))) {
        return DISCONNECT_TOO_MANY_ATTEMPTS;
    }
    return address_is_crowded(listener, origin, key) ? DISCONNECT_TOO_MANY_FROM_ADDRESS : DISCONNECT_NONE;
}

static void answer_first(Listener *listener, Slot slot) {
    Peer *peer = &listener->peers[slot];
    if (!handshake_answer(&peer->noise, &listener->key, listener->transport->version, listener->has_password,
                          &peer->held)) {
        close_peer(listener, slot, DISCONNECT_BAD_MESSAGE);
        return;
    }
    peer->state = PEER_AWAITING_THIRD;
    transport_send(listener->transport, slot, CHANNEL_RELIABLE, peer->held.bytes, peer->held.size);
}

static bool judge_third(Listener *listener, Slot slot, ListenerEvent *event) {
    Peer *peer = &listener->peers[slot];
    PasswordProof proof;
    HandshakeSecrets secrets = {listener->has_password ? &listener->password : NULL, &listener->invitation};
    if (!handshake_judge(&peer->noise, secrets, &peer->held, &peer->key, &proof, &peer->session)) {
        close_peer(listener, slot, DISCONNECT_BAD_MESSAGE);
        return false;
    }
    Origin origin = listener->transport->peer_slots[slot].origin;
    DisconnectReason refusal = address_refusal(listener, origin, &peer->key, proof);
    peer->state = PEER_OPEN;
    if (refusal != DISCONNECT_NONE) {
        close_peer(listener, slot, refusal);
        return false;
    }
    transport_settle(listener->transport, slot);
    /* The client waits for this empty message, so nothing of its has to be held while it waits its turn. */
    listener_send(listener, slot, CHANNEL_RELIABLE, NULL, 0);
    *event = (ListenerEvent){
        .kind = LISTENER_OPENED, .slot = slot, .key = peer->key, .origin = origin, .proof = proof};
    return true;
}

static bool step_handshake(Listener *listener, ListenerEvent *event) {
    Slot slot = pop_slot(&listener->waiting);
    Peer *peer = &listener->peers[slot];
    peer->is_waiting = false;
    if (peer->state != PEER_HOLDING_FIRST && peer->state != PEER_HOLDING_THIRD) {
        return false;
    }
    listener->steps_left--;
    if (peer->state == PEER_HOLDING_THIRD) {
        return judge_third(listener, slot, event);
    }
    answer_first(listener, slot);
    return false;
}

static void hold_handshake(Listener *listener, const TransportEvent *packet) {
    Peer *peer = &listener->peers[packet->slot];
    bool awaited = peer->state == PEER_AWAITING_FIRST || peer->state == PEER_AWAITING_THIRD;
    if (!awaited || packet->channel != CHANNEL_RELIABLE ||
        !handshake_message_copy(&peer->held, packet->bytes, packet->size)) {
        close_peer(listener, packet->slot, DISCONNECT_BAD_MESSAGE);
        return;
    }
    peer->state = peer->state == PEER_AWAITING_FIRST ? PEER_HOLDING_FIRST : PEER_HOLDING_THIRD;
    if (!peer->is_waiting) {
        peer->is_waiting = true;
        push_slot(&listener->waiting, packet->slot);
    }
}

static bool open_packet(Listener *listener, const TransportEvent *packet, ListenerEvent *event) {
    Peer *peer = &listener->peers[packet->slot];
    size_t size = packet->size;
    if (!session_open(&peer->session, packet->channel, packet->bytes, &size, listener->message)) {
        listener->transport->counts.dropped_messages++;
        /* It has been acknowledged, so the real one will never come. */
        if (packet->channel == CHANNEL_RELIABLE) {
            dismiss(listener, packet->slot, DISCONNECT_BAD_MESSAGE);
        }
        return false;
    }
    /* Only genuine messages count, or an eavesdropper could get a player thrown out. */
    if (!token_bucket_take(&peer->messages, message_rate, listener->pace)) {
        dismiss(listener, packet->slot, DISCONNECT_FLOODING);
        return false;
    }
    *event = (ListenerEvent){.kind = LISTENER_MESSAGE,
                             .slot = packet->slot,
                             .channel = packet->channel,
                             .bytes = listener->message,
                             .size = size};
    return true;
}

static DisconnectReason reason_heard(const Listener *listener, const Peer *peer, uint32_t code) {
    if (code == CODE_TIMED_OUT && listener->pace - peer->messages.since < LATELY) {
        return DISCONNECT_TOO_SLOW;
    }
    /* A client has no say in how its going is reported, beyond having said goodbye. */
    return session_open_reason(&peer->session, code) != DISCONNECT_NONE ? DISCONNECT_LEFT
                                                                        : DISCONNECT_SILENCE;
}

static bool handle(Listener *listener, const TransportEvent *below, ListenerEvent *event) {
    Peer *peer = &listener->peers[below->slot];
    if (below->kind == TRANSPORT_CONNECTED) {
        assert(peer->state == PEER_ABSENT);
        peer->state = PEER_AWAITING_FIRST;
    } else if (below->kind == TRANSPORT_CLOSED) {
        DisconnectReason reason =
            peer->state == PEER_OPEN ? reason_heard(listener, peer, below->code) : DISCONNECT_NONE;
        forget(peer);
        if (reason != DISCONNECT_NONE) {
            announce_close(listener, below->slot, reason);
        }
    } else if (peer->state == PEER_OPEN) {
        return open_packet(listener, below, event);
    } else if (peer->state != PEER_ABSENT) {
        hold_handshake(listener, below);
    }
    return false;
}

static bool report_dismissal(Listener *listener, ListenerEvent *event) {
    Slot slot = pop_slot(&listener->dismissed);
    Peer *peer = &listener->peers[slot];
    if (peer->state != PEER_DISMISSED) {
        return false;
    }
    *event = (ListenerEvent){.kind = LISTENER_CLOSED, .slot = slot, .disconnect_reason = peer->reason};
    forget(peer);
    return true;
}

bool listener_next(Listener *listener, ListenerEvent *event) {
    for (bool found = false; !found;) {
        TransportEvent below;
        if (listener->dismissed.count > 0) {
            found = report_dismissal(listener, event);
        } else if (transport_next(listener->transport, &below)) {
            found = handle(listener, &below, event);
        } else if (listener->waiting.count > 0 && listener->steps_left > 0) {
            found = step_handshake(listener, event);
        } else {
            return false;
        }
    }
    return true;
}
