#include "common/crypto/invitation_secret.h"

#include "common/base/text.h"

#include <sodium.h>
#include <string.h>

static InvitationSecret secret_of(Fingerprint written) {
    InvitationSecret secret;
    memcpy(secret.text, written.text, sizeof secret.text);
    return secret;
}

InvitationSecret invitation_secret_generate(void) {
    crypto_start();
    uint8_t bits[FINGERPRINT_BYTES];
    randombytes_buf(bits, sizeof bits);
    return secret_of(fingerprint_of_bits(bits));
}

bool invitation_secret_parse(const char *text, InvitationSecret *secret) {
    Fingerprint written;
    uint8_t bits[FINGERPRINT_BYTES];
    if (strlen(text) == 2 * sizeof bits &&
        sodium_hex2bin(bits, sizeof bits, text, 2 * sizeof bits, NULL, NULL, NULL) == 0) {
        written = fingerprint_of_bits(bits);
    } else if (!fingerprint_parse(text, &written)) {
        return false;
    }
    *secret = secret_of(written);
    return true;
}

void invitation_secret_prove(const InvitationSecret *secret, const uint8_t *bytes, size_t size,
                             uint8_t proof[INVITATION_PROOF_SIZE]) {
    crypto_auth_hmacsha256_state state;
    uint8_t tag[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_init(&state, (const uint8_t *)secret->text, strlen(secret->text));
    crypto_auth_hmacsha256_update(&state, bytes, size);
    crypto_auth_hmacsha256_final(&state, tag);
    memcpy(proof, tag, INVITATION_PROOF_SIZE);
}

void invitation_secret_hide(const InvitationSecret *secret, char *text) {
    size_t length = strlen(secret->text);
    for (; length > 0 && *text; text++) {
        if (text_equal_any_case_n(text, secret->text, length)) {
            memset(text, '*', length);
        }
    }
}
