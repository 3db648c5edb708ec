#include "common/net/lan_beacon.h"

#include "common/os/lan.h"

#define READS_PER_CALL 8

void lan_beacon_open(LanBeacon *beacon, Address server) {
    *beacon = (LanBeacon){.socket.descriptor = NO_DESCRIPTOR, .server = server.ip};
    if (ip_is_loopback(server.ip) || (ip_is_any(server.ip) && server.port == DEFAULT_PORT)) {
        return;
    }
    Lan lans[LAN_LIMIT];
    for (size_t i = lan_list(lans); i-- > 0;) {
        beacon->interface = ip_equal(lans[i].ip, server.ip) ? lans[i].interface : beacon->interface;
    }
    if (ip_is_any(server.ip) || beacon->interface != 0) {
        Address address = {ip_is_v4(server.ip) ? IP_ANY_V4 : IP_ANY, LAN_BEACON_PORT};
        udp_socket_open(&beacon->socket, &(UdpSocketDesc){address, .is_shared = true}, &(Problem){""});
    }
}

void lan_beacon_close(LanBeacon *beacon) {
    udp_socket_close(&beacon->socket);
}

static bool can_answer(const LanBeacon *beacon, const UdpDatagram *question) {
    return question->hop_limit == FULL_HOP_LIMIT &&
           (beacon->interface == 0 || (question->path.interface == beacon->interface &&
                                       ip_is_v4(question->path.remote.ip) == ip_is_v4(beacon->server)));
}

bool lan_beacon_next(LanBeacon *beacon, Incoming *incoming) {
    UdpDatagram *heard = &beacon->heard;
    for (int reads = 0; reads < READS_PER_CALL && beacon->socket.descriptor != NO_DESCRIPTOR &&
                        udp_socket_receive(&beacon->socket, heard, 1) == 1;
         reads++) {
        if (can_answer(beacon, heard)) {
            heard->path.local = beacon->interface == 0 ? heard->path.local : IP_ANY;
            *incoming = (Incoming){{.udp = heard->path}, origin_of(heard), heard->bytes, heard->size};
            return true;
        }
    }
    return false;
}
