/* Impairs a client's real datagrams, beneath ENet, which has no hook on what it sends.
 *
 * ENet is told that the server is at the client's own socket. What it sends comes straight back, waits in a
 * delay line and goes on to the real server. What the server sends waits likewise, and is then sent to the
 * same socket under a mark, which is taken off as ENet reads it. So there is no thread and no second
 * descriptor. */
#pragma once

#include "common/net/delay_line.h"
#include "common/net/udp_socket.h"

typedef struct LinkImpairment {
    Impairment impairment;
    Random random;
    ENetSocket socket;
    Address own, server;
    DelayLine outward, inward;
} LinkImpairment;

/* Forgets what is on its way. */
void link_impairment_clear(LinkImpairment *link_impairment);

/* Takes in the datagram that ENet has just read, unless it is one whose wait is over. That one is unmarked
 * and left for ENet, and the result is true. */
bool link_impairment_pass(LinkImpairment *link_impairment, ENetHost *enet, Micros now);

/* Sends on those whose wait is over. */
void link_impairment_release(LinkImpairment *link_impairment, Micros now);

/* Sends everything that is bound for the server, for a client that may not come back to do so. */
void link_impairment_hurry(LinkImpairment *link_impairment);

Micros link_impairment_deadline(const LinkImpairment *link_impairment);
