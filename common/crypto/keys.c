#include "common/crypto/keys.h"

#include "common/base/bytes.h"
#include "common/crypto/libraries.h"

#include <sodium.h>
#include <string.h>

#define FINGERPRINT_LENGTH (sizeof(Fingerprint) - 1)
#define FINGERPRINT_BYTES 16

/* Crockford's base 32. */
static const char digits[] = "0123456789abcdefghjkmnpqrstvwxyz";

KeyPair key_pair_from_secret(const uint8_t secret[KEY_SIZE]) {
    libraries_start();
    KeyPair pair;
    memcpy(pair.secret, secret, KEY_SIZE);
    crypto_scalarmult_base(pair.public_key.bytes, pair.secret);
    return pair;
}

KeyPair key_pair_generate(void) {
    libraries_start();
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
    libraries_start();
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, key->bytes, KEY_SIZE);
    hash[FINGERPRINT_BYTES] = 0;
    Fingerprint fingerprint = {0};
    for (size_t i = 0; i < FINGERPRINT_LENGTH; i++) {
        size_t bit = i * 5;
        fingerprint.text[i] = digits[load_u16(hash + bit / 8) >> (11 - bit % 8) & 31];
    }
    return fingerprint;
}

static char plain_digit(char typed) {
    char lower = (char)(typed >= 'A' && typed <= 'Z' ? typed - 'A' + 'a' : typed);
    return (char)(lower == 'o' ? '0' : lower == 'i' || lower == 'l' ? '1' : lower);
}

bool fingerprint_parse(const char *text, Fingerprint *fingerprint) {
    if (strlen(text) != FINGERPRINT_LENGTH) {
        return false;
    }
    Fingerprint parsed = {0};
    for (size_t i = 0; i < FINGERPRINT_LENGTH; i++) {
        parsed.text[i] = plain_digit(text[i]);
        if (!strchr(digits, parsed.text[i])) {
            return false;
        }
    }
    *fingerprint = parsed;
    return true;
}

bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b) {
    return strcmp(a->text, b->text) == 0;
}
