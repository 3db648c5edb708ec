/* One end of an encrypted connection. The handshake makes a session, which then seals messages into packets
 * and opens each genuine packet once. */
#pragma once

#include "common/crypto/invitation_secret.h"
#include "common/crypto/noise.h"
#include "common/crypto/password.h"

/* The most that one message may hold, before encryption. No message is ever fragmented. */
#define MESSAGE_LIMIT 1100

typedef enum Channel {
    CHANNEL_RELIABLE, /* Every message, once and in order. */
    CHANNEL_FAST,     /* At most once, in any order. */
    CHANNEL_COUNT,
} Channel;

/* A fast packet starts with the low bits of its number. The rest are inferred from the newest one heard. */
#define COUNTER_SIZE 2
#define PACKET_LIMIT (COUNTER_SIZE + MESSAGE_LIMIT + TAG_SIZE)

typedef struct Session {
    CipherKey sending_key, receiving_key;
    uint64_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT]; /* One past the newest number heard. */
    uint64_t fast_heard;              /* Bit n is for the packet n before the newest. */
} Session;

/* Returns the packet's size. */
size_t session_seal(Session *session, Channel channel, const uint8_t *message, size_t size,
                    uint8_t packet[PACKET_LIMIT]);

/* Replaces *size with the message's. A packet that is refused changes nothing. */
bool session_open(Session *session, Channel channel, const uint8_t *packet, size_t *size,
                  uint8_t message[MESSAGE_LIMIT]);

/* A disconnect code that the other end can trust: the reason in the low byte, under 24 bits of tag. A forger
 * gets a single guess, since any code ends the connection. Opening gives 0 unless the other end sealed it. */
uint32_t session_seal_reason(const Session *session, uint8_t reason);
uint8_t session_open_reason(const Session *session, uint32_t code);

#define PROOF_SIZE 32

typedef struct HandshakeMessage {
    uint8_t size;
    uint8_t bytes[NOISE_THIRD_SIZE + PROOF_SIZE + INVITATION_PROOF_SIZE];
} HandshakeMessage;

/* Fails if the bytes are too many to be one. */
bool handshake_message_copy(HandshakeMessage *message, const uint8_t *bytes, size_t size);

/* These put the version, whether a password is asked, and the proofs in Noise's messages. They follow in
 * order. Keys are borrowed until the last step, and any failure ends the handshake. */

/* The client writes the first message. */
HandshakeMessage handshake_greet(Noise *noise, const KeyPair *client, uint16_t version);

/* The server replaces the first message with the second. */
bool handshake_answer(Noise *noise, const KeyPair *server, uint16_t version, bool asks_password,
                      HandshakeMessage *message);

/* The client learns the server's key, and should check it before going on to reveal its own. */
bool handshake_hear(Noise *noise, const HandshakeMessage *second, PublicKey *server, bool *asks_password);

/* What a client can prove, or a server accepts. Each is borrowed, and may be NULL or empty. */
typedef struct HandshakeSecrets {
    const PasswordKey *password;
    const InvitationSecret *invitation;
} HandshakeSecrets;

/* The client writes the third message. */
bool handshake_prove(Noise *noise, HandshakeSecrets secrets, HandshakeMessage *third, Session *session);

/* The server learns the client's key. */
bool handshake_judge(Noise *noise, HandshakeSecrets secrets, const HandshakeMessage *third, PublicKey *client,
                     PasswordProof *proof, Session *session);
