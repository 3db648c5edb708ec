/* A key file holds the secret in hexadecimal, then the start of its hash, so that damage is seen. */
#include "common/crypto/keys.h"
#include "common/crypto/libraries.h"
#include "common/crypto/stored_text.h"
#include "common/os/file.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KIND "gloam-key"
#define VERSION 1
#define FILE_LIMIT 4096
#define CHECK_SIZE 8

typedef struct StoredKey {
    uint8_t secret[KEY_SIZE];
    uint8_t check[CHECK_SIZE];
} StoredKey;

static StoredKey stored_key(const uint8_t secret[KEY_SIZE]) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, secret, KEY_SIZE);
    StoredKey stored;
    memcpy(stored.secret, secret, KEY_SIZE);
    memcpy(stored.check, hash, CHECK_SIZE);
    return stored;
}

bool key_pair_read(const char *path, KeyPair *pair, Problem *problem) {
    libraries_start();
    char *text = stored_text_read(path, KIND, VERSION, FILE_LIMIT, problem);
    if (!text) {
        return false;
    }
    StoredKey stored = {0};
    size_t size = 0;
    bool whole =
        sodium_hex2bin((uint8_t *)&stored, sizeof stored, text, strlen(text), BLANKS, &size, NULL) == 0 &&
        size == sizeof stored;
    StoredKey expected = stored_key(stored.secret);
    bool intact = whole && memcmp(stored.check, expected.check, CHECK_SIZE) == 0;
    if (intact) {
        *pair = key_pair_from_secret(stored.secret);
    }
    sodium_memzero(text, strlen(text));
    free(text);
    return intact ||
           problem_set(problem,
                       "%s is damaged; restore it from a backup, or move it away to start with a new key",
                       path);
}

bool key_pair_write(const char *path, const KeyPair *pair, Problem *problem) {
    StoredKey stored = stored_key(pair->secret);
    char hex[2 * sizeof stored + 1];
    sodium_bin2hex(hex, sizeof hex, (const uint8_t *)&stored, sizeof stored);
    char text[sizeof hex + 32];
    snprintf(text, sizeof text, KIND " %d\n%s\n", VERSION, hex);
    return file_replace(path, text, strlen(text), problem);
}

bool key_pair_load(const char *path, KeyPair *pair, Problem *problem) {
    if (file_exists(path)) {
        return key_pair_read(path, pair, problem);
    }
    *pair = key_pair_generate();
    return key_pair_write(path, pair, problem);
}
