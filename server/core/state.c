#include "server/core/state.h"

void server_publish_status(Server *server) {
    ServerStatus status = {.players = (uint16_t)server->admitted,
                           .capacity = (uint16_t)server->options.max_players,
                           .is_private = server_is_private(server)};
    text_copy(status.name, sizeof status.name, server->options.name);
    text_copy(status.mode, sizeof status.mode, server->worlds->common->rules->name);
    listener_set_status(server->listener, &status);
}

void server_note_privacy(const Server *server) {
    if (server_is_private(server)) {
        log_event(
            server->log, LEVEL_INFO, "private", NULL,
            "this server is private: it admits only loopback and LAN addresses. To open it, set a password "
            "with --password-file, or give --public");
    }
}

DestinationText server_describe_invitation(const Server *server) {
    Destination destination =
        destination_of((Address){server->own_ip, transport_address(server->transport).port},
                       public_key_fingerprint(&server->key.public_key));
    const Destination *advertised = &server->options.advertised;
    if (advertised->host[0]) {
        text_copy(destination.host, sizeof destination.host, advertised->host);
        destination.port = advertised->port ? advertised->port : destination.port;
    }
    return destination_invitation(&destination);
}
