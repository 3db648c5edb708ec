/* Hands worlds to the store, together with the heroes who are in them. */
#include "server/clients/admission.h"

/* That world is saved with every hero on the server, so changes that come together share a save. */
#define COMMON_WORLD_DELAY (2 * SECOND)

static void add_if_changed(List *saved, Game *game) {
    if (game->is_changed) {
        list_add(saved, game_save(game));
        game->is_changed = false;
    }
}

static void store_with_heroes(Server *server, List saved, const List *players, uint64_t ticket) {
    PlayerRecord *records = allocate(players->count + 1, sizeof *records);
    size_t count = 0;
    for (size_t i = 0; i < players->count; i++) {
        const RemoteClient *client = clients_of_player(server, players->items[i]);
        if (client) {
            records[count++] = admission_record(client);
        }
    }
    store_save(server->store, saved, records, count, ticket);
    free(records);
}

void clients_save(Server *server, uint64_t ticket) {
    Worlds *worlds = server->worlds;
    List saved = {0};
    list_add(&saved, game_save(worlds->common));
    for (size_t i = 0; i < worlds->games.count; i++) {
        add_if_changed(&saved, worlds->games.items[i]);
    }
    store_with_heroes(server, saved, worlds_players(worlds), ticket);
    server->saved_round = worlds->common->round;
}

static void save_party_world(Server *server, Game *game) {
    List saved = {0};
    add_if_changed(&saved, game);
    store_with_heroes(server, saved, &game->players, 0);
}

void clients_save_soon(Server *server, Game *game) {
    if (game == server->worlds->common) {
        server->next_save = MIN(server->next_save, server->now + COMMON_WORLD_DELAY);
    } else if (server_keeps_data(server)) {
        save_party_world(server, game);
    }
}

/* A hero is stored by itself on leaving and on dying, and must not be ahead of its world after a crash. */
static bool calls_for_saving(EventKind kind) {
    return kind == EVENT_LEFT || kind == EVENT_DEATH || kind == EVENT_ROUND || kind == EVENT_CAMP ||
           kind == EVENT_WARDEN_DOWN || kind == EVENT_VICTORY || kind == EVENT_HOMECOMING;
}

void clients_save_eventful_worlds(Server *server) {
    for (size_t i = 0; i < server->events.count; i++) {
        const GameEvent *event = &server->events.events[i];
        Game *game = calls_for_saving(event->kind) ? worlds_find(server->worlds, event->world_number) : NULL;
        if (game && game->is_changed) {
            save_party_world(server, game);
        }
    }
}
