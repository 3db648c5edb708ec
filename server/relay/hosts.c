#include "server/relay/hosts.h"

#include <sodium.h>

/* A host registers every 4 s. */
#define HOST_TIMEOUT (20 * SECOND)
#define CHALLENGE_LIFE_MS 5000

#define LEAST_ARRIVAL_BURST 16
#define ARRIVAL_PERIOD (30 * SECOND)

static const Rate wrong_password_rate = {.burst = 5, .interval = 12 * SECOND};
static const Rate refusal_line_rate = {.burst = 20, .interval = 3 * SECOND};
static const Rate list_rate_each = {.burst = 128, .interval = SECOND / 32};
static const Rate list_rate_all = {.burst = 1000, .interval = SECOND / 1000};

/* Each costs about 50 µs, and players wait meanwhile. */
static const Rate key_agreement_rate = {.burst = 256, .interval = SECOND / 1000};

static uint32_t stamp_now(const Relay *relay) {
    return (uint32_t)(relay->now / MILLISECOND);
}

static void send_refusal(Relay *relay, const Incoming *to, uint64_t nonce, RelayRefusal refusal) {
    relay->counts.refusals[refusal]++;
    relay_send(relay, &to->route,
               &(RelayMessage){RELAY_REFUSED, .token = nonce, .refusal = (uint8_t)refusal});
}

/* Only of a proved address, or anybody could put another's in the log. */
static void refuse(Relay *relay, const Incoming *to, uint64_t nonce, RelayRefusal refusal) {
    send_refusal(relay, to, nonce, refusal);
    if (token_bucket_take(&relay->refusal_lines, refusal_line_rate, relay->now)) {
        AddressText address = address_text(to->origin.address);
        const char *reason = relay_refusal_name(refusal);
        log_event(relay->desc.log, LEVEL_INFO, "host_refused",
                  FIELDS(TEXT_FIELD("address", address.text), TEXT_FIELD("reason", reason)),
                  "a host was refused: %s (%s)", reason, address.text);
    }
}

void hosts_hear_hello(Relay *relay, const Incoming *from, const RelayMessage *hello) {
    if (hello->version != RELAY_VERSION) {
        send_refusal(relay, from, hello->token, RELAY_REFUSAL_OTHER_VERSION);
        return;
    }
    uint32_t stamp = stamp_now(relay);
    relay_send(relay, &from->route,
               &(RelayMessage){RELAY_CHALLENGE, .token = hello->token,
                               .grant = relay_cookie(relay, COOKIE_CHALLENGE, from, stamp),
                               .key = relay->desc.key.public_key, .stamp = stamp,
                               .asks_password = relay->desc.password != NULL});
}

static void log_host(const Relay *relay, const RelayHost *host, const char *event, const char *what) {
    AddressText address = address_text(host->address);
    Fingerprint key = public_key_fingerprint(&host->key);
    log_event(relay->desc.log, LEVEL_INFO, event,
              FIELDS(TEXT_FIELD("key", key.text), TEXT_FIELD("address", address.text)), "host %s %s (%s)",
              key.text, what, address.text);
}

static void remove_host(Relay *relay, RelayHost *host) {
    id_map_remove(&relay->host_by_id, host->id);
    id_map_remove(&relay->host_by_session, host->session);
    census_remove(&relay->host_census, host->address.ip);
    list_remove(&relay->hosts, host);
    relay->counts.listed_hosts -= host->is_listed;
    sodium_memzero(host, sizeof *host);
    free(host);
}

/* Its players know it only by its ID, so they follow it to a new address. */
static RelayHost *add_host(Relay *relay, const Incoming *from, RelayHost described) {
    RelayHost *before = id_map_get(&relay->host_by_id, described.id);
    bool has_moved = before != NULL;
    if (before) {
        remove_host(relay, before);
    }
    RelayHost *host = duplicate(&described, sizeof described);
    randombytes_buf(&host->session, sizeof host->session);
    host->address = from->origin.address;
    id_map_put(&relay->host_by_id, host->id, host);
    id_map_put(&relay->host_by_session, host->session, host);
    census_add(&relay->host_census, host->address.ip);
    list_add(&relay->hosts, host);
    relay->counts.host_arrivals += !has_moved;
    log_host(relay, host, has_moved ? "host_moved" : "host_registered", has_moved ? "moved" : "registered");
    return host;
}

