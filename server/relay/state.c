#include "server/relay/state.h"

#include <sodium.h>

_Static_assert(sizeof((Relay *)NULL)->cookie_key == crypto_shorthash_KEYBYTES, "it is SipHash's key");

uint64_t relay_cookie(const Relay *relay, CookieUse use, const Incoming *from, uint64_t time) {
    struct {
        Ip ip;
        uint64_t port, route_kind, use, time;
    } facts = {from->origin.address.ip, from->origin.address.port, from->route.kind, use, time};
    uint64_t cookie;
    crypto_shorthash((uint8_t *)&cookie, (const uint8_t *)&facts, sizeof facts, relay->cookie_key);
    return cookie;
}

void relay_send(const Relay *relay, const Route *route, const RelayMessage *message) {
    uint8_t bytes[DATAGRAM_LIMIT];
    relay->desc.send(relay->desc.owner, route, bytes, relay_message_write(message, bytes));
}

const char *relay_drop_name(RelayDrop drop) {
    static const char *const names[RELAY_DROP_COUNT] = {
        [RELAY_DROP_MALFORMED] = "malformed", [RELAY_DROP_UNPROVED] = "unproved",
        [RELAY_DROP_NO_HOST] = "no_host",     [RELAY_DROP_NO_PLAYER] = "no_player",
        [RELAY_DROP_NO_ROOM] = "no_room",     [RELAY_DROP_RATE] = "rate"};
    return names[drop];
}

const char *relay_refusal_name(RelayRefusal refusal) {
    static const char *const names[RELAY_REFUSAL_COUNT] = {
        [RELAY_REFUSAL_NONE] = "none",
        [RELAY_REFUSAL_OTHER_VERSION] = "other_version",
        [RELAY_REFUSAL_PRIVATE] = "private",
        [RELAY_REFUSAL_PASSWORD] = "wrong_password",
        [RELAY_REFUSAL_TOO_MANY_ATTEMPTS] = "too_many_attempts",
        [RELAY_REFUSAL_FULL] = "full",
        [RELAY_REFUSAL_TOO_MANY_FROM_ADDRESS] = "too_many_from_address"};
    return names[refusal];
}
