/* The server that a run connects to, and the link that it goes over. */
#pragma once

#include "client/core/client.h"
#include "common/net/destination.h"
#include "common/net/impairment.h"

typedef struct Venue {
    Destination destination; /* Its fingerprint is filled in once a guest has joined. */
    Address address;
    Password *password; /* Borrowed, or NULL. */
    Impairment impairment;
} Venue;

/* A client with a socket of its own. All zero is none. */
typedef struct Guest {
    Transport *transport;
    Client *client;
} Guest;

/* `seed` decides what the impaired link does. */
bool guest_connect(Guest *guest, const Venue *venue, KeyPair key, Hello hello, uint64_t seed, Micros now,
                   Problem *problem);

/* Says goodbye and frees it. */
void guest_close(Guest *guest, Micros now);

/* When its client is next worth updating, as one of `guests` in this process. */
Micros guest_deadline(const Guest *guest, const Venue *venue, size_t guests, Micros now);

/* The cause and the cure, with the server's address. Returns false. */
bool venue_explain(const Venue *venue, const ClientState *state, Problem *problem);