/* `known` is the host of that key if it is registered from elsewhere. */
static RelayRefusal judge_arrival(Relay *relay, Origin origin, const RelayHost *known) {
    const RelayOptions *options = relay->desc.options;
    if (!options->is_public && !relay->desc.password && !origin.is_neighbour) {
        return RELAY_REFUSAL_PRIVATE;
    }
    int64_t burst = MAX(2 * options->hosts_per_address, LEAST_ARRIVAL_BURST);
    if (!address_limiter_has(relay->guessers, origin, wrong_password_rate, relay->now) ||
        !address_limiter_take(relay->registrants, origin, (Rate){burst, ARRIVAL_PERIOD / burst},
                              relay->now)) {
        return RELAY_REFUSAL_TOO_MANY_ATTEMPTS;
    }
    if (!known && relay->hosts.count >= (size_t)options->max_hosts) {
        return RELAY_REFUSAL_FULL;
    }
    bool keeps_its_place = known && ip_same_group(known->address.ip, origin.address.ip);
    return keeps_its_place || census_has_room(&relay->host_census, origin, options->hosts_per_address)
               ? RELAY_REFUSAL_NONE
               : RELAY_REFUSAL_TOO_MANY_FROM_ADDRESS;
}

static bool check_proofs(Relay *relay, const Incoming *from, const RelayMessage *registration,
                         const RelaySecret *secret) {
    RelayMessage expected = *registration;
    relay_registration_prove(&expected, secret, relay->desc.password);
    if (sodium_memcmp(expected.key_proof, registration->key_proof, RELAY_PROOF_SIZE) != 0) {
        relay->counts.drops[RELAY_DROP_UNPROVED]++;
        return false;
    }
    if (sodium_memcmp(expected.password_proof, registration->password_proof, RELAY_PROOF_SIZE) != 0) {
        address_limiter_take(relay->guessers, from->origin, wrong_password_rate, relay->now);
        refuse(relay, from, registration->token, RELAY_REFUSAL_PASSWORD);
        return false;
    }
    return true;
}

/* Returns NULL if it is refused or ignored. */
static RelayHost *admit(Relay *relay, const Incoming *from, const RelayMessage *registration) {
    Fingerprint fingerprint = public_key_fingerprint(&registration->key);
    RelayHost described = {.id = relay_host_id(&fingerprint), .key = registration->key};
    RelayHost *known = id_map_get(&relay->host_by_id, described.id);
    /* A replay must not bring back an old address or listing. */
    if (known && (!public_key_equal(&known->key, &registration->key) ||
                  (int32_t)(registration->stamp - known->stamp) < 0)) {
        relay->counts.drops[RELAY_DROP_UNPROVED]++;
        return NULL;
    }
    if (known && route_equal(&known->route, &from->route)) {
        return check_proofs(relay, from, registration, &known->secret) ? known : NULL;
    }
    RelayRefusal refusal = judge_arrival(relay, from->origin, known);
    if (refusal != RELAY_REFUSAL_NONE) {
        refuse(relay, from, registration->token, refusal);
        return NULL;
    }
    if (!token_bucket_take(&relay->key_agreements, key_agreement_rate, relay->now)) {
        relay->counts.drops[RELAY_DROP_RATE]++;
        return NULL;
    }
    if (!relay_secret_agree(&relay->desc.key, &registration->key, false, &described.secret)) {
        relay->counts.drops[RELAY_DROP_UNPROVED]++;
        return NULL;
    }
    return check_proofs(relay, from, registration, &described.secret) ? add_host(relay, from, described)
                                                                      : NULL;
}

