/* Real ENet over a path that starts to lose large datagrams, in one direction or both. */
#include "common/base/util.h"
#include "common/net/pieces.h"
#include "tests/support/raw_socket.h"
#include "tests/unit/net/rig.h"

typedef struct Bottleneck {
    Rig *rig;
    RigClient *ada;
    UdpSocket socket;
    Address server, client;
    size_t up_limit, down_limit;
    size_t pieces;
} Bottleneck;

static void run(Bottleneck *path, Micros duration, bool sends_snapshots) {
    for (Micros end = path->rig->now + duration; path->rig->now < end;) {
        if (sends_snapshots) {
            rig_send_down(path->rig, path->ada, CHANNEL_FAST, MESSAGE_LIMIT);
        }
        rig_run(path->rig, RIG_TICK);
        for (UdpDatagram heard; udp_socket_receive(&path->socket, &heard, 1) == 1;) {
            bool goes_down = address_equal(heard.path.remote, path->server);
            path->client = goes_down ? path->client : heard.path.remote;
            ControlHeader control;
            path->pieces += control_read(heard.bytes, heard.size, &control) && control.kind == CONTROL_PIECE;
            if (heard.size <= (goes_down ? path->down_limit : path->up_limit)) {
                raw_socket_send(&path->socket, goes_down ? path->client : path->server, heard.bytes,
                                heard.size);
            }
        }
    }
}

static Bottleneck join_by_a_wide_path(void **state) {
    Bottleneck path = {.rig = rig_listen(state, 4), .up_limit = DATAGRAM_LIMIT, .down_limit = DATAGRAM_LIMIT};
    path.ada = rig_add(path.rig, RIG_LOOPBACK, (Impairment){0});
    path.server = path.ada->desc.address;
    path.socket = raw_socket_open(&path.ada->desc.address);
    rig_dial(path.rig, path.ada);
    run(&path, 3 * SECOND, false);
    assert_true(path.ada->at_client.opened);
    return path;
}

static void snapshots_get_through_again_well_before_the_link_counts_as_lost(void **state) {
    Bottleneck path = join_by_a_wide_path(state);
    const uint32_t *heard = &path.ada->at_client.messages[CHANNEL_FAST];
    run(&path, SECOND, true);
    assert_int_equal(path.pieces, 0);
    path.down_limit = SMALL_DATAGRAM_LIMIT;
    run(&path, 3 * SECOND / 2, true);
    uint32_t before = *heard;
    run(&path, 60 * RIG_TICK, true);
    assert_int_equal(*heard - before, 60);

    path.down_limit = DATAGRAM_LIMIT;
    run(&path, 31 * SECOND, true);
    path.pieces = 0;
    run(&path, SECOND, true);
    assert_int_equal(path.pieces, 0);
    udp_socket_close(&path.socket);
}

static void a_stuck_message_from_the_server_gets_through(void **state) {
    Bottleneck path = join_by_a_wide_path(state);
    path.down_limit = SMALL_DATAGRAM_LIMIT;
    rig_send_down(path.rig, path.ada, CHANNEL_RELIABLE, MESSAGE_LIMIT);
    run(&path, 4 * SECOND, false);
    assert_int_equal(path.ada->at_client.messages[CHANNEL_RELIABLE], 1);
    udp_socket_close(&path.socket);
}

static void a_stuck_message_from_the_client_gets_through(void **state) {
    Bottleneck path = join_by_a_wide_path(state);
    path.up_limit = SMALL_DATAGRAM_LIMIT;
    rig_send_up(path.ada, CHANNEL_RELIABLE, MESSAGE_LIMIT);
    run(&path, 4 * SECOND, false);
    assert_int_equal(path.ada->at_server.messages[CHANNEL_RELIABLE], 1);
    udp_socket_close(&path.socket);
}

static void an_outage_is_not_taken_for_a_narrow_path(void **state) {
    Bottleneck path = join_by_a_wide_path(state);
    run(&path, SECOND, true);
    path.up_limit = path.down_limit = 0;
    run(&path, 3 * SECOND / 2, true);
    path.up_limit = path.down_limit = DATAGRAM_LIMIT;
    run(&path, 3 * SECOND, true);
    assert_int_equal(path.pieces, 0);
    udp_socket_close(&path.socket);
}

TEST(pieces_of_any_size_come_together_in_any_order) {
    Random random = {5};
    Reassembly reassembly = {0};
    uint8_t bytes[DATAGRAM_LIMIT];
    for (uint16_t size = 1; size <= DATAGRAM_LIMIT; size++) {
        for (size_t i = 0; i < size; i++) {
            bytes[i] = (uint8_t)random_next(&random);
        }
        uint32_t count = (size + PIECE_PAYLOAD - 1U) / PIECE_PAYLOAD;
        uint32_t first = random_below(&random, count);
        const uint8_t *whole = NULL;
        for (uint32_t i = 0; i < count; i++) {
            PieceLabel label = piece_label_unpack(
                piece_label_pack((PieceLabel){4094, (uint8_t)size, (uint8_t)((first + i) % count), size}));
            const uint8_t *piece = bytes + (size_t)label.index * PIECE_PAYLOAD;
            assert_null(whole);
            assert_null(reassembly_add(&reassembly, label, piece, piece_size(label) - 1));
            whole = reassembly_add(&reassembly, label, piece, piece_size(label));
        }
        assert_non_null(whole);
        assert_memory_equal(whole, bytes, size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        REAL_TEST(snapshots_get_through_again_well_before_the_link_counts_as_lost),
        REAL_TEST(a_stuck_message_from_the_server_gets_through),
        REAL_TEST(a_stuck_message_from_the_client_gets_through),
        REAL_TEST(an_outage_is_not_taken_for_a_narrow_path),
        cmocka_unit_test(pieces_of_any_size_come_together_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
