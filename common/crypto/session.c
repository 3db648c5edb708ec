#include "common/crypto/session.h"

#include "common/base/bytes.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#define REPLAY_WINDOW 64
#define DISCONNECT_LANE CHANNEL_COUNT

/* The top byte keeps channels and disconnect codes apart. The other 56 bits outlast any connection. */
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

static uint32_t reason_code(const CipherKey *key, uint8_t reason) {
    uint8_t tag[TAG_SIZE];
    cipher_seal(key, nonce_for(DISCONNECT_LANE, reason), NULL, NULL, 0, tag);
    tag[3] = reason;
    return load_u32(tag);
}

uint32_t session_seal_reason(const Session *session, uint8_t reason) {
    return reason_code(&session->sending_key, reason);
}

uint8_t session_open_reason(const Session *session, uint32_t code) {
    return code == reason_code(&session->receiving_key, (uint8_t)code) ? (uint8_t)code : 0;
}

_Static_assert(NOISE_THIRD_SIZE + PROOF_SIZE <= sizeof(HandshakeMessage) - 1, "the third message must fit");

static Noise start(NoiseRole role, const KeyPair *identity, uint16_t version) {
    uint8_t prologue[7] = {'g', 'l', 'o', 'a', 'm'};
    store_u16(prologue + 5, version);
    return noise_start(role, identity, key_pair_generate(), prologue, sizeof prologue);
}

/* The hash covers both ephemeral keys and the server's own, so a proof is no use on any other connection. */
static void make_proof(const Noise *noise, const PasswordKey *password, uint8_t proof[PROOF_SIZE]) {
    crypto_auth_hmacsha256(proof, noise->hash, HASH_SIZE, password->bytes);
}

static void begin_session(Noise *noise, Session *session) {
    *session = (Session){0};
    noise_split(noise, &session->sending_key, &session->receiving_key);
}

bool handshake_message_copy(HandshakeMessage *message, const uint8_t *bytes, size_t size) {
    if (size > sizeof message->bytes) {
        return false;
    }
    message->size = (uint8_t)size;
    memcpy(message->bytes, bytes, size);
    return true;
}

HandshakeMessage handshake_greet(Noise *noise, const KeyPair *client, uint16_t version) {
    *noise = start(NOISE_INITIATOR, client, version);
    HandshakeMessage first = {.size = NOISE_FIRST_SIZE};
    noise_write(noise, NULL, 0, first.bytes);
    return first;
}

bool handshake_answer(Noise *noise, const KeyPair *server, uint16_t version, bool asks_password,
                      HandshakeMessage *message) {
    if (message->size != NOISE_FIRST_SIZE) {
        return false;
    }
    *noise = start(NOISE_RESPONDER, server, version);
    message->size = NOISE_SECOND_SIZE + 1;
    return noise_read(noise, message->bytes, NULL, 0) &&
           noise_write(noise, (const uint8_t[]){asks_password}, 1, message->bytes);
}

bool handshake_hear(Noise *noise, const HandshakeMessage *second, PublicKey *server, bool *asks_password) {
    uint8_t asks = 0;
    if (second->size != NOISE_SECOND_SIZE + 1 || !noise_read(noise, second->bytes, &asks, 1) || asks > 1) {
        return false;
    }
    *server = noise->remote_identity;
    *asks_password = asks;
    return true;
}

bool handshake_prove(Noise *noise, const PasswordKey *password, HandshakeMessage *third, Session *session) {
    uint8_t proof[PROOF_SIZE] = {0};
    if (password) {
        make_proof(noise, password, proof);
    }
    size_t proof_size = password ? PROOF_SIZE : 0;
    third->size = (uint8_t)(NOISE_THIRD_SIZE + proof_size);
    if (!noise_write(noise, proof, proof_size, third->bytes)) {
        return false;
    }
    begin_session(noise, session);
    return true;
}

bool handshake_judge(Noise *noise, const PasswordKey *password, const HandshakeMessage *third,
                     PublicKey *client, PasswordProof *proof, Session *session) {
    uint8_t expected[PROOF_SIZE] = {0};
    uint8_t given[PROOF_SIZE] = {0};
    if (password) {
        make_proof(noise, password, expected);
    }
    size_t proof_size = third->size == NOISE_THIRD_SIZE ? 0 : PROOF_SIZE;
    if (third->size != NOISE_THIRD_SIZE + proof_size || !noise_read(noise, third->bytes, given, proof_size)) {
        return false;
    }
    if (!password) {
        *proof = PROOF_NOT_ASKED;
    } else if (proof_size == 0) {
        *proof = PROOF_MISSING;
    } else {
        *proof = sodium_memcmp(given, expected, PROOF_SIZE) == 0 ? PROOF_RIGHT : PROOF_WRONG;
    }
    *client = noise->remote_identity;
    begin_session(noise, session);
    return true;
}
