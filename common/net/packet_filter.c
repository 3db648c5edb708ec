#include "common/net/packet_filter.h"

#include "common/base/bytes.h"
#include "common/net/session.h"
#include "common/net/transport_driver.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#define CHECKSUM_SIZE 4
#define ACKNOWLEDGED(command) ((int)(command) | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE)
#define UNSEQUENCED(command) ((int)(command) | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED)

static FilteredPacket packet_filter_connect(const uint8_t *bytes, size_t size) {
    ENetProtocolConnect connect;
    if (size != sizeof connect) {
        return (FilteredPacket){0};
    }
    memcpy(&connect, bytes, sizeof connect);
    /* ENet would take on the client's MTU, bandwidths and throttle. */
    if (connect.header.command != ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_CONNECT) ||
        ENET_NET_TO_HOST_32(connect.mtu) != CHANNEL_MTU ||
        ENET_NET_TO_HOST_32(connect.channelCount) != CHANNEL_COUNT || connect.incomingBandwidth != 0 ||
        connect.outgoingBandwidth != 0 || connect.packetThrottleDeceleration != 0) {
        return (FilteredPacket){0};
    }
    return (FilteredPacket){.verdict = VERDICT_CONNECT,
                            .cookie = ENET_NET_TO_HOST_32(connect.data),
                            .connect_id = connect.connectID};
}

/* Both kinds of packet command end with the payload's length. */
static size_t packet_size(const uint8_t *command, size_t room, size_t header_size, Channel channel) {
    if (room < header_size || command[1] != channel) {
        return 0;
    }
    size_t payload = load_u16(command + header_size - 2);
    return payload >= TAG_SIZE && payload <= PACKET_LIMIT ? header_size + payload : 0;
}

/* With its payload, or 0 for a command that is not allowed. */
static size_t command_size(const uint8_t *command, size_t room) {
    if (room < sizeof(ENetProtocolCommandHeader)) {
        return 0;
    }
    switch (command[0]) {
    case UNSEQUENCED(ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED):
        return packet_size(command, room, sizeof(ENetProtocolSendUnsequenced), CHANNEL_FAST);
    case ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_SEND_RELIABLE):
        return packet_size(command, room, sizeof(ENetProtocolSendReliable), CHANNEL_RELIABLE);
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        return sizeof(ENetProtocolAcknowledge);
    case ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_PING):
        return sizeof(ENetProtocolPing);
    case ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_VERIFY_CONNECT):
        return sizeof(ENetProtocolVerifyConnect);
    case ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_DISCONNECT):
    case UNSEQUENCED(ENET_PROTOCOL_COMMAND_DISCONNECT):
        return room >= sizeof(ENetProtocolDisconnect) &&
                       load_u32(command + offsetof(ENetProtocolDisconnect, data)) != CODE_TIMED_OUT
                   ? sizeof(ENetProtocolDisconnect)
                   : 0;
    default:
        return 0;
    }
}

static size_t checksum_place(const uint8_t *bytes) {
    bool has_time = load_u16(bytes) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    return has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
}

bool packet_filter_is_signed(uint8_t *bytes, size_t size, uint32_t connect_id) {
    size_t place = checksum_place(bytes);
    ENetBuffer parts[] = {
        {.data = bytes, .dataLength = place},
        {.data = &connect_id, .dataLength = CHECKSUM_SIZE},
        {.data = bytes + place + CHECKSUM_SIZE, .dataLength = size - place - CHECKSUM_SIZE}};
    uint32_t checksum = packet_filter_checksum(parts, sizeof parts / sizeof *parts);
    return memcmp(bytes + place, &checksum, CHECKSUM_SIZE) == 0;
}

FilteredPacket packet_filter_datagram(const uint8_t *bytes, size_t size) {
    if (size < sizeof(ENetProtocolHeader) || size > DATAGRAM_LIMIT) {
        return (FilteredPacket){0};
    }
    uint16_t head = load_u16(bytes);
    size_t at = checksum_place(bytes) + CHECKSUM_SIZE;
    if (at >= size || head & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) {
        return (FilteredPacket){0};
    }
    FilteredPacket screened = {.verdict = VERDICT_TRAFFIC, .peer = head & ENET_PROTOCOL_MAXIMUM_PEER_ID};
    if (screened.peer == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return packet_filter_connect(bytes + at, size - at);
    }
    for (size_t count = 0; at < size; count++) {
        size_t length = command_size(bytes + at, size - at);
        if (length == 0 || length > size - at || count == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS) {
            return (FilteredPacket){0};
        }
        if ((bytes[at] & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_DISCONNECT) {
            screened.verdict = VERDICT_DISCONNECT;
        }
        at += length;
    }
    return screened;
}

/* SipHash takes eight bytes at a step, where ENet's own CRC takes one and is not safe to start on two
 * threads. */
uint32_t packet_filter_checksum(const ENetBuffer *buffers, size_t count) {
    static const uint8_t key[crypto_shorthash_KEYBYTES] = {0};
    uint8_t joined[DATAGRAM_LIMIT];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        assert(size + buffers[i].dataLength <= sizeof joined);
        memcpy(joined + size, buffers[i].data, buffers[i].dataLength);
        size += buffers[i].dataLength;
    }
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, joined, size, key);
    uint32_t checksum;
    memcpy(&checksum, hash, sizeof checksum);
    return checksum;
}
