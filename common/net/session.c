#include "common/net/session.h"

#include "common/base/bytes.h"

#include <assert.h>

#define REPLAY_WINDOW 64
#define DISCONNECT_LANE CHANNEL_COUNT

/* The top byte keeps channels and farewells apart. The other 56 bits outlast any connection. */
static uint64_t nonce_for(unsigned lane, uint64_t number) {
    return (uint64_t)lane << 56 | number;
}

static size_t counter_size(Channel channel) {
    return channel == CHANNEL_FAST ? COUNTER_SIZE : 0;
}

size_t session_seal(Session *session, Channel channel, const uint8_t *message, size_t size,
                    uint8_t packet[PACKET_LIMIT]) {
    assert(size <= MESSAGE_LIMIT);
    uint64_t number = session->sent[channel]++;
    if (channel == CHANNEL_FAST) {
        store_u16(packet, (uint16_t)number);
    }
    cipher_seal(&session->sending_key, nonce_for(channel, number), NULL, message, size,
                packet + counter_size(channel));
    return counter_size(channel) + size + TAG_SIZE;
}

/* `ahead` is counted from the expected number, so -1 is the newest one heard. */
static bool fast_is_fresh(const Session *session, int64_t ahead) {
    if (ahead >= 0) {
        return true;
    }
    uint64_t age = (uint64_t)(-1 - ahead);
    return age < REPLAY_WINDOW && age < session->expected[CHANNEL_FAST] && !(session->fast_heard >> age & 1);
}

static void fast_note(Session *session, int64_t ahead) {
    if (ahead < 0) {
        session->fast_heard |= UINT64_C(1) << (-1 - ahead);
    } else {
        session->fast_heard = (ahead + 1 < REPLAY_WINDOW ? session->fast_heard << (ahead + 1) : 0) | 1;
    }
}

bool session_open(Session *session, Channel channel, const uint8_t *packet, size_t *size,
                  uint8_t message[MESSAGE_LIMIT]) {
    size_t header = counter_size(channel);
    if (*size < header + TAG_SIZE || *size > header + MESSAGE_LIMIT + TAG_SIZE) {
        return false;
    }
    bool fast = channel == CHANNEL_FAST;
    int64_t ahead = fast ? (int16_t)(load_u16(packet) - session->expected[channel]) : 0;
    uint64_t number = session->expected[channel] + (uint64_t)ahead;
    if (!fast_is_fresh(session, ahead) || !cipher_open(&session->receiving_key, nonce_for(channel, number),
                                                       NULL, packet + header, *size - header, message)) {
        return false;
    }
    if (fast) {
        fast_note(session, ahead);
    }
    if (ahead >= 0) {
        session->expected[channel] = number + 1;
    }
    *size -= header + TAG_SIZE;
    return true;
}

static uint32_t disconnect_reason_code(const CipherKey *key, uint8_t disconnect_reason) {
    uint8_t tag[TAG_SIZE];
    cipher_seal(key, nonce_for(DISCONNECT_LANE, disconnect_reason), NULL, NULL, 0, tag);
    tag[3] = disconnect_reason;
    return load_u32(tag);
}

uint32_t session_seal_disconnect_reason(const Session *session, DisconnectReason disconnect_reason) {
    assert(disconnect_reason > DISCONNECT_NONE && disconnect_reason < DISCONNECT_COUNT);
    return disconnect_reason_code(&session->sending_key, (uint8_t)disconnect_reason);
}

DisconnectReason session_open_disconnect_reason(const Session *session, uint32_t code) {
    uint8_t claimed = (uint8_t)code;
    bool genuine =
        claimed < DISCONNECT_COUNT && code == disconnect_reason_code(&session->receiving_key, claimed);
    return genuine ? (DisconnectReason)claimed : DISCONNECT_NONE;
}
