/* The Noise_XX_25519_ChaChaPoly_SHA256 handshake and its cipher, with nothing particular to this game. */
#pragma once

#include "common/crypto/keys.h"

#include <stddef.h>

#define TAG_SIZE 16
#define HASH_SIZE 32

typedef struct CipherKey {
    uint8_t bytes[KEY_SIZE];
} CipherKey;

/* ChaCha20-Poly1305 with a numbered nonce. Writes size + TAG_SIZE bytes. `hash` is authenticated with them,
 * or is NULL. */
void cipher_seal(const CipherKey *key, uint64_t nonce, const uint8_t *hash, const uint8_t *plain, size_t size,
                 uint8_t *sealed);

/* Writes size - TAG_SIZE bytes. */
bool cipher_open(const CipherKey *key, uint64_t nonce, const uint8_t *hash, const uint8_t *sealed,
                 size_t size, uint8_t *plain);

/* What each message adds to its payload. */
#define NOISE_FIRST_SIZE KEY_SIZE
#define NOISE_SECOND_SIZE (2 * KEY_SIZE + 2 * TAG_SIZE)
#define NOISE_THIRD_SIZE (KEY_SIZE + 2 * TAG_SIZE)

typedef enum NoiseRole { NOISE_INITIATOR, NOISE_RESPONDER } NoiseRole;

typedef struct Noise {
    NoiseRole role;
    unsigned messages_done;
    const KeyPair *identity; /* Borrowed. */
    KeyPair ephemeral;
    PublicKey remote_identity, remote_ephemeral;
    uint8_t chain[HASH_SIZE], hash[HASH_SIZE];
    CipherKey key;
    uint64_t nonce;
} Noise;

Noise noise_start(NoiseRole role, const KeyPair *identity, KeyPair ephemeral, const uint8_t *prologue,
                  size_t prologue_size);

/* In both, the message is the payload's size plus that of NOISE_*_SIZE. A failure ends the handshake. */
bool noise_write(Noise *noise, const uint8_t *payload, size_t payload_size, uint8_t *message);
bool noise_read(Noise *noise, const uint8_t *message, uint8_t *payload, size_t payload_size);

/* After the third message. Wipes the handshake's secrets. */
void noise_split(Noise *noise, CipherKey *sending, CipherKey *receiving);
