#include "common/net/status_query.h"

#include "common/base/util.h"
#include "common/net/lan_beacon.h"
#include "common/os/lan.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define QUESTIONS_KEPT 256
#define READS_PER_CALL 256
#define LOOPBACK_BROADCAST ip_from_v4(0x7fffffff)

struct StatusQuery {
    UdpSocket socket;
    uint32_t first_token, asked;
    Micros asked_at[QUESTIONS_KEPT];
};

StatusQuery *status_query_create(Problem *problem) {
    crypto_start();
    UdpSocket socket;
    if (!udp_socket_open(&socket, &(UdpSocketDesc){.broadcasts = true}, problem)) {
        return NULL;
    }
    StatusQuery *query = allocate(1, sizeof *query);
    query->socket = socket;
    query->first_token = randombytes_random();
    return query;
}

void status_query_destroy(StatusQuery *query) {
    if (query) {
        udp_socket_close(&query->socket);
        free(query);
    }
}

static void ask(StatusQuery *query, UdpPath path, Micros now) {
    uint8_t bytes[CONTROL_STATUS_SIZE];
    size_t size = control_write(
        (ControlHeader){CONTROL_STATUS_REQUEST, PROTOCOL_VERSION, query->first_token + query->asked, 0},
        bytes);
    query->asked_at[query->asked++ % QUESTIONS_KEPT] = now;
    udp_socket_send(&query->socket, path, bytes, size);
}

void status_query_ask(StatusQuery *query, Address address, Micros now) {
    ask(query, (UdpPath){.remote = address_to_call(address)}, now);
}

/* Each network by its own broadcast address, since 255.255.255.255 leaves by only one. */
void status_query_broadcast(StatusQuery *query, uint16_t port, Micros now) {
    Lan lans[LAN_LIMIT];
    size_t count = lan_list(lans);
    for (size_t i = 0; i < count; i++) {
        if (!ip_equal(lans[i].broadcast, IP_ANY)) {
            ask(query, (UdpPath){{lans[i].broadcast, port}, .interface = lans[i].interface}, now);
            ask(query, (UdpPath){{lans[i].broadcast, LAN_BEACON_PORT}, .interface = lans[i].interface}, now);
        }
    }
    status_query_ask(query, (Address){IP_LOOPBACK, port}, now);
    status_query_ask(query, (Address){LOOPBACK_BROADCAST, LAN_BEACON_PORT}, now);
}

bool status_query_next(StatusQuery *query, Micros now, StatusReply *reply) {
    UdpDatagram heard;
    for (int reads = 0; reads < READS_PER_CALL && udp_socket_receive(&query->socket, &heard, 1) == 1;
         reads++) {
        ControlHeader control;
        if (!control_read(heard.bytes, heard.size, &control) || control.kind != CONTROL_STATUS) {
            continue;
        }
        uint32_t question = control.token - query->first_token;
        if (question < query->asked && query->asked - question <= QUESTIONS_KEPT &&
            control_read_status(heard.bytes, &reply->status)) {
            reply->address = heard.path.remote;
            reply->ping = now - query->asked_at[question % QUESTIONS_KEPT];
            return true;
        }
    }
    return false;
}