/* The text is cleaned, and the key and the round trip are the relay's own findings. */
static void take_listing(Relay *relay, RelayHost *host, const RelayMessage *registration) {
    RelayListing listing;
    relay->counts.listed_hosts -= host->is_listed;
    host->is_listed = registration->payload_size > 0 && relay_listing_read(registration->payload, &listing);
    relay->counts.listed_hosts += host->is_listed;
    if (host->is_listed) {
        listing.status.fingerprint = public_key_fingerprint(&host->key);
        listing.round_trip_ms = (uint16_t)(stamp_now(relay) - registration->stamp);
        relay_listing_write(&listing, host->listing);
    }
}

void hosts_hear_registration(Relay *relay, const Incoming *from, const RelayMessage *registration) {
    if (stamp_now(relay) - registration->stamp > CHALLENGE_LIFE_MS ||
        registration->grant != relay_cookie(relay, COOKIE_CHALLENGE, from, registration->stamp)) {
        relay->counts.drops[RELAY_DROP_UNPROVED]++;
        return;
    }
    RelayHost *host = admit(relay, from, registration);
    if (!host) {
        return;
    }
    host->route = from->route;
    host->heard_at = relay->now;
    host->stamp = registration->stamp;
    take_listing(relay, host, registration);
    relay_send(relay, &host->route,
               &(RelayMessage){RELAY_ACCEPTED, .token = registration->token, .grant = host->session,
                               .address = host->address});
}

RelayHost *hosts_find(const Relay *relay, const Route *route, uint64_t session) {
    RelayHost *host = id_map_get(&relay->host_by_session, session);
    return host && route_equal(&host->route, route) ? host : NULL;
}

void hosts_hear_goodbye(Relay *relay, const Incoming *from, const RelayMessage *goodbye) {
    RelayHost *host = hosts_find(relay, &from->route, goodbye->token);
    if (host) {
        log_host(relay, host, "host_left", "left");
        remove_host(relay, host);
    } else {
        relay->counts.drops[RELAY_DROP_UNPROVED]++;
    }
}

void hosts_send_list(Relay *relay, const Incoming *to, const RelayMessage *request) {
    if (!address_limiter_take(relay->browsers, to->origin, list_rate_each, relay->now) ||
        !token_bucket_take(&relay->list_pages, list_rate_all, relay->now)) {
        relay->counts.drops[RELAY_DROP_RATE]++;
        return;
    }
    uint8_t page[RELAY_LISTINGS_PER_PAGE * RELAY_LISTING_SIZE];
    size_t size = 0;
    size_t listed = 0;
    for (size_t i = 0; i < relay->hosts.count && size < sizeof page; i++) {
        const RelayHost *host = relay->hosts.items[i];
        if (host->is_listed && listed++ / RELAY_LISTINGS_PER_PAGE == request->page) {
            memcpy(page + size, host->listing, RELAY_LISTING_SIZE);
            size += RELAY_LISTING_SIZE;
        }
    }
    uint64_t page_count =
        (relay->counts.listed_hosts + RELAY_LISTINGS_PER_PAGE - 1) / RELAY_LISTINGS_PER_PAGE;
    relay->counts.list_pages++;
    relay_send(relay, &to->route,
               &(RelayMessage){RELAY_LIST, .token = request->token, .page = request->page,
                               .page_count = (uint16_t)page_count, .payload = page, .payload_size = size});
}

void hosts_forget_silent(Relay *relay) {
    for (size_t i = relay->hosts.count; i-- > 0;) {
        RelayHost *host = relay->hosts.items[i];
        if (relay->now - host->heard_at >= HOST_TIMEOUT) {
            log_host(relay, host, "host_lost", "went silent");
            remove_host(relay, host);
        }
    }
}

void hosts_dismiss_all(Relay *relay) {
    while (relay->hosts.count > 0) {
        RelayHost *host = relay->hosts.items[0];
        relay_send(relay, &host->route, &(RelayMessage){RELAY_GOODBYE, .token = host->session});
        remove_host(relay, host);
    }
}
