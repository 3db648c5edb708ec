/* Datagrams to a relay, from a few addresses, and the parsers of all that a relay sends. A fuzzer cannot
 * guess a cookie, so a piece may ask to be given the right one. */
#include "tests/fuzz/fuzz.h"
#include "tests/unit/relay/rig.h"

#include <assert.h>

enum {
    PEERS = ORDER_WHO + 1,
    RELAY_ORDER_PROVED = 0x04,
    RELAY_ORDER_OTHER_KEY = 0x08,
    RELAY_ORDER_WRONG = 0x10
};

static const PasswordKey password = {{1}};

static void parse(const Piece *piece) {
    RelayMessage message;
    if (!relay_message_read(piece->bytes, piece->size, &message)) {
        return;
    }
    uint8_t again[DATAGRAM_LIMIT];
    bool has_padding = message.kind == RELAY_HELLO || message.kind == RELAY_LIST_REQUEST;
    assert(relay_message_write(&message, again) == piece->size);
    assert(has_padding || memcmp(again, piece->bytes, piece->size) == 0);
    for (size_t at = 0; at + RELAY_LISTING_SIZE <= message.payload_size; at += RELAY_LISTING_SIZE) {
        RelayListing listing;
        const ServerStatus *status = &listing.status;
        assert(!relay_listing_read(message.payload + at, &listing) ||
               (text_is_plain_line(status->name) && text_is_plain_line(status->mode) &&
                text_is_plain_line(status->release)));
    }
}

static void say_proved(RelayRig *rig, RigHost *peers, const Piece *piece, RelayMessage message) {
    RigHost *own = &peers[piece->order & ORDER_WHO];
    if (message.kind == RELAY_REGISTER) {
        RigHost host = piece->order & RELAY_ORDER_OTHER_KEY ? peers[0] : *own;
        host.address = own->address;
        host.password = piece->order & RELAY_ORDER_WRONG ? NULL : &password;
        host.is_listed = message.payload_size > 0;
        memcpy(host.listing, message.payload, message.payload_size);
        rig_host_register(rig, &host);
        own->session = host.session;
        return;
    }
    bool is_hosts = message.kind == RELAY_FROM_HOST || message.kind == RELAY_GOODBYE;
    message.token = is_hosts ? own->session : rig_pass(rig, own->address);
    message.host = peers[message.host % PEERS].id;
    message.address = peers[message.address.port % PEERS].address;
    RelayMessage sent = relay_rig_say(rig, own->address, message);
    assert((sent.kind != RELAY_TO_HOST && sent.kind != RELAY_TO_PLAYER) ||
           (sent.payload_size == message.payload_size &&
            memcmp(sent.payload, message.payload, sent.payload_size) == 0));
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    RelayRig *rig = relay_rig_create(&password);
    rig->options.max_hosts = rig->options.max_players = 3;
    rig->options.hosts_per_address = rig->options.player_rate = 1;
    rig->options.players_per_address = 2;
    static RigHost made[PEERS];
    for (uint16_t i = 0; i < PEERS && !made[i].id; i++) {
        made[i] = rig_host(i, (Address){ip_from_v4(0xc0000201 + MIN(i, 2U)), (uint16_t)(i + 1)});
    }
    RigHost peers[PEERS];
    memcpy(peers, made, sizeof peers);
    for (Piece piece = {.rest = bytes, .left = size}; piece_next(&piece, DATAGRAM_LIMIT);) {
        parse(&piece);
        RelayMessage message;
        if (piece.order & RELAY_ORDER_PROVED && relay_message_read(piece.bytes, piece.size, &message)) {
            say_proved(rig, peers, &piece, message);
        } else {
            Address from = peers[piece.order & ORDER_WHO].address;
            relay_rig_say_bytes(rig, from, piece.bytes, piece.size);
            assert(rig->sent_count == 0 ||
                   (rig->sent_size <= piece.size && address_equal(rig->sent_to, from)));
        }
        RelayCounts counts = relay_counts(rig->relay);
        assert(rig->sent_count <= 1 && counts.hosts <= 3 && counts.players <= 3 &&
               counts.listed_hosts <= counts.hosts);
        relay_rig_wait(rig, 150 * MILLISECOND * order_ticks(piece.order));
    }
    relay_rig_destroy(rig);
    return 0;
}
