/* What this game puts in Noise's three messages: its version, whether a password is asked, and the proof. */
#pragma once

#include "common/crypto/noise.h"
#include "common/crypto/password.h"
#include "common/net/session.h"

#define PROOF_SIZE 32

typedef struct HandshakeMessage {
    uint8_t size;
    uint8_t bytes[NOISE_SECOND_SIZE + 1];
} HandshakeMessage;

/* Fails if the bytes are too many to be one. */
bool handshake_message_copy(HandshakeMessage *message, const uint8_t *bytes, size_t size);

/* These follow in order. Keys are borrowed until the last step, and any failure ends the handshake. */

/* The client writes the first message. */
HandshakeMessage handshake_greet(Noise *noise, const KeyPair *client, uint16_t version);

/* The server replaces the first message with the second. */
bool handshake_answer(Noise *noise, const KeyPair *server, uint16_t version, bool asks_password,
                      HandshakeMessage *message);

/* The client learns the server's key, and should check it before going on to reveal its own. */
bool handshake_hear(Noise *noise, const HandshakeMessage *second, PublicKey *server, bool *asks_password);

/* The client writes the third message. `password` may be NULL. */
bool handshake_prove(Noise *noise, const PasswordKey *password, HandshakeMessage *third, Session *session);

/* The server learns the client's key. `password` may be NULL. */
bool handshake_judge(Noise *noise, const PasswordKey *password, const HandshakeMessage *third,
                     PublicKey *client, PasswordProof *proof, Session *session);
