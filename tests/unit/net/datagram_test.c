/* What real ENet makes of datagrams that no honest client would send. */
#include "common/base/bytes.h"
#include "common/base/hash.h"
#include "common/net/control.h"
#include "common/net/packet_filter.h"
#include "common/net/status_query.h"
#include "common/net/udp_transport.h"
#include "tests/support/raw_socket.h"
#include "tests/unit/net/rig.h"

#include <string.h>

typedef struct RawDatagram {
    uint8_t bytes[6000];
    size_t size;
    Address from;
} RawDatagram;

static bool take(UdpSocket socket, RawDatagram *datagram) {
    UdpDatagram heard = {0};
    bool has_come = udp_socket_receive(&socket, &heard, 1) == 1;
    datagram->size = heard.size;
    datagram->from = heard.path.remote;
    memcpy(datagram->bytes, heard.bytes, heard.size);
    return has_come;
}

static void garbage_of_any_size_gets_no_answer_and_disturbs_nobody(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    UdpSocket socket = raw_socket_open(&(Address){0});
    Random random = {3};
    RawDatagram junk;
    for (uint32_t tick = 0; tick < 40; tick++) {
        for (uint32_t i = 0; i < 24; i++) {
            static const uint32_t limits[] = {1, 64, 1400, sizeof junk.bytes};
            junk.size = random_below(&random, limits[i % 4]);
            for (size_t at = 0; at < junk.size; at++) {
                junk.bytes[at] = (uint8_t)random_next(&random);
            }
            raw_socket_send(&socket, ada->desc.address, junk.bytes, junk.size);
            raw_socket_send(&socket, (Address){IP_LOOPBACK, transport_address(ada->transport).port},
                            junk.bytes, junk.size);
        }
        rig_send_up(ada, CHANNEL_FAST, 20);
        rig_send_down(rig, ada, CHANNEL_FAST, 20);
        rig_run(rig, 2 * RIG_TICK);
        assert_int_equal(ada->at_server.messages[CHANNEL_FAST], tick + 1);
        assert_int_equal(ada->at_client.messages[CHANNEL_FAST], tick + 1);
    }
    assert_false(take(socket, &junk));
    assert_true(listener_counts(rig->listener).dropped_datagrams > 400);
    udp_socket_close(&socket);
}

/* Passes a datagram on after a cut and an altered copy, and then replays it. */
static void meddle(UdpSocket socket, Address to, RawDatagram *datagram, Random *random) {
    assert_true(datagram->size <= DATAGRAM_LIMIT);
    if (!control_read(datagram->bytes, datagram->size, &(ControlHeader){0})) {
        RawDatagram altered = *datagram;
        altered.bytes[random_below(random, (uint32_t)altered.size)] ^=
            (uint8_t)(1 << random_below(random, 8));
        raw_socket_send(&socket, to, altered.bytes, altered.size);
        raw_socket_send(&socket, to, datagram->bytes, random_below(random, (uint32_t)datagram->size));
    }
    raw_socket_send(&socket, to, datagram->bytes, datagram->size);
    raw_socket_send(&socket, to, datagram->bytes, datagram->size);
}

static void cut_altered_and_replayed_datagrams_change_nothing(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_add(rig, RIG_LOOPBACK, (Impairment){0});
    Address server = ada->desc.address;
    Address client = {IP_LOOPBACK, transport_address(ada->transport).port};
    UdpSocket relay = raw_socket_open(&ada->desc.address);
    Random random = {11};
    rig_dial(rig, ada);
    for (size_t tick = 0; tick < 300; tick++) {
        for (Channel channel = 0; channel < CHANNEL_COUNT && tick >= 60 && tick < 260; channel++) {
            rig_send_up(ada, channel, 4 + random_below(&random, MESSAGE_LIMIT - 3));
            rig_send_down(rig, ada, channel, 4 + random_below(&random, MESSAGE_LIMIT - 3));
        }
        rig_run(rig, RIG_TICK);
        for (RawDatagram datagram; take(relay, &datagram);) {
            meddle(relay, address_equal(datagram.from, server) ? client : server, &datagram, &random);
        }
    }
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        assert_int_equal(ada->at_server.messages[channel], 200);
        assert_int_equal(ada->at_client.messages[channel], 200);
    }
    udp_socket_close(&relay);
}

