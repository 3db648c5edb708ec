#include "common/net/packet_filter.h"

#include "common/base/bytes.h"
#include "common/net/transport_driver.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#define CHECKSUM_SIZE 4
#define ACKNOWLEDGED(command) ((int)(command) | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE)
#define UNSEQUENCED(command) ((int)(command) | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED)

static FilteredPacket filter_connect(const uint8_t *bytes, size_t size) {
    ENetProtocolConnect connect;
    if (size != sizeof connect || bytes[0] != ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_CONNECT)) {
        return (FilteredPacket){0};
    }
    memcpy(&connect, bytes, sizeof connect);
    /* ENet would take on the client's MTU, bandwidths and throttle. */
    bool is_throttled =
        connect.incomingBandwidth || connect.outgoingBandwidth || connect.packetThrottleDeceleration;
    return (FilteredPacket){
        .verdict = VERDICT_CONNECT,
        .peer = ENET_NET_TO_HOST_16(connect.outgoingPeerID) & ENET_PROTOCOL_MAXIMUM_PEER_ID,
        .cookie = ENET_NET_TO_HOST_32(connect.data),
        .connect_id = connect.connectID,
        .refusal = ENET_NET_TO_HOST_32(connect.mtu) != CHANNEL_MTU              ? DISCONNECT_WRONG_MTU
                   : is_throttled                                               ? DISCONNECT_WRONG_THROTTLE
                   : ENET_NET_TO_HOST_32(connect.channelCount) != CHANNEL_COUNT ? DISCONNECT_WRONG_CHANNELS
                                                                                : DISCONNECT_NONE};
}

static bool is_setting(uint8_t command) {
    return command == ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT) ||
           command == ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE);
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
    case ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_PING):
    case ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_VERIFY_CONNECT):
    case ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT):
    case ACKNOWLEDGED(ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE):
        return enet_protocol_command_size(command[0]);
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

uint32_t packet_filter_carried_checksum(const uint8_t *bytes) {
    uint32_t checksum;
    memcpy(&checksum, bytes + checksum_place(bytes), sizeof checksum);
    return checksum;
}

bool packet_filter_sign(uint8_t *bytes, size_t size, uint32_t connect_id) {
    uint8_t *place = bytes + checksum_place(bytes);
    uint32_t before = load_u32(place);
    memcpy(place, &connect_id, CHECKSUM_SIZE);
    uint32_t checksum = packet_filter_checksum(&(ENetBuffer){.data = bytes, .dataLength = size}, 1);
    memcpy(place, &checksum, CHECKSUM_SIZE);
    return load_u32(place) == before;
}

/* ENet must still see these commands, to acknowledge them. With zeroes they ask for what is in force anyway.
 */
bool packet_filter_ignore_settings(uint8_t *bytes, size_t size, uint32_t connect_id) {
    if (!packet_filter_sign(bytes, size, connect_id)) {
        return false;
    }
    for (size_t at = checksum_place(bytes) + CHECKSUM_SIZE; at < size;
         at += command_size(bytes + at, size - at)) {
        if (is_setting(bytes[at])) {
            memset(bytes + at + sizeof(ENetProtocolCommandHeader), 0,
                   enet_protocol_command_size(bytes[at]) - sizeof(ENetProtocolCommandHeader));
        }
    }
    packet_filter_sign(bytes, size, connect_id);
    return true;
}

void packet_filter_write_refusal(FilteredPacket request, DisconnectReason reason,
                                 uint8_t bytes[REFUSAL_SIZE]) {
    ENetProtocolDisconnect command = {{UNSEQUENCED(ENET_PROTOCOL_COMMAND_DISCONNECT), 0xff, 0},
                                      ENET_HOST_TO_NET_32(reason)};
    store_u16(bytes, request.peer);
    memcpy(bytes + REFUSAL_SIZE - sizeof command, &command, sizeof command);
    store_u32(bytes + checksum_place(bytes), 0);
    packet_filter_sign(bytes, REFUSAL_SIZE, request.connect_id);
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
    FilteredPacket filtered = {.verdict = VERDICT_TRAFFIC, .peer = head & ENET_PROTOCOL_MAXIMUM_PEER_ID};
    if (filtered.peer == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return filter_connect(bytes + at, size - at);
    }
    for (size_t count = 0; at < size; count++) {
        size_t length = command_size(bytes + at, size - at);
        if (length == 0 || length > size - at || count == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS) {
            return (FilteredPacket){0};
        }
        if ((bytes[at] & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_DISCONNECT) {
            filtered.verdict = VERDICT_DISCONNECT;
        }
        filtered.has_settings |= is_setting(bytes[at]);
        at += length;
    }
    return filtered;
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
