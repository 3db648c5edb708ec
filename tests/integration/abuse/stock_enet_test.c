/* A client written from docs/protocol.md on stock ENet and libsodium, against the real server. It uses none
 * of the game's code, so it fails when the server and that page part ways. */
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <enet/enet.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 2, WAIT_MS = 30000, KEY = 32, TAG = 16, RELIABLE = 0, FAST = 1 };

typedef struct LinkSettings {
    uint32_t mtu, deceleration, bandwidth;
    size_t channels;
} LinkSettings;

typedef struct StockClient {
    ENetHost *host;
    ENetPeer *peer;
    uint8_t hash[KEY], chain[KEY], sending[KEY], receiving[KEY];
    uint64_t sent[2];
} StockClient;

static const LinkSettings documented = {.mtu = 1200, .channels = 2};

static enet_uint32 checksum(const ENetBuffer *buffers, size_t count) {
    uint8_t joined[ENET_PROTOCOL_MAXIMUM_MTU];
    size_t size = 0;
    for (size_t i = 0; i < count; size += buffers[i++].dataLength) {
        memcpy(joined + size, buffers[i].data, buffers[i].dataLength);
    }
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, joined, size, (const uint8_t[crypto_shorthash_KEYBYTES]){0});
    enet_uint32 result;
    memcpy(&result, hash, sizeof result);
    return result;
}

static ENetAddress start_server(void) {
    Process *server =
        process_start(WORDS("gloam-server", "--temporary", "--bind", "127.0.0.1", "--port", "0"));
    const char *port = process_await(server, "listening on 127.0.0.1:", PROCESS_TIMEOUT);
    ENetAddress address = {.port = (uint16_t)strtol(port, NULL, 10)};
    enet_address_set_host_ip(&address, "127.0.0.1");
    return address;
}

static StockClient connect_to(ENetAddress address, LinkSettings settings) {
    ENetHost *host = enet_host_create(NULL, 1, settings.channels, settings.bandwidth, 0);
    setsockopt(host->socket, IPPROTO_IP, IP_TTL, &(int){255}, sizeof(int));
    host->checksum = checksum;
    host->randomSeed = randombytes_random();
    host->mtu = settings.mtu;
    enet_peer_reset(&host->peers[0]);
    host->peers[0].packetThrottleDeceleration = settings.deceleration;

    uint8_t control[14] = {0xff, 0xff, 0x47, 1, 0, VERSION, 't', 'o', 'k', 'n'};
    ENetBuffer buffer = {.data = control, .dataLength = sizeof control};
    enet_socket_send(host->socket, &address, &buffer, 1);
    enet_socket_wait(host->socket, &(enet_uint32){ENET_SOCKET_WAIT_RECEIVE}, WAIT_MS);
    assert_int_equal(enet_socket_receive(host->socket, &(ENetAddress){0}, &buffer, 1), sizeof control);
    assert_int_equal(control[3], 2);
    uint32_t cookie;
    memcpy(&cookie, control + 10, sizeof cookie);
    return (StockClient){
        .host = host,
        .peer = enet_host_connect(host, &address, settings.channels, ENET_NET_TO_HOST_32(cookie))};
}

static ENetEvent await_event(StockClient *client, ENetEventType type) {
    ENetEvent event;
    assert_int_equal(enet_host_service(client->host, &event, WAIT_MS), 1);
    assert_int_equal(event.type, type);
    return event;
}

static void send_packet(StockClient *client, uint8_t channel, const uint8_t *bytes, size_t size) {
    enet_uint32 flags = channel == FAST ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    assert_int_equal(enet_peer_send(client->peer, channel, enet_packet_create(bytes, size, flags)), 0);
}

/* Seals `size` bytes, or opens that many. `hash` is the associated data, or NULL. */
static void cipher(bool seals, const uint8_t *key, uint64_t number, const uint8_t *hash, const uint8_t *in,
                   size_t size, uint8_t *out) {
    uint8_t nonce[12] = {0};
    for (int i = 0; i < 8; i++) {
        nonce[4 + i] = (uint8_t)(number >> 8 * i);
    }
    size_t extra = hash ? KEY : 0;
    assert_int_equal(
        seals ? crypto_aead_chacha20poly1305_ietf_encrypt(out, NULL, in, size, hash, extra, NULL, nonce, key)
              : crypto_aead_chacha20poly1305_ietf_decrypt(out, NULL, NULL, in, size, hash, extra, nonce, key),
        0);
}

static void mix_hash(StockClient *client, const void *bytes, size_t size) {
    uint8_t joined[3 * KEY];
    memcpy(joined, client->hash, KEY);
    memcpy(joined + KEY, bytes, size);
    crypto_hash_sha256(client->hash, joined, KEY + size);
}

static void hkdf(const uint8_t *chain, const uint8_t *input, size_t size, uint8_t *first, uint8_t *second) {
    uint8_t key[KEY];
    uint8_t block[KEY + 1] = {[KEY] = 2};
    crypto_auth_hmacsha256(key, input, size, chain);
    crypto_auth_hmacsha256(block, (const uint8_t[]){1}, 1, key);
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    memcpy(first, block, KEY);
}

static void mix_key(StockClient *client, const uint8_t *secret, const uint8_t *theirs) {
    uint8_t shared[KEY];
    assert_int_equal(crypto_scalarmult(shared, secret, theirs), 0);
    hkdf(client->chain, shared, KEY, client->chain, client->sending);
}