static void a_cookie_is_good_only_for_its_address_and_its_time(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_add(rig, RIG_LOOPBACK, (Impairment){0});
    Address server = ada->desc.address;
    UdpSocket relay = raw_socket_open(&ada->desc.address);
    UdpSocket thief = raw_socket_open(&(Address){0});
    RawDatagram request;
    RawDatagram cookie;
    RawDatagram connect;
    rig_dial(rig, ada);
    assert_true(take(relay, &request));
    raw_socket_send(&relay, server, request.bytes, request.size);
    rig_serve(rig);
    assert_true(take(relay, &cookie));
    assert_true(cookie.size <= request.size && listener_is_idle(rig->listener));
    raw_socket_send(&relay, request.from, cookie.bytes, cookie.size);
    rig_run(rig, RIG_TICK);
    assert_true(take(relay, &connect));
    ada->is_frozen = true;

    raw_socket_send(&thief, server, connect.bytes, connect.size);
    rig_serve(rig);
    assert_true(listener_is_idle(rig->listener));
    assert_false(take(thief, &cookie));
    for (int attempt = 0; attempt < 2; attempt++) {
        raw_socket_send(&relay, server, connect.bytes, connect.size);
        rig_serve(rig);
        assert_int_equal(listener_is_idle(rig->listener), attempt == 1);
        rig_run(rig, 60 * SECOND);
    }
    udp_socket_close(&relay);
    udp_socket_close(&thief);
}

TEST(only_commands_that_the_game_sends_get_past_the_filter) {
    enum { AT_COMMAND = 6, AT_CHANNEL = 7, AT_LENGTH = 12, SIZE = 14 + 16 };
    uint8_t bytes[SIZE] = {[AT_CHANNEL] = CHANNEL_FAST, [AT_LENGTH + 1] = 16};
    for (unsigned command = 0; command < 256; command++) {
        bytes[AT_COMMAND] = (uint8_t)command;
        assert_int_equal(packet_filter_datagram(bytes, SIZE).verdict,
                         command == 0x49 ? VERDICT_TRAFFIC : VERDICT_IMPOSSIBLE);
    }
    bytes[AT_COMMAND] = 0x49;
    for (uint16_t length = 0; length < 16; length++) {
        store_u16(bytes + AT_LENGTH, length);
        assert_int_equal(packet_filter_datagram(bytes, 14 + length).verdict, VERDICT_IMPOSSIBLE);
    }
}

static int replies_to(Rig *rig, StatusQuery *query, int questions, StatusReply *reply) {
    for (int i = 0; i < questions; i++) {
        status_query_ask(query, transport_address(rig->transport), rig->now);
    }
    rig_serve(rig);
    int replies = 0;
    while (status_query_next(query, rig->now + 7 * MILLISECOND, reply)) {
        replies++;
    }
    return replies;
}

static void the_status_is_told_briefly_and_not_too_often(void **state) {
    Rig *rig = rig_listen(state, 4);
    StatusQuery *query = status_query_create(&(Problem){0});
    StatusReply reply;
    assert_int_equal(replies_to(rig, query, 1, &reply), 0);
    listener_set_status(rig->listener,
                        &(ServerStatus){.name = "Caf\xc3\xa9\x1b", .players = 3, .capacity = 1024});
    listener_set_password(rig->listener, &(PasswordKey){{1}});
    assert_int_equal(replies_to(rig, query, 1, &reply), 1);
    assert_string_equal(reply.status.name, "Caf\xc3\xa9");
    assert_string_equal(reply.status.release, GLOAM_VERSION);
    assert_string_equal(reply.status.fingerprint.text, public_key_fingerprint(&rig->key.public_key).text);
    assert_true(reply.status.players == 3 && reply.status.capacity == 1024 && reply.status.needs_password);
    assert_true(reply.status.protocol_version == PROTOCOL_VERSION && reply.ping == 7 * MILLISECOND);

    UdpSocket socket = raw_socket_open(&(Address){0});
    RawDatagram datagram;
    size_t size = control_write((ControlHeader){.kind = CONTROL_STATUS_REQUEST}, datagram.bytes);
    raw_socket_send(&socket, reply.address, datagram.bytes, size - 1);
    raw_socket_send(&socket, reply.address, datagram.bytes, size);
    rig_serve(rig);
    assert_true(take(socket, &datagram) && datagram.size <= size);
    assert_false(take(socket, &datagram));
    udp_socket_close(&socket);

    int replies = 0;
    for (int i = 0; i < 8; i++) {
        replies += replies_to(rig, query, 100, &reply);
    }
    assert_int_equal(replies, 498);
    status_query_destroy(query);
}

static void a_taken_port_is_named(void **state) {
    Rig *rig = rig_listen(state, 4);
    Problem problem;
    Address taken = transport_address(rig->transport);
    assert_null(udp_transport_listen(taken, 4, &problem));
    assert_contains(problem.text, strchr(address_text(taken).text, ':') + 1);
    assert_null(udp_transport_listen((Address){IP_LOOPBACK, 0}, UDP_CAPACITY_LIMIT + 1, &problem));
    assert_contains(problem.text, "4095");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        REAL_TEST(garbage_of_any_size_gets_no_answer_and_disturbs_nobody),
        REAL_TEST(cut_altered_and_replayed_datagrams_change_nothing),
        REAL_TEST(a_cookie_is_good_only_for_its_address_and_its_time),
        cmocka_unit_test(only_commands_that_the_game_sends_get_past_the_filter),
        REAL_TEST(the_status_is_told_briefly_and_not_too_often),
        REAL_TEST(a_taken_port_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
