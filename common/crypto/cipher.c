#include "common/crypto/cipher.h"

#include <sodium.h>

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_of(uint64_t number) {
    Nonce nonce = {0};
    for (size_t i = 0; i < sizeof number; i++) {
        nonce.bytes[4 + i] = (uint8_t)(number >> 8 * i);
    }
    return nonce;
}

void cipher_seal(const CipherKey *key, uint64_t nonce, const uint8_t *hash, const uint8_t *plain, size_t size,
                 uint8_t *sealed) {
    Nonce padded = nonce_of(nonce);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain, size, hash, hash ? HASH_SIZE : 0, NULL,
                                              padded.bytes, key->bytes);
}

bool cipher_open(const CipherKey *key, uint64_t nonce, const uint8_t *hash, const uint8_t *sealed,
                 size_t size, uint8_t *plain) {
    Nonce padded = nonce_of(nonce);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed, size, hash,
                                                     hash ? HASH_SIZE : 0, padded.bytes, key->bytes) == 0;
}
