/* The 128 random bits in an invitation, which admit their holder. They never travel: a client proves that it
 * knows them. */
#pragma once

#include "common/crypto/keys.h"

#include <stddef.h>

/* Written as a fingerprint is. Empty stands for none. */
typedef struct InvitationSecret {
    char text[sizeof(Fingerprint)];
} InvitationSecret;

InvitationSecret invitation_secret_generate(void);

/* Takes what fingerprint_parse takes, or 32 hexadecimal digits. */
bool invitation_secret_parse(const char *text, InvitationSecret *secret);

#define INVITATION_PROOF_SIZE 16

/* Shows that whoever made it for these bytes knew the secret, and reveals nothing of it. */
void invitation_secret_prove(const InvitationSecret *secret, const uint8_t *bytes, size_t size,
                             uint8_t proof[INVITATION_PROOF_SIZE]);

/* Overwrites the secret wherever it stands in the text, in either case. */
void invitation_secret_hide(const InvitationSecret *secret, char *text);
