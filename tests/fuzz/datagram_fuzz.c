/* Datagrams to either end of a real connection, before and after admission: control, cookie, status, the
 * filter, and what ENet makes of those that pass it. */
#include "common/net/control.h"
#include "common/net/packet_filter.h"
#include "common/net/pieces.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/loopback_pair.h"

#include <assert.h>
#include <string.h>

#define SENT_LIMIT 64

static void parse(const Piece *piece, Reassembly *reassembly) {
    ControlHeader control;
    ServerStatus status;
    if (control_read(piece->bytes, piece->size, &control) && control.kind == CONTROL_STATUS &&
        control_read_status(piece->bytes, &status)) {
        assert(text_is_plain_line(status.name) && text_is_plain_line(status.release));
    }
    if (control_read(piece->bytes, piece->size, &control) && control.kind == CONTROL_PIECE) {
        PieceLabel label = piece_label_unpack(control.value);
        assert(piece_label_pack(label) == control.value);
        const uint8_t *whole =
            reassembly_add(reassembly, label, piece->bytes + CONTROL_SIZE, piece->size - CONTROL_SIZE);
        assert(!whole || memcmp(whole + (size_t)label.index * PIECE_PAYLOAD, piece->bytes + CONTROL_SIZE,
                                piece->size - CONTROL_SIZE) == 0);
    }
    packet_filter_datagram(piece->bytes, piece->size);
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    LoopbackPair pair = loopback_pair_create();
    Reassembly reassembly = {0};
    int sent = 0;
    for (Piece piece = {.rest = bytes, .left = size}; piece_next(&piece, 5000);) {
        parse(&piece, &reassembly);
        if (sent++ >= SENT_LIMIT) {
            continue;
        }
        End to = piece.order & DATAGRAM_TO_CLIENT ? END_CLIENT : END_SERVER;
        if (piece.order & DATAGRAM_MENDED && piece.size >= 8 && piece.size <= DATAGRAM_LIMIT) {
            loopback_pair_mend(&pair, to, piece.bytes, piece.size);
        }
        loopback_pair_send(&pair, to, piece.bytes, piece.size);
        for (int turn = 0; turn < (piece.order >> DATAGRAM_TURNS_SHIFT & DATAGRAM_TURNS_MASK); turn++) {
            loopback_pair_turn(&pair, (End)(((int)to + turn) % END_COUNT));
        }
        pair.now += 50 * MILLISECOND * order_ticks(piece.order);
    }
    loopback_pair_turn(&pair, END_SERVER);
    loopback_pair_turn(&pair, END_CLIENT);
    loopback_pair_destroy(&pair);
    return 0;
}
