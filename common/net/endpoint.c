#include "common/net/endpoint.h"

#include "common/base/util.h"
#include "common/net/relay_message.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

#define SERVER_BUFFER_SIZE (4 << 20)
#define CLIENT_BUFFER_SIZE (256 << 10)

/* A load run has thousands of clients, and each hears only a datagram or two at a time. */
#define CLIENT_BATCH 4

#define IPV6_UDP_HEADER_SIZE 48

typedef struct DatagramBatch {
    UdpDatagram *datagrams;
    size_t count;
} DatagramBatch;

struct Endpoint {
    EndpointDesc desc;
    UdpSocket socket;
    size_t batch_limit;
    DatagramBatch inbox, outbox;
    size_t taken, allowance;
    bool is_drained;

    Address relay; /* A host's. It has no port until one is trusted. */
    uint64_t relay_session;

    Random *random; /* NULL until it is impaired. */
    Impairment impairment;
    DelayLine inward, outward;
    UdpDatagram released;
};

Route route_from_list(const AddressList *list, size_t place) {
    Route route = route_to(address_to_call(list->addresses[place]));
    if (list->is_relay[place]) {
        route.kind = ROUTE_RELAYED_HOST;
        route.host = list->relayed_host;
        crypto_start();
        /* The relay's answer repeats it, so nobody else can hand out passes. */
        randombytes_buf(&route.pass, sizeof route.pass);
    }
    return route;
}

static bool open_socket(const EndpointDesc *desc, UdpSocket *udp, Problem *problem) {
    int buffer_size = desc->is_server ? SERVER_BUFFER_SIZE : CLIENT_BUFFER_SIZE;
    return udp_socket_open(udp, &(UdpSocketDesc){desc->address, .buffer_size = buffer_size}, problem);
}

Endpoint *endpoint_open(const EndpointDesc *desc, Problem *problem) {
    UdpSocket udp;
    if (!open_socket(desc, &udp, problem)) {
        return NULL;
    }
    Endpoint *endpoint = allocate(1, sizeof *endpoint);
    endpoint->desc = *desc;
    endpoint->socket = udp;
    endpoint->batch_limit = desc->is_server ? UDP_BATCH : CLIENT_BATCH;
    endpoint->inbox.datagrams = allocate(endpoint->batch_limit, sizeof(UdpDatagram));
    endpoint->outbox.datagrams = allocate(endpoint->batch_limit, sizeof(UdpDatagram));
    return endpoint;
}

static void forget_datagrams(Endpoint *endpoint) {
    delay_line_clear(&endpoint->inward);
    delay_line_clear(&endpoint->outward);
    endpoint->taken = endpoint->inbox.count = endpoint->outbox.count = 0;
}

void endpoint_close(Endpoint *endpoint) {
    if (endpoint) {
        forget_datagrams(endpoint);
        udp_socket_close(&endpoint->socket);
        free(endpoint->inbox.datagrams);
        free(endpoint->outbox.datagrams);
        free(endpoint);
    }
}

void endpoint_renew(Endpoint *endpoint) {
    forget_datagrams(endpoint);
    /* If no new socket can be had, the old one will do: the server tells connections apart by their IDs. */
    UdpSocket fresh;
    if (open_socket(&endpoint->desc, &fresh, &(Problem){""})) {
        udp_socket_close(&endpoint->socket);
        endpoint->socket = fresh;
    }
}

const UdpSocket *endpoint_socket(const Endpoint *endpoint) {
    return &endpoint->socket;
}

void endpoint_trust_relay(Endpoint *endpoint, Address relay, uint64_t session) {
    endpoint->relay = relay;
    endpoint->relay_session = session;
}

void endpoint_impair(Endpoint *endpoint, Impairment impairment, Random *random) {
    endpoint->impairment = impairment;
    if (impairment.lag_ms || impairment.jitter_ms || impairment.loss_percent ||
        impairment.duplicate_percent) {
        endpoint->random = random;
    }
}

Micros endpoint_deadline(const Endpoint *endpoint) {
    return MIN(delay_line_deadline(&endpoint->inward), delay_line_deadline(&endpoint->outward));
}

static void delay(Endpoint *endpoint, DelayLine *line, const UdpDatagram *datagram, Micros now) {
    delay_line_push(line, endpoint->impairment, endpoint->random, now, datagram,
                    offsetof(UdpDatagram, bytes) + datagram->size);
}

static bool release(DelayLine *line, Micros now, UdpDatagram *datagram) {
    Delayed *due = delay_line_pop(line, now);
    if (!due) {
        return false;
    }
    memcpy(datagram, due->bytes, due->size);
    free(due);
    return true;
}

static size_t size_on_wire(const UdpDatagram *datagram) {
    return datagram->size + (ip_is_v4(datagram->path.remote.ip) ? IP_UDP_HEADER_SIZE : IPV6_UDP_HEADER_SIZE);
}

void endpoint_allow(Endpoint *endpoint, size_t count) {
    endpoint->allowance = count;
    endpoint->is_drained = false;
}

