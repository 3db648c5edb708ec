/* A client's end of one connection at a time: the handshake, then authenticated messages. */
#pragma once

#include "common/net/farewell.h"
#include "common/net/keys.h"
#include "common/net/password.h"
#include "common/net/transport.h"

#include <stddef.h>

typedef struct DialDesc {
    Address address;
    KeyPair key;
    Fingerprint server; /* Any other server key is refused. Empty accepts the first. */
    Password *password; /* Borrowed, or NULL. */
    Micros patience;    /* How long to wait before FAREWELL_NO_ANSWER. */
} DialDesc;

typedef enum DialerEventKind { DIALER_OPENED, DIALER_MESSAGE, DIALER_CLOSED } DialerEventKind;

typedef struct DialerEvent {
    DialerEventKind kind;
    Fingerprint server; /* For DIALER_OPENED and FAREWELL_SERVER_KEY_CHANGED. */
    Channel channel;    /* These three are for DIALER_MESSAGE, and last until the next dialer_next. */
    const uint8_t *bytes;
    size_t size;
    Farewell farewell; /* For DIALER_CLOSED. */
} DialerEvent;

typedef struct Dialer Dialer;

/* Borrows the transport. */
Dialer *dialer_create(Transport *transport);
void dialer_destroy(Dialer *dialer);

/* Abandons any earlier connection without a word, and starts from a fresh local port: ask for
 * transport_descriptor again afterwards. */
void dialer_dial(Dialer *dialer, const DialDesc *desc, Micros now);

/* Reads what has arrived. Then take the results with dialer_next until it says false. */
void dialer_receive(Dialer *dialer, Micros now);
bool dialer_next(Dialer *dialer, DialerEvent *event);

/* Ignored unless open. */
void dialer_send(Dialer *dialer, Channel channel, const uint8_t *bytes, size_t size);
void dialer_flush(Dialer *dialer, Micros now);

/* Says FAREWELL_LEFT at once. No event follows. */
void dialer_hang_up(Dialer *dialer, Micros now);

/* When it next has work that no datagram will announce, or NEVER. */
Micros dialer_deadline(const Dialer *dialer);
