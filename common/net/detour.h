/* Impairs a client's real datagrams, beneath ENet, which has no hook on what it sends.
 *
 * ENet is told that the server is at the client's own socket. What it sends comes straight back, waits in a
 * delay line and goes on to the real server. What the server sends waits likewise, and is then sent to the
 * same socket under a mark, which is taken off as ENet reads it. So there is no thread and no second
 * descriptor. */
#pragma once

#include "common/net/delay_line.h"
#include "common/net/udp_socket.h"

typedef struct Detour {
    Impairment impairment;
    Random random;
    ENetSocket socket;
    Address own, server;
    DelayLine outward, inward;
} Detour;

/* Forgets what is on its way. */
void detour_clear(Detour *detour);

/* Takes in the datagram that ENet has just read, unless it is one whose wait is over. That one is unmarked
 * and left for ENet, and the result is true. */
bool detour_pass(Detour *detour, ENetHost *enet, Micros now);

/* Sends on those whose wait is over. */
void detour_release(Detour *detour, Micros now);

/* Sends everything that is bound for the server, for a client that may not come back to do so. */
void detour_hurry(Detour *detour);

Micros detour_deadline(const Detour *detour);
