/* One end of an open connection: seals messages into packets, and opens each genuine packet once. */
#pragma once

#include "common/crypto/cipher.h"
#include "common/net/disconnect_reason.h"
#include "common/net/transport.h"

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

/* A disconnect code that the other end can trust: the farewell in the low byte, under 24 bits of tag. A
 * forger gets a single guess, since any code ends the connection. */
uint32_t session_seal_disconnect_reason(const Session *session, DisconnectReason disconnect_reason);

/* DISCONNECT_NONE unless the other end sealed it. */
DisconnectReason session_open_disconnect_reason(const Session *session, uint32_t code);
