#include "server/core/relaying.h"

#include "common/net/relay_link.h"
#include "common/net/udp_transport.h"

static bool has_relay(const Server *server) {
    return server->options.relay[0] && server->owns_transport;
}

void relaying_open(Server *server) {
    if (has_relay(server)) {
        const ServerOptions *options = &server->options;
        udp_transport_call_relay(server->transport,
                                 &(RelayLinkDesc){options->relay_way, server->key, options->relay_password});
        server->relay = *udp_transport_relay(server->transport);
    }
}

Micros relaying_step(Server *server) {
    if (!has_relay(server)) {
        return NEVER;
    }
    Micros wait = udp_transport_step_relay(server->transport, server->options.is_listed);
    const RelayView *view = udp_transport_relay(server->transport);
    if (strcmp(view->reason.text, server->relay.reason.text) != 0) {
        bool is_ready = view->state == RELAY_STATE_READY;
        log_event(server->log, is_ready ? LEVEL_INFO : LEVEL_WARNING,
                  is_ready ? "relay_ready" : "relay_failing",
                  FIELDS(TEXT_FIELD("relay", server->options.relay)), "%s", view->reason.text);
    }
    server->relay = *view;
    return server->now + wait;
}

void relaying_add_way(const Server *server, Destination *invitation) {
    bool is_wanted = has_relay(server);
    for (size_t i = 0; i < invitation->way_count; i++) {
        is_wanted &= !way_is_relay(&invitation->ways[i]);
    }
    if (is_wanted) {
        invitation->way_count = MIN(invitation->way_count + 1, WAYS_LIMIT);
        invitation->ways[invitation->way_count - 1] = server->options.relay_way;
    }
}
