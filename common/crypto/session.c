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

_Static_assert(NOISE_SECOND_SIZE + 1 <= sizeof(HandshakeMessage) - 1, "the second message must fit");

static Noise start(NoiseRole role, const KeyPair *identity, uint16_t version) {
    uint8_t prologue[7] = {'g', 'l', 'o', 'a', 'm'};
    store_u16(prologue + 5, version);
    return noise_start(role, identity, key_pair_generate(), prologue, sizeof prologue);
}

typedef struct Proofs {
    size_t password_size, invitation_size;
    uint8_t bytes[PROOF_SIZE + INVITATION_PROOF_SIZE]; /* Those that there are, in that order. */
} Proofs;

/* The hash covers both ephemeral keys and the server's own, so a proof is no use on any other connection. */
static Proofs make_proofs(const Noise *noise, HandshakeSecrets secrets) {
    Proofs proofs = {0};
    if (secrets.password) {
        crypto_auth_hmacsha256(proofs.bytes, noise->hash, HASH_SIZE, secrets.password->bytes);
        proofs.password_size = PROOF_SIZE;
    }
    if (secrets.invitation && secrets.invitation->text[0]) {
        invitation_secret_prove(secrets.invitation, noise->hash, HASH_SIZE,
                                proofs.bytes + proofs.password_size);
        proofs.invitation_size = INVITATION_PROOF_SIZE;
    }
    return proofs;
}

static PasswordProof compare_proofs(const Proofs *given, const Proofs *expected) {
    if (given->invitation_size && expected->invitation_size &&
        sodium_memcmp(given->bytes + given->password_size, expected->bytes + expected->password_size,
                      INVITATION_PROOF_SIZE) == 0) {
        return PROOF_INVITED;
    }
    if (!expected->password_size || !given->password_size) {
        return expected->password_size ? PROOF_MISSING : PROOF_NOT_ASKED;
    }
    return sodium_memcmp(given->bytes, expected->bytes, PROOF_SIZE) == 0 ? PROOF_RIGHT : PROOF_WRONG;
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

bool handshake_prove(Noise *noise, HandshakeSecrets secrets, HandshakeMessage *third, Session *session) {
    Proofs proofs = make_proofs(noise, secrets);
    size_t size = proofs.password_size + proofs.invitation_size;
    third->size = (uint8_t)(NOISE_THIRD_SIZE + size);
    if (!noise_write(noise, proofs.bytes, size, third->bytes)) {
        return false;
    }
    begin_session(noise, session);
    return true;
}

bool handshake_judge(Noise *noise, HandshakeSecrets secrets, const HandshakeMessage *third, PublicKey *client,
                     PasswordProof *proof, Session *session) {
    Proofs expected = make_proofs(noise, secrets);
    Proofs given = {.password_size = third->size >= NOISE_THIRD_SIZE + PROOF_SIZE ? PROOF_SIZE : 0};
    given.invitation_size = third->size > NOISE_THIRD_SIZE + given.password_size ? INVITATION_PROOF_SIZE : 0;
    size_t size = given.password_size + given.invitation_size;
    if (third->size != NOISE_THIRD_SIZE + size || !noise_read(noise, third->bytes, given.bytes, size)) {
        return false;
    }
    *proof = compare_proofs(&given, &expected);
    *client = noise->remote_identity;
    begin_session(noise, session);
    return true;
}
