#include "server/core/state.h"

void server_publish_status(Server *server) {
    ServerStatus status = {.players = (uint16_t)server->admitted,
                           .kept_seats = (uint16_t)server->reservations.count,
                           .capacity = (uint16_t)server->options.max_players,
                           .tier = (int8_t)tier_row(server->worlds->common->settings.tier)->number,
                           .is_daily = server->worlds->common->settings.day != 0,
                           .is_private = server_is_private(server)};
    text_copy(status.name, sizeof status.name, server->options.name);
    text_copy(status.mode, sizeof status.mode, server->worlds->common->rules->name);
    listener_set_status(server->listener, &status);
}

void server_follow_limits(Server *server) {
    transport_grow(server->transport, server_transport_capacity(server->options.max_players));
    server_publish_status(server);
}

void server_note_privacy(const Server *server) {
    if (server_is_private(server)) {
        log_event(server->log, LEVEL_INFO, "private", NULL,
                  "this server is private: it admits only loopback and LAN neighbours, and whoever holds the "
                  "secret "
                  "that `gloam-admin invite` shows. To open it, set a password with --password-file, or give "
                  "--public");
    }
}

void server_describe_addresses(const Server *server, AddressText texts[2]) {
    Address bound = transport_address(server->transport);
    bool has_both = ip_equal(bound.ip, IP_ANY);
    texts[0] = address_text(has_both ? (Address){IP_ANY_V4, bound.port} : bound);
    texts[1] = has_both ? address_text(bound) : (AddressText){""};
}
