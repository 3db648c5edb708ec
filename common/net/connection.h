/* A client's end of one connection at a time: the handshake, then authenticated messages. */
#pragma once

#include "common/net/transport.h"

typedef struct ConnectionDesc {
    Address address;
    KeyPair key;
    Fingerprint server;      /* Any other server key is refused. Empty accepts the first. */
    Password *password;      /* Borrowed, or NULL. */
    Micros timeout;          /* How long to wait before DISCONNECT_NO_ANSWER. */
    AddressList addresses;   /* Unless it is empty, these are raced in place of `address`. */
    InvitationSecret secret; /* Or empty. */
} ConnectionDesc;

typedef enum ConnectionEventKind {
    CONNECTION_OPENED,
    CONNECTION_MESSAGE,
    CONNECTION_CLOSED
} ConnectionEventKind;

typedef struct ConnectionEvent {
    ConnectionEventKind kind;
    Fingerprint server; /* For CONNECTION_OPENED and DISCONNECT_SERVER_KEY_CHANGED. */
    Address address;    /* For CONNECTION_OPENED: the one that answered. */
    Channel channel;    /* These three are for CONNECTION_MESSAGE, and last until the next connection_next. */
    const uint8_t *bytes;
    size_t size;
    DisconnectReason disconnect_reason; /* For CONNECTION_CLOSED. */
} ConnectionEvent;

typedef struct Connection Connection;

/* Borrows the transport. */
Connection *connection_create(Transport *transport);
void connection_destroy(Connection *connection);

/* Abandons any earlier connection without a word, and starts from a fresh local port: ask for
 * transport_descriptor again afterwards. */
void connection_dial(Connection *connection, const ConnectionDesc *desc, Micros now);

/* Reads what has arrived. Then take the results with connection_next until it says false. */
void connection_receive(Connection *connection, Micros now);
bool connection_next(Connection *connection, ConnectionEvent *event);

/* Ignored unless open. */
void connection_send(Connection *connection, Channel channel, const uint8_t *bytes, size_t size);
void connection_flush(Connection *connection, Micros now);

/* Says DISCONNECT_LEFT at once. No event follows. */
void connection_hang_up(Connection *connection, Micros now);

/* When it next has work that no datagram will announce, or NEVER. */
Micros connection_deadline(const Connection *connection);
