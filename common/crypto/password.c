#include "common/crypto/password.h"

#include "common/base/text.h"
#include "common/base/util.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Part of the protocol, so not libsodium's named presets, which may change. */
#define ARGON_PASSES 2
#define ARGON_MEMORY ((size_t)64 << 20)

#define REMEMBERED 4

struct Password {
    size_t derived_count;
    PublicKey servers[REMEMBERED];
    PasswordKey keys[REMEMBERED];
    char text[];
};

static void wipe_and_free(char *text, size_t size) {
    if (text) {
        sodium_memzero(text, size);
        free(text);
    }
}

PasswordKey password_key_derive(const char *text, const PublicKey *server) {
    crypto_start();
    uint8_t salt[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(salt, server->bytes, KEY_SIZE);
    /* Keyboards and editors differ in how they spell an accent, and pasting brings blanks along. */
    char *copy = duplicate(text, strlen(text) + 1);
    const char *trimmed = text_trim(copy);
    char *composed = (char *)utf8proc_NFC((const uint8_t *)trimmed);
    const char *plain = composed ? composed : trimmed;
    PasswordKey key;
    if (crypto_pwhash(key.bytes, sizeof key.bytes, plain, strlen(plain), salt, ARGON_PASSES, ARGON_MEMORY,
                      crypto_pwhash_ALG_ARGON2ID13) != 0) {
        fputs("out of memory: a password needs 64 MiB for a moment\n", stderr);
        exit(EXIT_FAILURE);
    }
    wipe_and_free(composed, strlen(plain));
    wipe_and_free(copy, strlen(text));
    return key;
}

Password *password_create(const char *text) {
    size_t size = strlen(text) + 1;
    Password *password = allocate(1, sizeof *password + size);
    memcpy(password->text, text, size);
    return password;
}

void password_destroy(Password *password) {
    if (password) {
        sodium_memzero(password, sizeof *password + strlen(password->text));
        free(password);
    }
}

const PasswordKey *password_key_for(Password *password, const PublicKey *server) {
    if (!password || !password->text[0]) {
        return NULL;
    }
    for (size_t i = 0; i < MIN(password->derived_count, REMEMBERED); i++) {
        if (public_key_equal(&password->servers[i], server)) {
            return &password->keys[i];
        }
    }
    size_t oldest = password->derived_count++ % REMEMBERED;
    password->servers[oldest] = *server;
    password->keys[oldest] = password_key_derive(password->text, server);
    return &password->keys[oldest];
}
