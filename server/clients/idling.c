#include "server/clients/idling.h"

#include "server/clients/broadcast.h"

#define WARNING_SECONDS 30

/* They can only wait for others. */
static bool is_waiting(const Player *player) {
    return player_is_alive(player) ? player->is_ready : player->hero.life != LIFE_DEAD;
}

bool idling_is_over_limit(Server *server, RemoteClient *client) {
    int limit = server->options.idle_kick_seconds;
    if (!client->player || client->is_exempt || is_waiting(client->player)) {
        idling_note_activity(server, client);
        return false;
    }
    if (limit == 0) {
        client->warned_at = 0;
        return false;
    }
    Tick now = worlds_tick(server->worlds);
    int warning = MIN(WARNING_SECONDS, (limit + 1) / 2);
    /* The time runs from the warning, so that turning this on takes nobody by surprise. */
    if (client->warned_at > client->active_at) {
        return now - client->warned_at >= (Tick)warning * TICKS_PER_SECOND;
    }
    if (now - client->active_at > (Tick)(limit - warning) * TICKS_PER_SECOND) {
        client->warned_at = now;
        Problem line;
        problem_set(&line, "You seem to be away. Move or speak within %d seconds to keep your seat.",
                    warning);
        broadcast_tell(server, client, line.text);
    }
    return false;
}
