#include "common/net/relay_message.h"

#include "common/base/bytes.h"

#include <assert.h>
#include <sodium.h>

/* To ENet this would begin a compressed datagram, and no control datagram begins with it. */
#define MARK 0xfe

enum { AT_KIND = 1, AT_FIELDS };

/* A hello is as large as the challenge that answers it, and a request for the list as large as a pass. */
enum { HELLO_PADDING = 44, LIST_REQUEST_PADDING = 6 };

/* Reads if it has `from`, and otherwise writes. After running out of bytes it does nothing. */
typedef struct RelayCursor {
    const uint8_t *from;
    uint8_t *to;
    size_t at, size;
    bool has_failed;
} RelayCursor;

static void field_bytes(RelayCursor *cursor, uint8_t *bytes, size_t size) {
    cursor->has_failed |= size > cursor->size - cursor->at;
    if (cursor->has_failed) {
        return;
    }
    if (cursor->from) {
        memcpy(bytes, cursor->from + cursor->at, size);
    } else {
        memcpy(cursor->to + cursor->at, bytes, size);
    }
    cursor->at += size;
}

static void field_u16(RelayCursor *cursor, uint16_t *value) {
    uint8_t bytes[2];
    store_u16(bytes, *value);
    field_bytes(cursor, bytes, sizeof bytes);
    *value = load_u16(bytes);
}

static void field_u32(RelayCursor *cursor, uint32_t *value) {
    uint8_t bytes[4];
    store_u32(bytes, *value);
    field_bytes(cursor, bytes, sizeof bytes);
    *value = load_u32(bytes);
}

static void field_u64(RelayCursor *cursor, uint64_t *value) {
    uint32_t high = (uint32_t)(*value >> 32);
    uint32_t low = (uint32_t)*value;
    field_u32(cursor, &high);
    field_u32(cursor, &low);
    *value = (uint64_t)high << 32 | low;
}

static void field_address(RelayCursor *cursor, Address *address) {
    field_bytes(cursor, address->ip.opaque, sizeof address->ip.opaque);
    field_u16(cursor, &address->port);
}

static void field_challenge(RelayCursor *cursor, RelayMessage *message) {
    field_bytes(cursor, message->key.bytes, KEY_SIZE);
    field_u32(cursor, &message->stamp);
    field_u64(cursor, &message->grant);
}

static void fields(RelayCursor *cursor, RelayMessage *message) {
    if (message->kind != RELAY_TO_PLAYER) {
        field_u64(cursor, &message->token);
    }
    switch (message->kind) {
    case RELAY_FROM_PLAYER:
        field_u64(cursor, &message->host);
        break;
    case RELAY_TO_HOST:
    case RELAY_FROM_HOST:
        field_address(cursor, &message->address);
        break;
    case RELAY_TO_PLAYER:
    case RELAY_GOODBYE:
        break;
    case RELAY_PASS:
        field_u64(cursor, &message->grant);
        break;
    case RELAY_HELLO:
        field_bytes(cursor, &message->version, 1);
        field_bytes(cursor, (uint8_t[HELLO_PADDING]){0}, HELLO_PADDING);
        break;
    case RELAY_CHALLENGE:
        field_challenge(cursor, message);
        field_bytes(cursor, &message->asks_password, 1);
        break;
    case RELAY_REGISTER:
        field_challenge(cursor, message);
        field_bytes(cursor, message->key_proof, RELAY_PROOF_SIZE);
        field_bytes(cursor, message->password_proof, RELAY_PROOF_SIZE);
        break;
    case RELAY_ACCEPTED:
        field_u64(cursor, &message->grant);
        field_address(cursor, &message->address);
        break;
    case RELAY_REFUSED:
        field_bytes(cursor, &message->refusal, 1);
        break;
    case RELAY_LIST_REQUEST:
        field_u16(cursor, &message->page);
        field_bytes(cursor, (uint8_t[LIST_REQUEST_PADDING]){0}, LIST_REQUEST_PADDING);
        break;
    case RELAY_LIST:
        field_u16(cursor, &message->page);
        field_u16(cursor, &message->page_count);
        break;
    }
}

