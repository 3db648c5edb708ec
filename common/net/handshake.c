#include "common/net/handshake.h"

#include "common/base/bytes.h"

#include <sodium.h>
#include <string.h>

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
