#include "common/net/control.h"

#include "common/base/bytes.h"

#include <string.h>

enum {
    AT_KIND = 3,
    AT_VERSION = 4,
    AT_TOKEN = 6,
    AT_VALUE = 10,
    AT_PLAYERS = CONTROL_SIZE,
    AT_CAPACITY = AT_PLAYERS + 2,
    AT_FLAGS = AT_CAPACITY + 2,
    AT_FINGERPRINT = AT_FLAGS + 1,
    AT_RELEASE = AT_FINGERPRINT + sizeof(Fingerprint) - 1,
    AT_NAME = AT_RELEASE + RELEASE_SIZE - 1,
    AT_MODE = AT_NAME + NAME_SIZE - 1,
    AT_KEPT_SEATS = AT_MODE + MODE_NAME_SIZE - 1,
    AT_TIER = AT_KEPT_SEATS + 2,
    AT_END = AT_TIER + 1,
};

enum { FLAG_PASSWORD = 1, FLAG_PRIVATE = 2, FLAG_DAILY = 4 };

_Static_assert(AT_END <= CONTROL_STATUS_SIZE, "the status must fit");

/* To ENet this would be a compressed datagram, which it never sends here. */
static const uint8_t signature[AT_KIND] = {0xff, 0xff, 'G'};

static size_t size_of(ControlKind kind) {
    return kind == CONTROL_STATUS_REQUEST || kind == CONTROL_STATUS ? CONTROL_STATUS_SIZE : CONTROL_SIZE;
}

size_t control_write(ControlHeader control, uint8_t bytes[CONTROL_STATUS_SIZE]) {
    memset(bytes, 0, CONTROL_STATUS_SIZE);
    memcpy(bytes, signature, sizeof signature);
    bytes[AT_KIND] = (uint8_t)control.kind;
    store_u16(bytes + AT_VERSION, control.version);
    store_u32(bytes + AT_TOKEN, control.token);
    store_u32(bytes + AT_VALUE, control.value);
    return size_of(control.kind);
}

bool control_read(const uint8_t *bytes, size_t size, ControlHeader *control) {
    if (size < CONTROL_SIZE || memcmp(bytes, signature, sizeof signature) != 0 ||
        bytes[AT_KIND] < CONTROL_COOKIE_REQUEST || bytes[AT_KIND] > CONTROL_PIECE) {
        return false;
    }
    *control = (ControlHeader){(ControlKind)bytes[AT_KIND], load_u16(bytes + AT_VERSION),
                               load_u32(bytes + AT_TOKEN), load_u32(bytes + AT_VALUE)};
    return size >= size_of(control->kind);
}

/* A text field is one byte shorter than its array, and is padded with zeroes. */
static void write_text(uint8_t *field, const char *text, size_t array_size) {
    memcpy(field, text, strnlen(text, array_size - 1));
}

static void read_text(const uint8_t *field, char *text, size_t array_size) {
    memcpy(text, field, array_size - 1);
    text[array_size - 1] = '\0';
    text_clean(text, array_size, text);
}

void control_write_status(const ServerStatus *status, uint8_t bytes[CONTROL_STATUS_SIZE]) {
    store_u16(bytes + AT_PLAYERS, status->players);
    store_u16(bytes + AT_CAPACITY, status->capacity);
    store_u16(bytes + AT_KEPT_SEATS, status->kept_seats);
    bytes[AT_FLAGS] =
        (uint8_t)((status->needs_password ? FLAG_PASSWORD : 0) | (status->is_private ? FLAG_PRIVATE : 0) |
                  (status->is_daily ? FLAG_DAILY : 0));
    bytes[AT_TIER] = (uint8_t)status->tier;
    write_text(bytes + AT_FINGERPRINT, status->fingerprint.text, sizeof status->fingerprint.text);
    write_text(bytes + AT_RELEASE, status->release, sizeof status->release);
    write_text(bytes + AT_MODE, status->mode, sizeof status->mode);
    write_text(bytes + AT_NAME, status->name, sizeof status->name);
}

bool control_read_status(const uint8_t bytes[CONTROL_STATUS_SIZE], ServerStatus *status) {
    *status = (ServerStatus){
        .players = load_u16(bytes + AT_PLAYERS),
        .capacity = load_u16(bytes + AT_CAPACITY),
        .kept_seats = load_u16(bytes + AT_KEPT_SEATS),
        .tier = (int8_t)bytes[AT_TIER],
        .is_daily = bytes[AT_FLAGS] & FLAG_DAILY,
        .is_private = bytes[AT_FLAGS] & FLAG_PRIVATE,
        .needs_password = bytes[AT_FLAGS] & FLAG_PASSWORD,
        .protocol_version = load_u16(bytes + AT_VERSION),
    };
    Fingerprint claimed;
    read_text(bytes + AT_FINGERPRINT, claimed.text, sizeof claimed.text);
    read_text(bytes + AT_RELEASE, status->release, sizeof status->release);
    read_text(bytes + AT_MODE, status->mode, sizeof status->mode);
    read_text(bytes + AT_NAME, status->name, sizeof status->name);
    return fingerprint_parse(claimed.text, &status->fingerprint);
}
