/* Where a player wants to go, as typed or pasted: HOST, HOST:PORT, or an invitation. An invitation is
 *
 *     gloam://HOST:PORT/FINGERPRINT/SECRET+WAY+WAY
 *
 * in which the secret and the further ways may be missing. A way with a kind may stand for HOST:PORT. */
#pragma once

#include "common/crypto/invitation_secret.h"
#include "common/net/address.h"

#define HOST_SIZE 254
#define WAYS_LIMIT 6
#define WAY_KIND_SIZE 12

/* Of HOST[:PORT]. */
#define RELAY_TEXT_SIZE (HOST_SIZE + 8)

/* Of what is typed, with the closing zero. */
#define DESTINATION_TEXT_SIZE 1024

/* One way to a server: [KIND=]HOST[:PORT]. */
typedef struct Way {
    char kind[WAY_KIND_SIZE]; /* Empty if the server itself is there. Otherwise who is, such as `relay`. */
    char host[HOST_SIZE];     /* A name in lower case, or an IP address without brackets. */
    uint16_t port;            /* With a kind, 0 stands for that kind's usual port. */
} Way;

typedef struct Destination {
    size_t way_count;
    Way ways[WAYS_LIMIT];
    Fingerprint server;      /* Empty unless it came from an invitation. */
    InvitationSecret secret; /* Empty unless the invitation had one. */
} Destination;

typedef struct DestinationText {
    char text[sizeof "gloam:////" + sizeof(Fingerprint) + sizeof(InvitationSecret) +
              WAYS_LIMIT * (sizeof "+=[]:65535" + WAY_KIND_SIZE + HOST_SIZE)];
} DestinationText;

/* Takes off the quotes, brackets and stops that chats and sentences put round it. No message repeats a
 * secret. */
bool destination_parse(const char *text, Destination *destination, Problem *problem);

/* The same, but a first way that names no port gets this one. */
bool destination_parse_on_port(const char *text, uint16_t port, Destination *destination, Problem *problem);

/* Takes HOST[:PORT] as a person may paste it, and gives the way through that relay. */
bool way_parse_relay(const char *text, Way *way, Problem *problem);

/* For option tables, where it may be empty. */
bool way_check_relay(const char *text, Problem *problem);

bool way_is_relay(const Way *way);

/* With the usual port of its kind in place of 0. */
uint16_t way_port(const Way *way);

Way way_of(Address address);
bool way_equal(const Way *a, const Way *b);

/* [KIND=]HOST:PORT. */
DestinationText way_text(const Way *way);

/* The same without the kind. */
DestinationText way_address_text(const Way *way);

Destination destination_of(Address address, Fingerprint server);

/* For people, by the first way. A relay has many games, so one there is named by its key too. */
DestinationText destination_text(const Destination *destination);

/* With the fingerprint, by which even a first connection is verified, and without any secret. */
DestinationText destination_invitation(const Destination *destination);

/* With the secret too. Only for the eyes of somebody who may let others in. */
DestinationText destination_secret_invitation(const Destination *destination);

/* Whether resolving it needs a name look-up. */
bool destination_has_names(const Destination *destination);

/* Those on this machine's own networks come first, and relays last. Ways of other kinds are skipped. It fails
 * only if there is none. It may wait many seconds for a name, so keep it off the frame loop. Safe on any
 * thread. */
bool destination_resolve(const Destination *destination, AddressList *addresses, Problem *problem);
