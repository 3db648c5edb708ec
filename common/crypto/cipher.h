/* ChaCha20-Poly1305 with a numbered nonce, as Noise defines it. */
#pragma once

#include "common/crypto/keys.h"

#include <stddef.h>

#define TAG_SIZE 16
#define HASH_SIZE 32

typedef struct CipherKey {
    uint8_t bytes[KEY_SIZE];
} CipherKey;

/* Writes size + TAG_SIZE bytes. `hash` is authenticated with them, or is NULL. */
void cipher_seal(const CipherKey *key, uint64_t nonce, const uint8_t *hash, const uint8_t *plain, size_t size,
                 uint8_t *sealed);

/* Writes size - TAG_SIZE bytes. */
bool cipher_open(const CipherKey *key, uint64_t nonce, const uint8_t *hash, const uint8_t *sealed,
                 size_t size, uint8_t *plain);
