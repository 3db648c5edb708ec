/* Identity: a player is their key, and a server is known by its own. */
#pragma once

#include "common/base/problem.h"

#include <stdint.h>

#define KEY_SIZE 32

typedef struct PublicKey {
    uint8_t bytes[KEY_SIZE];
} PublicKey;

typedef struct KeyPair {
    PublicKey public_key;
    uint8_t secret[KEY_SIZE];
} KeyPair;

/* 128 bits of a key's hash, in letters and digits that are safe to read out, paste and put in a URL. */
typedef struct Fingerprint {
    char text[27];
} Fingerprint;

/* Whatever first needs libsodium calls this. Safe on any thread, any number of times. */
void crypto_start(void);

KeyPair key_pair_generate(void);
KeyPair key_pair_from_secret(const uint8_t secret[KEY_SIZE]);

/* Reads a key file, or makes it if there is none. A damaged one is refused and left as it is. */
bool key_pair_load(const char *path, KeyPair *pair, Problem *problem);

/* The same, but a missing file is a failure. */
bool key_pair_read(const char *path, KeyPair *pair, Problem *problem);

bool key_pair_write(const char *path, const KeyPair *pair, Problem *problem);

/* For an IdMap. A key is as good as a hash, and nobody can pick one to match another's first 64 bits. */
uint64_t public_key_id(const PublicKey *key);

bool public_key_equal(const PublicKey *a, const PublicKey *b);
Fingerprint public_key_fingerprint(const PublicKey *key);

#define FINGERPRINT_BYTES 16
Fingerprint fingerprint_of_bits(const uint8_t bits[FINGERPRINT_BYTES]);

/* Takes either case, and the letters that people mistake for 0 and 1. */
bool fingerprint_parse(const char *text, Fingerprint *fingerprint);
bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b);
