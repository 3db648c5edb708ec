#include "server/relay/relay.h"

#include "server/relay/hosts.h"
#include "server/relay/players.h"

#include <sodium.h>

/* A server gives up on a silent client no later than this. */
#define PLAYER_TIMEOUT (10 * SECOND)
#define SWEEP_PERIOD SECOND

Relay *relay_create(const RelayDesc *desc) {
    crypto_start();
    Relay *relay = allocate(1, sizeof *relay);
    relay->desc = *desc;
    crypto_shorthash_keygen(relay->cookie_key);
    randombytes_buf(&relay->map_secret, sizeof relay->map_secret);
    relay->host_census = census_create();
    relay->player_census = census_create();
    relay->registrants = address_limiter_create();
    relay->guessers = address_limiter_create();
    relay->browsers = address_limiter_create();
    return relay;
}

void relay_destroy(Relay *relay) {
    hosts_dismiss_all(relay);
    players_forget(relay, NEVER);
    list_free(&relay->hosts);
    list_free(&relay->players);
    id_map_free(&relay->host_by_id);
    id_map_free(&relay->host_by_session);
    id_map_free(&relay->player_by_path);
    census_destroy(&relay->host_census);
    census_destroy(&relay->player_census);
    address_limiter_destroy(relay->registrants);
    address_limiter_destroy(relay->guessers);
    address_limiter_destroy(relay->browsers);
    sodium_memzero(relay, sizeof *relay);
    free(relay);
}

void relay_hear(Relay *relay, const Incoming *incoming, Micros now) {
    relay->now = now;
    RelayMessage message;
    if (incoming->origin.address.port == 0 ||
        !relay_message_read(incoming->bytes, incoming->size, &message)) {
        relay->counts.drops[RELAY_DROP_MALFORMED]++;
        return;
    }
    switch (message.kind) {
    case RELAY_FROM_PLAYER:
        players_carry_to_host(relay, incoming, &message);
        break;
    case RELAY_FROM_HOST:
        players_carry_from_host(relay, incoming, &message);
        break;
    case RELAY_HELLO:
        hosts_hear_hello(relay, incoming, &message);
        break;
    case RELAY_REGISTER:
        hosts_hear_registration(relay, incoming, &message);
        break;
    case RELAY_GOODBYE:
        hosts_hear_goodbye(relay, incoming, &message);
        break;
    case RELAY_LIST_REQUEST:
        if (players_check_pass(relay, incoming, message.token)) {
            hosts_send_list(relay, incoming, &message);
        }
        break;
    default:
        /* Its own replies get none, so two relays cannot be set talking to each other. */
        relay->counts.drops[RELAY_DROP_MALFORMED]++;
    }
}

Micros relay_step(Relay *relay, Micros now) {
    relay->now = now;
    if (now >= relay->next_sweep) {
        relay->next_sweep = now + SWEEP_PERIOD;
        hosts_forget_silent(relay);
        players_forget(relay, now - PLAYER_TIMEOUT);
    }
    return relay->hosts.count > 0 || relay->players.count > 0 ? relay->next_sweep : NEVER;
}

RelayCounts relay_counts(const Relay *relay) {
    RelayCounts counts = relay->counts;
    counts.hosts = relay->hosts.count;
    counts.players = relay->players.count;
    return counts;
}
