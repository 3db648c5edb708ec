#include "common/net/status_query.h"

#include "common/base/util.h"
#include "common/net/udp_host.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define QUESTIONS_KEPT 256
#define READS_PER_CALL 256

struct StatusQuery {
    ENetSocket socket;
    uint32_t first_token, asked;
    Micros asked_at[QUESTIONS_KEPT];
};

StatusQuery *status_query_create(Problem *problem) {
    crypto_start();
    enet_initialize();
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) {
        problem_set(problem, "cannot make a UDP socket: %s", strerror(errno));
        return NULL;
    }
    if (!udp_socket_bind(socket, &(Address){0}, problem)) {
        enet_socket_destroy(socket);
        return NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1);
    StatusQuery *query = allocate(1, sizeof *query);
    query->socket = socket;
    query->first_token = randombytes_random();
    return query;
}

void status_query_destroy(StatusQuery *query) {
    if (query) {
        enet_socket_destroy(query->socket);
        free(query);
    }
}

void status_query_ask(StatusQuery *query, Address address, Micros now) {
    uint8_t bytes[CONTROL_STATUS_SIZE];
    size_t size = control_write(
        (ControlHeader){CONTROL_STATUS_REQUEST, PROTOCOL_VERSION, query->first_token + query->asked, 0},
        bytes);
    query->asked_at[query->asked++ % QUESTIONS_KEPT] = now;
    udp_socket_send(query->socket, address, bytes, size);
}

/* Each network by its own broadcast address, since 255.255.255.255 leaves by only one. */
void status_query_broadcast(StatusQuery *query, uint16_t port, Micros now) {
    Lan lans[LAN_LIMIT];
    size_t count = lan_list(lans);
    for (size_t i = 0; i < count; i++) {
        if (!ip_equal(lans[i].broadcast, IP_ANY)) {
            status_query_ask(query, (Address){lans[i].broadcast, port}, now);
        }
    }
    status_query_ask(query, (Address){IP_LOOPBACK, port}, now);
}

bool status_query_next(StatusQuery *query, Micros now, StatusReply *reply) {
    for (int reads = 0; reads < READS_PER_CALL; reads++) {
        uint8_t bytes[DATAGRAM_LIMIT];
        ENetAddress from;
        errno = 0;
        int size = enet_socket_receive(query->socket, &from,
                                       &(ENetBuffer){.data = bytes, .dataLength = sizeof bytes}, 1);
        if (size == 0 && errno == EWOULDBLOCK) {
            break;
        }
        ControlHeader control;
        if (size <= 0 || !control_read(bytes, (size_t)size, &control) || control.kind != CONTROL_STATUS) {
            continue;
        }
        uint32_t question = control.token - query->first_token;
        if (question < query->asked && query->asked - question <= QUESTIONS_KEPT &&
            control_read_status(bytes, &reply->status)) {
            reply->address = address_from_enet(from);
            reply->ping = now - query->asked_at[question % QUESTIONS_KEPT];
            return true;
        }
    }
    return false;
}
