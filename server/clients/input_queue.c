#include "server/clients/input_queue.h"

#include "common/protocol/snapshot.h"

void input_queue_put(InputQueue *queue, const InputPacket *packet, Tick tick) {
    if (packet->count == 0) {
        return;
    }
    if (packet->acknowledged <= tick) {
        queue->acknowledged = MAX(queue->acknowledged, packet->acknowledged);
    }
    if (packet->newest > queue->newest) {
        queue->newest = packet->newest;
        queue->slack = (int16_t)CLAMP(packet->newest - tick, -INPUT_SLACK_LIMIT, INPUT_SLACK_LIMIT);
    }
    for (int i = 0; i < packet->count; i++) {
        Tick due = packet->newest - packet->count + 1 + i;
        size_t place = (uint64_t)due % INPUT_LEAD_LIMIT;
        if (due <= tick || due > tick + INPUT_LEAD_LIMIT || queue->ticks[place] == due) {
            continue;
        }
        /* A view cannot be much older than a snapshot that the client says it has. */
        Input input = packet->inputs[i];
        input.view_lag = (uint8_t)CLAMP(due - queue->acknowledged + VIEW_DELAY_LIMIT, 0, input.view_lag);
        queue->ticks[place] = due;
        queue->inputs[place] = input;
    }
}

bool input_queue_get(const InputQueue *queue, Tick tick, Input *input) {
    size_t place = (uint64_t)tick % INPUT_LEAD_LIMIT;
    *input = queue->inputs[place];
    return queue->ticks[place] == tick;
}
