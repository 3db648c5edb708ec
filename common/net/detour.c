#include "common/net/detour.h"

#include "common/base/util.h"
#include "common/net/transport.h"

#include <stdlib.h>
#include <string.h>

/* Neither ENet nor a control datagram starts like this. Four bytes keep what follows aligned. */
static const uint8_t mark[] = {0xff, 0xff, 0xff, 0xff};

void detour_clear(Detour *detour) {
    delay_line_clear(&detour->outward);
    delay_line_clear(&detour->inward);
}

bool detour_pass(Detour *detour, ENetHost *enet, Micros now) {
    Address from = address_from_enet(enet->receivedAddress);
    size_t size = enet->receivedDataLength;
    bool is_own = address_equal(from, detour->own);
    if (is_own && size > sizeof mark && memcmp(enet->receivedData, mark, sizeof mark) == 0) {
        enet->receivedData += sizeof mark;
        enet->receivedDataLength -= sizeof mark;
        return true;
    }
    if ((is_own || address_equal(from, detour->server)) && size <= DATAGRAM_LIMIT) {
        delay_line_push(is_own ? &detour->outward : &detour->inward, detour->impairment, &detour->random, now,
                        enet->receivedData, size);
    }
    return false;
}

static void release_outward(Detour *detour, Micros now) {
    for (Delayed *due; (due = delay_line_pop(&detour->outward, now)); free(due)) {
        udp_socket_send(detour->socket, detour->server, due->bytes, due->size);
    }
}

void detour_release(Detour *detour, Micros now) {
    release_outward(detour, now);
    for (Delayed *due; (due = delay_line_pop(&detour->inward, now)); free(due)) {
        uint8_t marked[sizeof mark + DATAGRAM_LIMIT];
        memcpy(marked, mark, sizeof mark);
        memcpy(marked + sizeof mark, due->bytes, due->size);
        udp_socket_send(detour->socket, detour->own, marked, sizeof mark + due->size);
    }
}

void detour_hurry(Detour *detour) {
    release_outward(detour, NEVER);
}

Micros detour_deadline(const Detour *detour) {
    return MIN(delay_line_deadline(&detour->outward), delay_line_deadline(&detour->inward));
}