static void shake_hands(StockClient *client) {
    uint8_t own[KEY];
    uint8_t own_secret[KEY];
    uint8_t ephemeral[KEY];
    uint8_t ephemeral_secret[KEY];
    crypto_box_keypair(own, own_secret);
    crypto_box_keypair(ephemeral, ephemeral_secret);
    static const char protocol[] = "Noise_XX_25519_ChaChaPoly_SHA256";
    memcpy(client->chain, memcpy(client->hash, protocol, KEY), KEY);
    mix_hash(client, (const uint8_t[]){'g', 'l', 'o', 'a', 'm', 0, VERSION}, 7);
    mix_hash(client, ephemeral, KEY);
    mix_hash(client, "", 0);
    send_packet(client, RELIABLE, ephemeral, KEY);

    ENetPacket *second = await_event(client, ENET_EVENT_TYPE_RECEIVE).packet;
    assert_int_equal(second->dataLength, 97);
    uint8_t server[KEY];
    uint8_t has_password;
    mix_hash(client, second->data, KEY);
    mix_key(client, ephemeral_secret, second->data);
    cipher(false, client->sending, 0, client->hash, second->data + KEY, KEY + TAG, server);
    mix_hash(client, second->data + KEY, KEY + TAG);
    mix_key(client, ephemeral_secret, server);
    cipher(false, client->sending, 0, client->hash, second->data + 80, 1 + TAG, &has_password);
    mix_hash(client, second->data + 80, 1 + TAG);
    assert_int_equal(has_password, 0);

    uint8_t third[64];
    cipher(true, client->sending, 1, client->hash, own, KEY, third);
    mix_hash(client, third, KEY + TAG);
    mix_key(client, own_secret, second->data);
    cipher(true, client->sending, 0, client->hash, own, 0, third + KEY + TAG);
    send_packet(client, RELIABLE, third, sizeof third);
    enet_packet_destroy(second);
    hkdf(client->chain, own, 0, client->sending, client->receiving);

    ENetPacket *confirmation = await_event(client, ENET_EVENT_TYPE_RECEIVE).packet;
    cipher(false, client->receiving, 0, NULL, confirmation->data, confirmation->dataLength, third);
    enet_packet_destroy(confirmation);
}

static void send_message(StockClient *client, uint8_t channel, const uint8_t *bytes, size_t size) {
    uint64_t number = client->sent[channel]++;
    uint8_t packet[64] = {(uint8_t)(number >> 8), (uint8_t)number};
    size_t header = channel == FAST ? 2 : 0;
    cipher(true, client->sending, (uint64_t)channel << 56 | number, NULL, bytes, size, packet + header);
    send_packet(client, channel, packet, header + size + TAG);
}

/* Answers each snapshot with a packet of no inputs. Returns how many the server numbered but never sent. */
static int take_snapshots(StockClient *client, int count) {
    int first = -1;
    int number = 0;
    for (int taken = 0; taken < count;) {
        ENetEvent event = await_event(client, ENET_EVENT_TYPE_RECEIVE);
        if (event.channelID == FAST) {
            const uint8_t *bytes = event.packet->data;
            uint8_t snapshot[1100];
            number = bytes[0] << 8 | bytes[1];
            first = taken++ == 0 ? number : first;
            cipher(false, client->receiving, (uint64_t)FAST << 56 | (uint64_t)number, NULL, bytes + 2,
                   event.packet->dataLength - 2, snapshot);
            send_message(client, FAST, (const uint8_t[]){snapshot[0], snapshot[1], 1, 0}, 4);
        }
        enet_packet_destroy(event.packet);
    }
    return number - first + 1 - count;
}

static void stock_enet_plays_and_its_settings_are_acknowledged_but_ignored(void **state) {
    (void)state;
    StockClient client = connect_to(start_server(), documented);
    await_event(&client, ENET_EVENT_TYPE_CONNECT);
    shake_hands(&client);
    send_message(&client, RELIABLE, (const uint8_t[3]){0}, 3); /* A player's hello, with no name or party. */

    /* ENet sends its bandwidth limit unasked, within a second of connecting. */
    assert_int_equal(take_snapshots(&client, 60), 0);
    assert_false(client.host->recalculateBandwidthLimits);

    /* A server that obeyed would discard nearly every snapshot. */
    client.peer->outgoingBandwidth = 1; /* ENet asks no limit of a peer that it takes to be unlimited. */
    enet_host_bandwidth_limit(client.host, 1, 0);
    enet_peer_throttle_configure(client.peer, 1000, 0, ENET_PEER_PACKET_THROTTLE_SCALE);
    assert_int_equal(take_snapshots(&client, 100), 0);
    for (int tries = 0; !enet_list_empty(&client.peer->sentReliableCommands); tries++) {
        assert_true(tries < 100);
        take_snapshots(&client, 1);
    }
    enet_host_destroy(client.host);
}

static void a_wrong_setting_is_named_in_an_ordinary_disconnect_event(void **state) {
    (void)state;
    static const struct {
        LinkSettings settings;
        uint32_t reason;
    } cases[] = {
        {{.mtu = ENET_HOST_DEFAULT_MTU, .channels = 2}, 21},
        {{.mtu = 1200, .channels = 2, .deceleration = ENET_PEER_PACKET_THROTTLE_DECELERATION}, 22},
        {{.mtu = 1200, .channels = 2, .bandwidth = 56000}, 22},
        {{.mtu = 1200, .channels = 1}, 23},
    };
    ENetAddress server = start_server();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        StockClient client = connect_to(server, cases[i].settings);
        assert_int_equal(await_event(&client, ENET_EVENT_TYPE_DISCONNECT).data, cases[i].reason);
        enet_host_destroy(client.host);
    }
}

int main(void) {
    if (sodium_init() < 0 || enet_initialize() != 0) {
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(stock_enet_plays_and_its_settings_are_acknowledged_but_ignored,
                                  process_teardown),
        cmocka_unit_test_teardown(a_wrong_setting_is_named_in_an_ordinary_disconnect_event, process_teardown),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
