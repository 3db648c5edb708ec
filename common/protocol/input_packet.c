#include "common/protocol/input_packet.h"

void wire_input_packet(Wire *wire, InputPacket *packet, Tick near) {
    packet->newest = tick_from_low_bits((uint16_t)wire_bits(wire, (uint32_t)packet->newest, 16), near);
    packet->acknowledged = packet->newest - wire_signed(wire, packet->newest - packet->acknowledged, 5);
    WIRE_RANGE(wire, packet->count, 0, PACKET_MAX_INPUTS);
    const Input *base = &(const Input){0};
    for (size_t i = 0; i < packet->count; i++) {
        wire_input(wire, &packet->inputs[i], base);
        base = &packet->inputs[i];
    }
}
