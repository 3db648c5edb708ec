#include "common/crypto/noise.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

/* Exactly HASH_SIZE letters, so it serves as the first hash as it is. */
static const char protocol_name[] = "Noise_XX_25519_ChaChaPoly_SHA256";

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
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain, size, hash, hash ? HASH_SIZE : 0, NULL,
                                              nonce_of(nonce).bytes, key->bytes);
}

bool cipher_open(const CipherKey *key, uint64_t nonce, const uint8_t *hash, const uint8_t *sealed,
                 size_t size, uint8_t *plain) {
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed, size, hash,
                                                     hash ? HASH_SIZE : 0, nonce_of(nonce).bytes,
                                                     key->bytes) == 0;
}

static void mix_hash(Noise *noise, const uint8_t *bytes, size_t size) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, noise->hash, HASH_SIZE);
    crypto_hash_sha256_update(&state, bytes, size);
    crypto_hash_sha256_final(&state, noise->hash);
}

/* HKDF with two outputs. `first` may be `chain`. */
static void derive_two(const uint8_t *chain, const uint8_t *input, size_t size, uint8_t *first,
                       uint8_t *second) {
    uint8_t key[HASH_SIZE];
    uint8_t block[HASH_SIZE + 1];
    crypto_auth_hmacsha256(key, input, size, chain);
    crypto_auth_hmacsha256(block, (const uint8_t[]){1}, 1, key);
    block[HASH_SIZE] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    memcpy(first, block, HASH_SIZE);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

/* Fails for a degenerate key, which would make the secret known to all. */
static bool agree(Noise *noise, const KeyPair *ours, const PublicKey *theirs) {
    uint8_t shared[KEY_SIZE];
    if (crypto_scalarmult(shared, ours->secret, theirs->bytes) != 0) {
        return false;
    }
    derive_two(noise->chain, shared, sizeof shared, noise->chain, noise->key.bytes);
    sodium_memzero(shared, sizeof shared);
    noise->nonce = 0;
    return true;
}

static void seal(Noise *noise, const uint8_t *plain, size_t size, uint8_t *sealed) {
    cipher_seal(&noise->key, noise->nonce++, noise->hash, plain, size, sealed);
    mix_hash(noise, sealed, size + TAG_SIZE);
}

static bool unseal(Noise *noise, const uint8_t *sealed, uint8_t *plain, size_t size) {
    bool genuine = cipher_open(&noise->key, noise->nonce++, noise->hash, sealed, size + TAG_SIZE, plain);
    mix_hash(noise, sealed, size + TAG_SIZE);
    return genuine;
}

/* The first message's payload goes before there is any key. */
static void copy_plain(Noise *noise, const uint8_t *from, size_t size, uint8_t *to) {
    if (size > 0) {
        memcpy(to, from, size);
    }
    mix_hash(noise, from, size);
}

Noise noise_start(NoiseRole role, const KeyPair *identity, KeyPair ephemeral, const uint8_t *prologue,
                  size_t prologue_size) {
    Noise noise = {.role = role, .identity = identity, .ephemeral = ephemeral};
    memcpy(noise.hash, protocol_name, HASH_SIZE);
    memcpy(noise.chain, protocol_name, HASH_SIZE);
    mix_hash(&noise, prologue, prologue_size);
    return noise;
}

/* The pattern is: -> e;  <- e, ee, s, es;  -> s, se. */
bool noise_write(Noise *noise, const uint8_t *payload, size_t payload_size, uint8_t *message) {
    unsigned index = noise->messages_done++;
    assert(index < 3 && (index == 1) == (noise->role == NOISE_RESPONDER));
    if (index < 2) {
        copy_plain(noise, noise->ephemeral.public_key.bytes, KEY_SIZE, message);
        message += KEY_SIZE;
    }
    if (index == 0) {
        copy_plain(noise, payload, payload_size, message);
        return true;
    }
    if (index == 1 && !agree(noise, &noise->ephemeral, &noise->remote_ephemeral)) {
        return false;
    }
    seal(noise, noise->identity->public_key.bytes, KEY_SIZE, message);
    if (!agree(noise, noise->identity, &noise->remote_ephemeral)) {
        return false;
    }
    seal(noise, payload, payload_size, message + KEY_SIZE + TAG_SIZE);
    return true;
}

bool noise_read(Noise *noise, const uint8_t *message, uint8_t *payload, size_t payload_size) {
    unsigned index = noise->messages_done++;
    assert(index < 3 && (index == 1) == (noise->role == NOISE_INITIATOR));
    if (index < 2) {
        copy_plain(noise, message, KEY_SIZE, noise->remote_ephemeral.bytes);
        message += KEY_SIZE;
    }
    if (index == 0) {
        copy_plain(noise, message, payload_size, payload);
        return true;
    }
    if (index == 1 && !agree(noise, &noise->ephemeral, &noise->remote_ephemeral)) {
        return false;
    }
    return unseal(noise, message, noise->remote_identity.bytes, KEY_SIZE) &&
           agree(noise, &noise->ephemeral, &noise->remote_identity) &&
           unseal(noise, message + KEY_SIZE + TAG_SIZE, payload, payload_size);
}

void noise_split(Noise *noise, CipherKey *sending, CipherKey *receiving) {
    assert(noise->messages_done == 3);
    bool initiator = noise->role == NOISE_INITIATOR;
    derive_two(noise->chain, noise->hash, 0, (initiator ? sending : receiving)->bytes,
               (initiator ? receiving : sending)->bytes);
    sodium_memzero(noise, sizeof *noise);
}
