/* What came of asking a router to let a UDP port in. Of all that a router says, only addresses and numbers
 * are kept, so none of its text reaches a log or a screen. */
#pragma once

#include "common/os/network.h"

/* From MAPPING_NO_ROUTER on, a later one says more than an earlier one. */
typedef enum MappingState {
    MAPPING_OFF,
    MAPPING_ASKING,
    MAPPING_NEEDLESS,      /* The machine has a public address, or the router has no firewall for IPv6. */
    MAPPING_NOT_LISTENING, /* The port is not bound at the address that the router would forward to. */
    MAPPING_NO_ROUTER,
    MAPPING_REFUSED,
    MAPPING_PORTS_TAKEN,
    MAPPING_NO_OUTER_ADDRESS, /* It is offline, or withholds an outer address that is not public. */
    MAPPING_BEHIND_NAT,       /* Its outer address is not public, so another NAT stands beyond it. */
    MAPPING_POSSIBLE,         /* It answers, and has not been asked for the port. */
    MAPPING_GRANTED,
} MappingState;

typedef struct Mapping {
    MappingState state;
    const char *protocol; /* Static. Set once a router has answered. */
    Address outside;      /* Where callers go if it is granted, or else the outer address if that is known. */
} Mapping;

typedef struct MappingRequest {
    Ip router;
    Address inside;
    uint16_t outside_port; /* Preferred. */
    uint32_t lease_seconds;
    bool only_looks;
} MappingRequest;

/* What a router's outer address means for a mapping. IP_ANY stands for none. */
static inline Mapping mapping_at(const char *protocol, Ip outer) {
    MappingState state = !ip_is_v4(outer) || ip_is_any(outer) ? MAPPING_NO_OUTER_ADDRESS
                         : ip_is_public(outer)                ? MAPPING_POSSIBLE
                                                              : MAPPING_BEHIND_NAT;
    return (Mapping){state, protocol, {outer, 0}};
}
