/* Holds a client's inputs until their ticks come. There is one place for each tick, so a client gains
 * nothing by sending faster, and an input that comes late is simply not used. */
#pragma once

#include "common/protocol/input_packet.h"

/* All zero is empty. */
typedef struct InputQueue {
    Tick ticks[INPUT_LEAD_LIMIT];
    Input inputs[INPUT_LEAD_LIMIT];
    Tick acknowledged;

    /* The newest input to arrive since the last snapshot, or 0, and how early. Clients set their clocks by
     * it. */
    Tick newest;
    int16_t slack;
} InputQueue;

/* `tick` is the last one that the game has finished. */
void input_queue_put(InputQueue *queue, const InputPacket *packet, Tick tick);

bool input_queue_get(const InputQueue *queue, Tick tick, Input *input);