static bool payload_suits(RelayKind kind, size_t size) {
    switch (kind) {
    case RELAY_FROM_PLAYER:
    case RELAY_TO_HOST:
    case RELAY_FROM_HOST:
    case RELAY_TO_PLAYER:
        return size > 0 && size <= RELAY_PAYLOAD_LIMIT;
    case RELAY_REGISTER:
        return size == 0 || size == RELAY_LISTING_SIZE;
    case RELAY_LIST:
        return size % RELAY_LISTING_SIZE == 0 && size <= RELAY_LISTINGS_PER_PAGE * RELAY_LISTING_SIZE;
    default:
        return size == 0;
    }
}

size_t relay_message_write(const RelayMessage *message, uint8_t bytes[DATAGRAM_LIMIT]) {
    assert(payload_suits(message->kind, message->payload_size));
    bytes[0] = MARK;
    bytes[AT_KIND] = (uint8_t)message->kind;
    RelayCursor cursor = {.to = bytes, .at = AT_FIELDS, .size = DATAGRAM_LIMIT};
    RelayMessage copy = *message;
    fields(&cursor, &copy);
    if (message->payload_size > 0) {
        memcpy(bytes + cursor.at, message->payload, message->payload_size);
    }
    return cursor.at + message->payload_size;
}

bool relay_message_read(const uint8_t *bytes, size_t size, RelayMessage *message) {
    if (size < AT_FIELDS || bytes[0] != MARK || bytes[AT_KIND] < RELAY_FROM_PLAYER ||
        bytes[AT_KIND] > RELAY_LIST) {
        return false;
    }
    *message = (RelayMessage){.kind = (RelayKind)bytes[AT_KIND]};
    RelayCursor cursor = {.from = bytes, .at = AT_FIELDS, .size = size};
    fields(&cursor, message);
    message->payload = bytes + cursor.at;
    message->payload_size = size - cursor.at;
    return !cursor.has_failed && payload_suits(message->kind, message->payload_size);
}

uint64_t relay_host_id(const Fingerprint *server) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const uint8_t *)server->text, strlen(server->text));
    return (uint64_t)load_u32(hash) << 32 | load_u32(hash + 4);
}

void relay_listing_write(const RelayListing *listing, uint8_t bytes[RELAY_LISTING_SIZE]) {
    control_write((ControlHeader){CONTROL_STATUS, .version = listing->status.protocol_version}, bytes);
    control_write_status(&listing->status, bytes);
    store_u16(bytes + CONTROL_STATUS_SIZE, listing->round_trip_ms);
}

bool relay_listing_read(const uint8_t bytes[RELAY_LISTING_SIZE], RelayListing *listing) {
    listing->round_trip_ms = load_u16(bytes + CONTROL_STATUS_SIZE);
    return control_read_status(bytes, &listing->status);
}

bool relay_secret_agree(const KeyPair *own, const PublicKey *other, bool is_host, RelaySecret *secret) {
    uint8_t unused[crypto_kx_SESSIONKEYBYTES];
    const uint8_t *own_public = own->public_key.bytes;
    int failure =
        is_host ? crypto_kx_client_session_keys(unused, secret->bytes, own_public, own->secret, other->bytes)
                : crypto_kx_server_session_keys(secret->bytes, unused, own_public, own->secret, other->bytes);
    return failure == 0;
}

/* The password's proof rests on a value that never travels, so an eavesdropper cannot test guesses. */
void relay_registration_prove(RelayMessage *registration, const RelaySecret *secret,
                              const PasswordKey *password) {
    memset(registration->key_proof, 0, RELAY_PROOF_SIZE);
    memset(registration->password_proof, 0, RELAY_PROOF_SIZE);
    uint8_t bytes[DATAGRAM_LIMIT];
    uint8_t of_key[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256(of_key, bytes, relay_message_write(registration, bytes), secret->bytes);
    memcpy(registration->key_proof, of_key, RELAY_PROOF_SIZE);
    if (password) {
        uint8_t of_password[crypto_auth_hmacsha256_BYTES];
        crypto_auth_hmacsha256(of_password, of_key, sizeof of_key, password->bytes);
        memcpy(registration->password_proof, of_password, RELAY_PROOF_SIZE);
    }
}
