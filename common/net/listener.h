/* The server's end of every connection: handshakes in, authenticated messages out. */
#pragma once

#include "common/net/control.h"
#include "common/net/transport.h"

typedef enum ListenerEventKind {
    LISTENER_OPENED, /* The handshake is done. The owner admits the peer, or closes with a reason. */
    LISTENER_MESSAGE,
    LISTENER_CLOSED, /* Only after LISTENER_OPENED, and never after listener_close. */
} ListenerEventKind;

typedef struct ListenerEvent {
    ListenerEventKind kind;
    Slot slot;     /* Reused only after its LISTENER_CLOSED, or listener_close. */
    PublicKey key; /* These three are for LISTENER_OPENED. */
    Origin origin;
    PasswordProof proof;
    Channel channel; /* These three are for LISTENER_MESSAGE, and last until the next listener_next. */
    const uint8_t *bytes;
    size_t size;
    DisconnectReason disconnect_reason; /* For LISTENER_CLOSED. */
} ListenerEvent;

typedef struct ListenerDesc {
    Transport *transport; /* Borrowed, and outlives the listener. */
    KeyPair key;
    uint16_t connections_per_address; /* 0 for no limit. This machine has none. */
} ListenerDesc;

typedef struct Listener Listener;

Listener *listener_create(const ListenerDesc *desc);
void listener_destroy(Listener *listener);

/* These apply to later arrivals. A NULL key asks for no password. */
void listener_set_password(Listener *listener, const PasswordKey *key);
void listener_set_invitation(Listener *listener, const InvitationSecret *secret);
void listener_set_connections_per_address(Listener *listener, uint16_t limit);

/* Status queries go unanswered until the first call. Cheap enough for every join and leave. */
void listener_set_status(Listener *listener, const ServerStatus *status);

TransportCounts listener_counts(const Listener *listener);

/* Reads what has arrived, within a budget. Then take the results with listener_next until it says false. */
void listener_receive(Listener *listener, Micros now);
bool listener_next(Listener *listener, ListenerEvent *event);

/* Queues a message. A peer that lets too much pile up is closed, with an event. */
void listener_send(Listener *listener, Slot slot, Channel channel, const uint8_t *bytes, size_t size);

/* Sends all that is queued, in one datagram for each peer where it fits. */
void listener_flush(Listener *listener, Micros now);

/* Tells the peer why, after whatever reliable messages are queued. */
void listener_close(Listener *listener, Slot slot, DisconnectReason reason);

/* Whether no peer is connected, connecting or closing, so that only a datagram can give it work. */
bool listener_is_idle(const Listener *listener);

/* Peers that are connected, connecting or closing. */
size_t listener_peer_count(const Listener *listener);
