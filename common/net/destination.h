/* Where a player wants to go, as typed or pasted: HOST, HOST:PORT, or an invitation. */
#pragma once

#include "common/crypto/keys.h"
#include "common/net/address.h"

#define HOST_SIZE 254

typedef struct Destination {
    char host[HOST_SIZE]; /* A name in lower case, or dotted numbers. */
    uint16_t port;
    Fingerprint server; /* Empty unless it came from an invitation. */
} Destination;

typedef struct DestinationText {
    char text[sizeof "gloam://:65535/" + HOST_SIZE + sizeof(Fingerprint)];
} DestinationText;

bool destination_parse(const char *text, Destination *destination, Problem *problem);
Destination destination_of(Address address, Fingerprint server);

/* HOST:PORT. */
DestinationText destination_text(const Destination *destination);

/* gloam://HOST:PORT/FINGERPRINT, with which even a first connection is verified. */
DestinationText destination_invitation(const Destination *destination);

/* May wait many seconds for a name, so keep it off the frame loop. Safe on any thread. */
bool destination_resolve(const Destination *destination, Address *address, Problem *problem);
