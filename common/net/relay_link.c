#include "common/net/relay_link.h"

#include "common/base/util.h"
#include "common/net/relay_message.h"
#include "common/os/task.h"

#include <sodium.h>
#include <stdlib.h>

/* Routers forget a quiet path after as little as 30 s. This also bounds how long a relay that crashed goes
 * without knowing an idle host. */
#define RENEWAL_PERIOD (4 * SECOND)

#define QUICK_RETRY (250 * MILLISECOND)
#define SLOW_RETRY (2 * SECOND)
#define QUICK_RETRIES_FOR (15 * SECOND)
#define RETRY_AFTER_REFUSAL (15 * SECOND)
#define LEAST_PAUSE (50 * MILLISECOND)

/* After this long without an answer the relay counts as gone, and is sought at all its addresses. */
#define PATIENCE (3 * SECOND)
#define LOOK_UP_PERIOD (10 * SECOND)
#define TASK_POLL (10 * MILLISECOND)

#define PASSWORD_LIMIT 256

typedef struct RelayLookup {
    Destination relay;
    AddressList addresses;
    Problem problem;
} RelayLookup;

typedef struct RelayPassword {
    char text[PASSWORD_LIMIT];
    PublicKey relay; /* For which `key` was derived. */
    PasswordKey key;
} RelayPassword;

struct RelayLink {
    Endpoint *endpoint;
    Way way;
    KeyPair key;
    RelayView view;

    Task *look_up;
    AddressList addresses;
    Micros next_look_up;

    Task *deriving;
    RelayPassword password;
    PublicKey relay_key; /* With which `secret` was agreed. */
    RelaySecret secret;

    uint64_t nonce;
    Micros calling_since; /* NEVER between registrations. */
    Micros last_hello, next_hello;
    bool awaits_challenge;
    bool is_listed;
    uint8_t listing[RELAY_LISTING_SIZE];

    Route route; /* These two are of the latest registration. The route has no port before the first. */
    uint64_t session;
};

static void look_up(void *data) {
    RelayLookup *names = data;
    destination_resolve(&names->relay, &names->addresses, &names->problem);
}

static void derive(void *data) {
    RelayPassword *password = data;
    password->key = password_key_derive(password->text, &password->relay);
}

static void describe(RelayLink *link, RelayState state, const char *words) {
    link->view.state = state;
    problem_set(&link->view.reason, "the relay %.270s %.200s", way_address_text(&link->way).text, words);
}

RelayLink *relay_link_create(const RelayLinkDesc *desc, Endpoint *endpoint) {
    RelayLink *link = allocate(1, sizeof *link);
    link->endpoint = endpoint;
    link->way = desc->relay;
    link->key = desc->key;
    link->calling_since = NEVER;
    text_copy(link->password.text, sizeof link->password.text, desc->password);
    describe(link, RELAY_STATE_CONNECTING, "has not answered yet");
    return link;
}

static void send_message(RelayLink *link, const Route *route, const RelayMessage *message, Micros now) {
    uint8_t bytes[DATAGRAM_LIMIT];
    endpoint_send(link->endpoint, route, bytes, relay_message_write(message, bytes), now);
}

static bool has_registered(const RelayLink *link) {
    return link->route.udp.remote.port != 0;
}

void relay_link_destroy(RelayLink *link, Micros now) {
    if (!link) {
        return;
    }
    if (has_registered(link)) {
        send_message(link, &link->route, &(RelayMessage){RELAY_GOODBYE, .token = link->session}, now);
        endpoint_flush(link->endpoint, now);
    }
    task_abandon(&link->look_up);
    task_abandon(&link->deriving);
    sodium_memzero(link, sizeof *link);
    free(link);
}

static bool is_unanswered(const RelayLink *link, Micros now) {
    return link->calling_since != NEVER && now - link->calling_since >= PATIENCE;
}

static void step_look_up(RelayLink *link, Micros now) {
    const RelayLookup *found = task_result(link->look_up);
    if (found) {
        if (found->addresses.count > 0) {
            link->addresses = found->addresses;
        } else if (link->addresses.count == 0) {
            describe(link, RELAY_STATE_FAILING,
                     "cannot be found by that name; check its spelling, and that this machine is online");
        }
        task_finish(&link->look_up);
        link->next_look_up = now + LOOK_UP_PERIOD;
    }
    if (!link->look_up && now >= link->next_look_up &&
        (link->addresses.count == 0 || is_unanswered(link, now))) {
        RelayLookup names = {.relay = {.way_count = 1, .ways = {link->way}}};
        link->look_up = task_start(look_up, &names, sizeof names);
    }
}

static void say_hello(RelayLink *link, Micros now) {
    if (link->calling_since == NEVER) {
        link->calling_since = now;
        randombytes_buf(&link->nonce, sizeof link->nonce);
    }
    if (is_unanswered(link, now)) {
        describe(link, RELAY_STATE_FAILING,
                 "does not answer; check that it is running, and that its UDP port is open");
    }
    RelayMessage hello = {RELAY_HELLO, .token = link->nonce, .version = RELAY_VERSION};
    if (link->view.state == RELAY_STATE_READY) {
        send_message(link, &link->route, &hello, now);
    }
    for (size_t i = 0; i < link->addresses.count && link->view.state != RELAY_STATE_READY; i++) {
        Route route = route_to(link->addresses.addresses[i]);
        send_message(link, &route, &hello, now);
    }
    link->awaits_challenge = true;
    link->last_hello = now;
    link->next_hello = now + (now - link->calling_since < QUICK_RETRIES_FOR ? QUICK_RETRY : SLOW_RETRY);
}

