/* What a client sends 30 times a second: its latest inputs, repeated until the server has them. */
#pragma once

#include "common/protocol/world_wire.h"

#define PACKET_MAX_INPUTS 15

/* A client that runs further ahead of the server than this has its inputs dropped. */
#define INPUT_LEAD_LIMIT 64

/* A client draws others at most this many ticks behind its newest snapshot. */
#define VIEW_DELAY_LIMIT 12

typedef struct InputPacket {
    Tick acknowledged;               /* The newest snapshot that the client has. */
    Tick newest;                     /* The tick of the last input. */
    uint8_t count;                   /* With 0 the packet is a keep-alive, and both ticks are ignored. */
    Input inputs[PACKET_MAX_INPUTS]; /* Oldest first, one for each tick. */
} InputPacket;

/* A reader takes the ticks to be those nearest to `near`. */
void wire_input_packet(Wire *wire, InputPacket *packet, Tick near);
