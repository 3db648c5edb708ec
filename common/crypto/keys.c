#include "common/crypto/keys.h"

#include "common/base/bytes.h"
#include "common/base/text.h"
#include "common/crypto/stored_text.h"
#include "common/os/file.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define FINGERPRINT_LENGTH (sizeof(Fingerprint) - 1)

#define KIND "gloam-key"
#define VERSION 1
#define FILE_LIMIT 4096
#define CHECK_SIZE 8

/* Crockford's base 32. */
static const char digits[] = "0123456789abcdefghjkmnpqrstvwxyz";

void crypto_start(void) {
    if (sodium_init() < 0) {
        fputs("cannot start libsodium\n", stderr);
        abort();
    }
}

KeyPair key_pair_from_secret(const uint8_t secret[KEY_SIZE]) {
    crypto_start();
    KeyPair pair;
    memcpy(pair.secret, secret, KEY_SIZE);
    crypto_scalarmult_base(pair.public_key.bytes, pair.secret);
    return pair;
}

KeyPair key_pair_generate(void) {
    crypto_start();
    KeyPair pair;
    crypto_box_keypair(pair.public_key.bytes, pair.secret);
    return pair;
}

uint64_t public_key_id(const PublicKey *key) {
    uint64_t id;
    memcpy(&id, key->bytes, sizeof id);
    return id;
}

bool public_key_equal(const PublicKey *a, const PublicKey *b) {
    return memcmp(a->bytes, b->bytes, KEY_SIZE) == 0;
}

Fingerprint public_key_fingerprint(const PublicKey *key) {
    crypto_start();
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, key->bytes, KEY_SIZE);
    return fingerprint_of_bits(hash);
}

Fingerprint fingerprint_of_bits(const uint8_t bits[FINGERPRINT_BYTES]) {
    uint8_t padded[FINGERPRINT_BYTES + 1] = {0};
    memcpy(padded, bits, FINGERPRINT_BYTES);
    Fingerprint fingerprint = {0};
    for (size_t i = 0; i < FINGERPRINT_LENGTH; i++) {
        size_t bit = i * 5;
        fingerprint.text[i] = digits[load_u16(padded + bit / 8) >> (11 - bit % 8) & 31];
    }
    return fingerprint;
}

bool fingerprint_parse(const char *text, Fingerprint *fingerprint) {
    if (strlen(text) != FINGERPRINT_LENGTH) {
        return false;
    }
    Fingerprint parsed;
    text_to_lower(memcpy(parsed.text, text, sizeof parsed.text));
    for (char *digit = parsed.text; *digit; digit++) {
        *digit = (char)(*digit == 'o' ? '0' : *digit == 'i' || *digit == 'l' ? '1' : *digit);
        if (!strchr(digits, *digit)) {
            return false;
        }
    }
    *fingerprint = parsed;
    return true;
}

bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b) {
    return strcmp(a->text, b->text) == 0;
}

/* A key file holds the secret in hexadecimal, then the start of its hash, so that damage is seen. */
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
    crypto_start();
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
