/* A server's password. It never travels: a client proves that it knows a key derived from it. */
#pragma once

#include "common/crypto/keys.h"

typedef enum PasswordProof {
    PROOF_NOT_ASKED,
    PROOF_RIGHT,
    PROOF_MISSING,
    PROOF_WRONG,
    PROOF_INVITED, /* It proved the invitation's secret, so any password was not looked at. */
} PasswordProof;

typedef struct PasswordKey {
    uint8_t bytes[KEY_SIZE];
} PasswordKey;

/* Of the text in Unicode form NFC, without blanks around it. Every password, however it was given, comes
 * here. Takes about a tenth of a second and 64 MiB, so keep it off the tick. Safe on any thread. */
PasswordKey password_key_derive(const char *text, const PublicKey *server);

/* A password and the keys derived from it, which are slow to make. Connections on one thread may share it. */
typedef struct Password Password;

Password *password_create(const char *text);
void password_destroy(Password *password);

/* Derives the key only if it is not among the last few. NULL if there is no password, or an empty one. */
const PasswordKey *password_key_for(Password *password, const PublicKey *server);
