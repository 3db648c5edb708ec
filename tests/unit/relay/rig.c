#include "tests/unit/relay/rig.h"

#include "common/base/bytes.h"

#include <stdlib.h>

static void note_sent(void *owner, const Route *route, const uint8_t *bytes, size_t size) {
    RelayRig *rig = owner;
    rig->sent_count++;
    rig->sent_to = route->udp.remote;
    rig->sent_size = size;
    memcpy(rig->sent_bytes, bytes, size);
    if (!relay_message_read(rig->sent_bytes, size, &rig->sent)) {
        abort();
    }
}

RelayRig *relay_rig_create(const PasswordKey *password) {
    RelayRig *rig = allocate(1, sizeof *rig);
    rig->options = relay_default_options();
    rig->options.is_public = password == NULL;
    rig->now = 1000 * SECOND;
    rig->relay = relay_create(&(RelayDesc){.options = &rig->options,
                                           .password = password,
                                           .key = key_pair_from_secret((uint8_t[KEY_SIZE]){[9] = 1}),
                                           .send = note_sent,
                                           .owner = rig});
    return rig;
}

void relay_rig_destroy(RelayRig *rig) {
    relay_destroy(rig->relay);
    free(rig);
}

void relay_rig_wait(RelayRig *rig, Micros duration) {
    rig->now += duration;
    relay_step(rig->relay, rig->now);
}

RelayMessage relay_rig_say_bytes(RelayRig *rig, Address from, const uint8_t *bytes, size_t size) {
    /* In a block of their own, so that a sanitizer sees any read past them. */
    uint8_t *copy = size > 0 ? duplicate(bytes, size) : allocate(1, 1);
    rig->sent_count = rig->sent_size = 0;
    rig->sent = (RelayMessage){0};
    relay_hear(rig->relay, &(Incoming){route_to(from), {.address = from}, copy, size}, rig->now);
    free(copy);
    return rig->sent;
}

RelayMessage relay_rig_say(RelayRig *rig, Address from, RelayMessage message) {
    uint8_t bytes[DATAGRAM_LIMIT];
    return relay_rig_say_bytes(rig, from, bytes, relay_message_write(&message, bytes));
}

RigHost rig_host(uint32_t number, Address address) {
    uint8_t secret[KEY_SIZE] = {[20] = 1};
    store_u32(secret + 4, number);
    RigHost host = {.address = address, .key = key_pair_from_secret(secret)};
    Fingerprint fingerprint = public_key_fingerprint(&host.key.public_key);
    host.id = relay_host_id(&fingerprint);
    return host;
}

/* It claims a key and a round trip that are not its own. */
void rig_host_list(RigHost *host, const char *name) {
    RelayListing listing = {
        .status = {.players = 3, .capacity = 8, .fingerprint = {"0123456789abcdefghjkmnpqrs"}},
        .round_trip_ms = 1};
    text_copy(listing.status.name, NAME_SIZE, name);
    relay_listing_write(&listing, host->listing);
    host->is_listed = true;
}

RelayMessage rig_host_registration(RelayRig *rig, const RigHost *host) {
    RelayMessage challenge =
        relay_rig_say(rig, host->address, (RelayMessage){RELAY_HELLO, .version = RELAY_VERSION});
    RelaySecret secret;
    if (challenge.kind != RELAY_CHALLENGE || !relay_secret_agree(&host->key, &challenge.key, true, &secret)) {
        abort();
    }
    RelayMessage registration = {RELAY_REGISTER,
                                 .grant = challenge.grant,
                                 .key = host->key.public_key,
                                 .stamp = challenge.stamp,
                                 .payload = host->listing,
                                 .payload_size = host->is_listed ? RELAY_LISTING_SIZE : 0};
    relay_registration_prove(&registration, &secret, host->password);
    return registration;
}

RelayMessage rig_host_register(RelayRig *rig, RigHost *host) {
    RelayMessage answer = relay_rig_say(rig, host->address, rig_host_registration(rig, host));
    host->session = answer.kind == RELAY_ACCEPTED ? answer.grant : host->session;
    return answer;
}

uint64_t rig_pass(RelayRig *rig, Address player) {
    return relay_rig_say(rig, player, (RelayMessage){.kind = RELAY_LIST_REQUEST}).grant;
}