Micros relay_link_step(RelayLink *link, const ServerStatus *listing, Micros now) {
    step_look_up(link, now);
    const RelayPassword *derived = task_result(link->deriving);
    if (derived) {
        link->password = *derived;
        task_finish(&link->deriving);
        link->next_hello = now;
    }
    if (link->addresses.count > 0 && !link->deriving && now >= link->next_hello) {
        link->is_listed = listing != NULL;
        if (listing) {
            relay_listing_write(&(RelayListing){.status = *listing}, link->listing);
        }
        say_hello(link, now);
    }
    if (link->look_up || link->deriving) {
        return now + TASK_POLL;
    }
    return link->addresses.count > 0 ? link->next_hello : link->next_look_up;
}

static void rest(RelayLink *link, Micros until) {
    link->calling_since = NEVER;
    link->next_hello = until;
}

static void hear_refusal(RelayLink *link, uint8_t refusal, Micros now) {
    static const char *const words[RELAY_REFUSAL_COUNT] = {
        [RELAY_REFUSAL_NONE] = "refuses this server",
        [RELAY_REFUSAL_OTHER_VERSION] = "is of another release; update the older of the two",
        [RELAY_REFUSAL_PRIVATE] = "is private; its owner can open it with --public or --password-file",
        [RELAY_REFUSAL_PASSWORD] = "has another password than the one in relay-password-file",
        [RELAY_REFUSAL_TOO_MANY_ATTEMPTS] =
            "has had too many attempts from this address; check relay-password-file, and wait a minute",
        [RELAY_REFUSAL_FULL] = "is full; wait, or choose another",
        [RELAY_REFUSAL_TOO_MANY_FROM_ADDRESS] = "already serves as many hosts at this address as it allows",
    };
    describe(link, RELAY_STATE_FAILING, words[refusal < RELAY_REFUSAL_COUNT ? refusal : RELAY_REFUSAL_NONE]);
    rest(link, now + RETRY_AFTER_REFUSAL);
}

static void hear_challenge(RelayLink *link, const Route *route, const RelayMessage *challenge, Micros now) {
    link->awaits_challenge = false;
    if (sodium_is_zero(link->relay_key.bytes, KEY_SIZE) ||
        !public_key_equal(&link->relay_key, &challenge->key)) {
        if (!relay_secret_agree(&link->key, &challenge->key, true, &link->secret)) {
            return;
        }
        link->relay_key = challenge->key;
    }
    if (challenge->asks_password && !link->password.text[0]) {
        describe(link, RELAY_STATE_FAILING, "asks for a password; give it with --relay-password-file");
        rest(link, now + RETRY_AFTER_REFUSAL);
        return;
    }
    if (challenge->asks_password && !public_key_equal(&link->password.relay, &challenge->key)) {
        RelayPassword wanted = link->password;
        wanted.relay = challenge->key;
        link->deriving = task_start(derive, &wanted, sizeof wanted);
        sodium_memzero(&wanted, sizeof wanted);
        rest(link, now);
        return;
    }
    RelayMessage registration = {RELAY_REGISTER,
                                 .token = link->nonce,
                                 .grant = challenge->grant,
                                 .key = link->key.public_key,
                                 .stamp = challenge->stamp,
                                 .payload = link->listing,
                                 .payload_size = link->is_listed ? RELAY_LISTING_SIZE : 0};
    relay_registration_prove(&registration, &link->secret,
                             challenge->asks_password ? &link->password.key : NULL);
    send_message(link, route, &registration, now);
}

static void hear_acceptance(RelayLink *link, const Route *route, const RelayMessage *accepted, Micros now) {
    /* With no local address it follows this machine from one network to another. */
    link->route = route_to(route->udp.remote);
    link->session = accepted->grant;
    endpoint_trust_relay(link->endpoint, route->udp.remote, link->session);
    link->view.seen_as = accepted->address;
    describe(link, RELAY_STATE_READY,
             link->is_listed ? "lists this server, and lets players reach it from anywhere"
                             : "lets players reach this server from anywhere");
    rest(link, now + RENEWAL_PERIOD);
}

bool relay_link_hear(RelayLink *link, const Incoming *incoming, Micros now) {
    RelayMessage message;
    if (incoming->route.kind != ROUTE_DIRECT ||
        !relay_message_read(incoming->bytes, incoming->size, &message)) {
        return false;
    }
    if (message.kind == RELAY_GOODBYE && has_registered(link) && message.token == link->session) {
        bool is_resting = link->calling_since == NEVER && link->view.state == RELAY_STATE_READY;
        bool may_hurry = is_resting || (link->calling_since != NEVER && link->awaits_challenge);
        link->next_hello =
            may_hurry ? MIN(link->next_hello, link->last_hello + LEAST_PAUSE) : link->next_hello;
        return true;
    }
    if (link->calling_since == NEVER || message.token != link->nonce) {
        return false;
    }
    if (message.kind == RELAY_CHALLENGE && link->awaits_challenge) {
        hear_challenge(link, &incoming->route, &message, now);
    } else if (message.kind == RELAY_ACCEPTED) {
        hear_acceptance(link, &incoming->route, &message, now);
    } else if (message.kind == RELAY_REFUSED) {
        hear_refusal(link, message.refusal, now);
    }
    return true;
}

const RelayView *relay_link_view(const RelayLink *link) {
    return &link->view;
}
