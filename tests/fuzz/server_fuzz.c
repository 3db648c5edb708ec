/* Decrypted messages from four clients, through the server and the game. */
#include "tests/fuzz/bare_server.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

int fuzz_one(const uint8_t *bytes, size_t size) {
    bool started = bare_server_start();
    assert(started);
    for (Piece piece = {.rest = bytes, .left = size}; piece_next(&piece, MESSAGE_LIMIT);) {
        Slot slot = piece.order & ORDER_WHO;
        bool is_fast = piece.order & ORDER_FAST;
        if (piece.order & ORDER_HANG_UP) {
            bare_server_hang_up(slot, !is_fast);
        } else {
            bare_server_send(slot, is_fast ? CHANNEL_FAST : CHANNEL_RELIABLE, piece.bytes, piece.size);
        }
        bare_server_run(order_ticks(piece.order));
    }
    bare_server_stop();
    return 0;
}
