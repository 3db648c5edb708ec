#include "common/net/link_impairment.h"

#include "common/base/util.h"
#include "common/net/transport.h"

#include <stdlib.h>
#include <string.h>

/* Neither ENet nor a control datagram starts like this. Four bytes keep what follows aligned. */
static const uint8_t mark[] = {0xff, 0xff, 0xff, 0xff};

void link_impairment_clear(LinkImpairment *link_impairment) {
    delay_line_clear(&link_impairment->outward);
    delay_line_clear(&link_impairment->inward);
}

bool link_impairment_pass(LinkImpairment *link_impairment, ENetHost *enet, Micros now) {
    Address from = address_from_enet(enet->receivedAddress);
    size_t size = enet->receivedDataLength;
    bool is_own = address_equal(from, link_impairment->own);
    if (is_own && size > sizeof mark && memcmp(enet->receivedData, mark, sizeof mark) == 0) {
        enet->receivedData += sizeof mark;
        enet->receivedDataLength -= sizeof mark;
        return true;
    }
    if ((is_own || address_equal(from, link_impairment->server)) && size <= DATAGRAM_LIMIT) {
        delay_line_push(is_own ? &link_impairment->outward : &link_impairment->inward,
                        link_impairment->impairment, &link_impairment->random, now, enet->receivedData, size);
    }
    return false;
}

static void release_outward(LinkImpairment *link_impairment, Micros now) {
    for (Delayed *due; (due = delay_line_pop(&link_impairment->outward, now)); free(due)) {
        udp_socket_send(link_impairment->socket, link_impairment->server, due->bytes, due->size);
    }
}

void link_impairment_release(LinkImpairment *link_impairment, Micros now) {
    release_outward(link_impairment, now);
    for (Delayed *due; (due = delay_line_pop(&link_impairment->inward, now)); free(due)) {
        uint8_t marked[sizeof mark + DATAGRAM_LIMIT];
        memcpy(marked, mark, sizeof mark);
        memcpy(marked + sizeof mark, due->bytes, due->size);
        udp_socket_send(link_impairment->socket, link_impairment->own, marked, sizeof mark + due->size);
    }
}

void link_impairment_hurry(LinkImpairment *link_impairment) {
    release_outward(link_impairment, NEVER);
}

Micros link_impairment_deadline(const LinkImpairment *link_impairment) {
    return MIN(delay_line_deadline(&link_impairment->outward), delay_line_deadline(&link_impairment->inward));
}
