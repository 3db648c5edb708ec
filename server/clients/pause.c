#include "server/clients/pause.h"

#define COUNTDOWN (3 * SECOND)
#define NOTICE_PERIOD (SECOND / 2)

void pause_begin(Server *server, const char *name, uint64_t ticket) {
    const RemoteClient *caller = clients_find(server, ticket);
    bool is_in_game = caller && remote_client_is_in_game(caller);
    server->pause = (ServerPause){.is_on = true, .ticket = is_in_game ? ticket : 0, .ends_at = NEVER};
    text_copy(server->pause.name, NAME_SIZE, is_in_game ? name : "");
}

void pause_end(Server *server) {
    ServerPause *pause = &server->pause;
    if (pause->ends_at == NEVER) {
        pause->ends_at = server->now + COUNTDOWN;
        pause->next_notice = 0;
    }
}

static void tell(Server *server) {
    const ServerPause *pause = &server->pause;
    ServerMessage message = {.kind = MESSAGE_PAUSE,
                             .pause = {.is_on = pause->is_on, .tick = worlds_tick(server->worlds)}};
    if (pause->is_on && pause->ends_at != NEVER) {
        message.pause.seconds_left = (uint8_t)((pause->ends_at - server->now + SECOND - 1) / SECOND);
    }
    text_copy(message.pause.name, NAME_SIZE, pause->name);
    for (size_t i = 0; i < server->clients.count; i++) {
        RemoteClient *client = server->clients.items[i];
        if (remote_client_is_in_game(client)) {
            clients_send(server, client, &message);
            clients_publish_still(server, client);
        }
    }
}

bool pause_step(Server *server) {
    ServerPause *pause = &server->pause;
    if (!pause->is_on) {
        return false;
    }
    if (pause->ticket && !clients_find(server, pause->ticket)) {
        pause_end(server);
    }
    pause->is_on = server->now < pause->ends_at;
    if (!pause->is_on || server->now >= pause->next_notice) {
        pause->next_notice = server->now + NOTICE_PERIOD;
        tell(server);
    }
    return pause->is_on;
}
