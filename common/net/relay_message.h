/* The datagrams that a relay exchanges with hosts and players. docs/relay.md gives their layout. */
#pragma once

#include "common/crypto/password.h"
#include "common/net/address.h"
#include "common/net/control.h"
#include "common/os/udp_socket.h"

#define RELAY_VERSION 1

/* The longest header before a game's datagram, and so the most of one that a relay carries. */
#define RELAY_HEADER_LIMIT 28
#define RELAY_PAYLOAD_LIMIT (DATAGRAM_LIMIT - RELAY_HEADER_LIMIT)

#define RELAY_PROOF_SIZE 16
#define RELAY_LISTINGS_PER_PAGE 9

typedef enum RelayKind {
    RELAY_FROM_PLAYER = 1, /* These four carry a game's datagram. */
    RELAY_TO_HOST,
    RELAY_FROM_HOST,
    RELAY_TO_PLAYER,
    RELAY_PASS, /* The cookie that proves a player's address. */
    RELAY_HELLO,
    RELAY_CHALLENGE,
    RELAY_REGISTER,
    RELAY_ACCEPTED,
    RELAY_REFUSED,
    RELAY_GOODBYE, /* From either end: this session is over, or was never known. */
    RELAY_LIST_REQUEST,
    RELAY_LIST,
} RelayKind;

typedef enum RelayRefusal {
    RELAY_REFUSAL_NONE,
    RELAY_REFUSAL_OTHER_VERSION,
    RELAY_REFUSAL_PRIVATE,
    RELAY_REFUSAL_PASSWORD,
    RELAY_REFUSAL_TOO_MANY_ATTEMPTS,
    RELAY_REFUSAL_FULL,
    RELAY_REFUSAL_TOO_MANY_FROM_ADDRESS,
    RELAY_REFUSAL_COUNT,
} RelayRefusal;

/* Each kind uses a few of the fields. */
typedef struct RelayMessage {
    RelayKind kind;
    uint64_t
        token;     /* A player's pass, a host's session, or the nonce of a registration. Replies repeat it. */
    uint64_t host; /* See relay_host_id. */
    uint64_t grant;  /* The new pass, the challenge's cookie, or the new session. */
    Address address; /* The player's, or in RELAY_ACCEPTED the host's as the relay sees it. */
    PublicKey key;   /* The sender's. */
    uint32_t stamp;  /* The relay's clock at the challenge, in milliseconds. */
    uint8_t version, refusal, asks_password;
    uint16_t page, page_count;
    uint8_t key_proof[RELAY_PROOF_SIZE], password_proof[RELAY_PROOF_SIZE];

    /* All that follows the fields: a game's datagram, a listing, or a page of them. Borrowed. */
    const uint8_t *payload;
    size_t payload_size;
} RelayMessage;

/* Returns the size. A payload of RELAY_PAYLOAD_LIMIT fits the kinds that carry a game's datagram. */
size_t relay_message_write(const RelayMessage *message, uint8_t bytes[DATAGRAM_LIMIT]);
bool relay_message_read(const uint8_t *bytes, size_t size, RelayMessage *message);

/* What players call a host by. */
uint64_t relay_host_id(const Fingerprint *server);

/* A server in a relay's list. */
typedef struct RelayListing {
    ServerStatus status;
    uint16_t round_trip_ms; /* Between the relay and the server. */
} RelayListing;

#define RELAY_LISTING_SIZE ((size_t)CONTROL_STATUS_SIZE + 2)

/* What is read is safe to show. */
void relay_listing_write(const RelayListing *listing, uint8_t bytes[RELAY_LISTING_SIZE]);
bool relay_listing_read(const uint8_t bytes[RELAY_LISTING_SIZE], RelayListing *listing);

/* What only one host and one relay can work out. */
typedef struct RelaySecret {
    uint8_t bytes[KEY_SIZE];
} RelaySecret;

/* False if the other's key is one that gives no secret. */
bool relay_secret_agree(const KeyPair *own, const PublicKey *other, bool is_host, RelaySecret *secret);

/* Fills in a registration's proofs, which cover all its other fields. `password` may be NULL. */
void relay_registration_prove(RelayMessage *registration, const RelaySecret *secret,
                              const PasswordKey *password);
