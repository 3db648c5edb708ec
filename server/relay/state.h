/* What a relay holds. Only this folder includes it. */
#pragma once

#include "common/base/list.h"
#include "common/net/rate_limit.h"
#include "server/relay/census.h"
#include "server/relay/relay.h"

typedef struct RelayHost {
    uint64_t id, session;
    PublicKey key;
    RelaySecret secret;
    Route route;
    Address address;
    Micros heard_at; /* Its latest registration. */
    uint32_t stamp;  /* Of that one's challenge. */
    bool is_listed;
    uint8_t listing[RELAY_LISTING_SIZE];
} RelayHost;

/* A proved address that is calling one host. */
typedef struct RelayPlayer {
    uint64_t host, pass;
    Route route;
    Address address;
    Micros heard_at;
    TokenBucket up, down;
} RelayPlayer;

struct Relay {
    RelayDesc desc;
    Micros now, next_sweep;
    RelayCounts counts;
    uint8_t cookie_key[16];
    uint64_t map_secret;

    List hosts, players; /* These own them. */
    IdMap host_by_id, host_by_session, player_by_path;
    Census host_census, player_census;

    AddressLimiter *registrants, *guessers, *browsers;
    TokenBucket key_agreements, list_pages, refusal_lines;
};

typedef enum CookieUse { COOKIE_PASS, COOKIE_CHALLENGE } CookieUse;

/* What only somebody who receives at that address can know. */
uint64_t relay_cookie(const Relay *relay, CookieUse use, const Incoming *from, uint64_t time);

void relay_send(const Relay *relay, const Route *route, const RelayMessage *message);
