/* The datagrams that share the game port with ENet: cookies, refusals, status, probes and pieces. No reply is
 * larger than its request, so a forged sender gains nothing by asking. */
#pragma once

#include "common/base/text.h"
#include "common/crypto/keys.h"

#define CONTROL_SIZE 14
#define CONTROL_STATUS_SIZE 128
#define MODE_NAME_SIZE 17
#define RELEASE_SIZE 17

typedef enum ControlKind {
    CONTROL_COOKIE_REQUEST = 1,
    CONTROL_COOKIE,
    CONTROL_REFUSAL,
    CONTROL_STATUS_REQUEST,
    CONTROL_STATUS,
    CONTROL_PROBE, /* These three belong to a connection, and have its ID as their token. */
    CONTROL_ECHO,
    CONTROL_PIECE,
} ControlKind;

/* This layout is the same in every protocol version, so that any two programs can tell that they differ. */
typedef struct ControlHeader {
    ControlKind kind;
    uint16_t version;
    uint32_t token; /* Chosen by the client and echoed, so that only who saw the request can reply. */
    uint32_t value; /* The cookie, or a refusal's DisconnectReason. */
} ControlHeader;

/* Writes the header, and zeroes what its kind has after it. Returns the size. */
size_t control_write(ControlHeader control, uint8_t bytes[CONTROL_STATUS_SIZE]);
bool control_read(const uint8_t *bytes, size_t size, ControlHeader *control);

/* What anyone may learn without joining. None of it is authenticated. */
typedef struct ServerStatus {
    char name[NAME_SIZE];
    uint16_t players, capacity;
    uint16_t kept_seats;       /* For players whose links failed. They count toward the capacity too. */
    char mode[MODE_NAME_SIZE]; /* Empty from a release that had only one. */
    int8_t tier;               /* Its number. */
    bool is_daily;
    bool is_private; /* It then answers only neighbours. */

    /* The listener fills in the rest. */
    bool needs_password;
    uint16_t protocol_version;
    char release[RELEASE_SIZE];
    Fingerprint fingerprint;
} ServerStatus;

/* The part after the header. What is read is safe to show. */
void control_write_status(const ServerStatus *status, uint8_t bytes[CONTROL_STATUS_SIZE]);
bool control_read_status(const uint8_t bytes[CONTROL_STATUS_SIZE], ServerStatus *status);