bool endpoint_has_unread(const Endpoint *endpoint) {
    return endpoint->taken < endpoint->inbox.count;
}

bool endpoint_is_drained(const Endpoint *endpoint) {
    return endpoint->is_drained;
}

static UdpDatagram *take_from_socket(Endpoint *endpoint) {
    DatagramBatch *inbox = &endpoint->inbox;
    if (!endpoint_has_unread(endpoint) && !endpoint->is_drained && endpoint->allowance > 0) {
        size_t wanted = MIN(endpoint->allowance, endpoint->batch_limit);
        inbox->count = udp_socket_receive(&endpoint->socket, inbox->datagrams, wanted);
        endpoint->taken = 0;
        endpoint->allowance -= wanted;
        endpoint->is_drained = inbox->count < wanted;
    }
    return endpoint_has_unread(endpoint) ? &inbox->datagrams[endpoint->taken++] : NULL;
}

static UdpDatagram *take_delayed(Endpoint *endpoint, Micros now) {
    for (const UdpDatagram *datagram; (datagram = take_from_socket(endpoint));) {
        delay(endpoint, &endpoint->inward, datagram, now);
    }
    return release(&endpoint->inward, now, &endpoint->released) ? &endpoint->released : NULL;
}

/* Leaves alone what is not a game's datagram from a relay that may send us one. */
static void unwrap(const Endpoint *endpoint, Incoming *incoming) {
    RelayMessage message;
    if ((endpoint->desc.is_server && !address_equal(incoming->origin.address, endpoint->relay)) ||
        !relay_message_read(incoming->bytes, incoming->size, &message)) {
        return;
    }
    if (!endpoint->desc.is_server && message.kind == RELAY_TO_PLAYER) {
        incoming->route.kind = ROUTE_RELAYED_HOST;
    } else if (endpoint->desc.is_server && message.kind == RELAY_TO_HOST &&
               message.token == endpoint->relay_session) {
        incoming->route = (Route){.udp.remote = message.address, .kind = ROUTE_RELAYED_PLAYER};
    } else {
        return;
    }
    incoming->origin = (Origin){incoming->route.udp.remote, .is_neighbour = false, .is_relayed = true};
    incoming->bytes += incoming->size - message.payload_size;
    incoming->size = message.payload_size;
}

bool endpoint_next(Endpoint *endpoint, Micros now, Incoming *incoming) {
    UdpDatagram *datagram = endpoint->random ? take_delayed(endpoint, now) : take_from_socket(endpoint);
    if (!datagram) {
        return false;
    }
    endpoint->desc.traffic->datagrams_in++;
    endpoint->desc.traffic->bytes_in += size_on_wire(datagram);
    *incoming = (Incoming){{.udp = datagram->path}, origin_of(datagram), datagram->bytes, datagram->size};
    unwrap(endpoint, incoming);
    return true;
}

static bool send_outbox(Endpoint *endpoint) {
    DatagramBatch *outbox = &endpoint->outbox;
    size_t refused = udp_socket_send_all(&endpoint->socket, outbox->datagrams, outbox->count);
    *endpoint->desc.errors += refused;
    outbox->count = 0;
    return refused == 0;
}

static UdpDatagram *outbox_place(Endpoint *endpoint) {
    if (endpoint->outbox.count == endpoint->batch_limit) {
        send_outbox(endpoint);
    }
    return &endpoint->outbox.datagrams[endpoint->outbox.count];
}

static void wrap(const Endpoint *endpoint, const Route *route, const uint8_t *bytes, size_t size,
                 UdpDatagram *datagram) {
    RelayMessage message = {RELAY_FROM_PLAYER, route->pass, route->host, .payload = bytes,
                            .payload_size = size};
    if (route->kind == ROUTE_RELAYED_PLAYER) {
        message.kind = RELAY_FROM_HOST;
        message.token = endpoint->relay_session;
        message.address = route->udp.remote;
        datagram->path = (UdpPath){.remote = endpoint->relay};
    }
    datagram->size = relay_message_write(&message, datagram->bytes);
}

void endpoint_send(Endpoint *endpoint, const Route *route, const uint8_t *bytes, size_t size, Micros now) {
    assert(size <= DATAGRAM_LIMIT);
    UdpDatagram *datagram = outbox_place(endpoint);
    datagram->path = route->udp;
    if (route->kind == ROUTE_DIRECT) {
        datagram->size = size;
        memcpy(datagram->bytes, bytes, size);
    } else {
        wrap(endpoint, route, bytes, size, datagram);
    }
    endpoint->desc.traffic->datagrams_out++;
    endpoint->desc.traffic->bytes_out += size_on_wire(datagram);
    if (endpoint->random) {
        delay(endpoint, &endpoint->outward, datagram, now);
    } else {
        endpoint->outbox.count++;
    }
}

bool endpoint_flush(Endpoint *endpoint, Micros now) {
    while (endpoint->random && release(&endpoint->outward, now, outbox_place(endpoint))) {
        endpoint->outbox.count++;
    }
    return send_outbox(endpoint);
}
