/* Makes and sends each client's snapshots. */
#include "server/clients/clients.h"
#include "server/clients/interest.h"
#include "server/clients/permissions.h"
#include "server/game/core/party.h"

#include <assert.h>

/* Whose eyes a client looks through. NULL if there is nobody to watch. */
static const Player *choose_subject(const Server *server, RemoteClient *client) {
    const Player *own = client->player;
    if (own && own->hero.life != LIFE_WAITING) {
        client->watched = 0;
        return own;
    }
    const List *players = worlds_players(server->worlds);
    const Player *subject = worlds_player(server->worlds, client->watched);
    if (!subject && own) {
        subject = party_survivor(own);
    } else if (!own && !(subject && permissions_may_watch(server, client, subject))) {
        subject = NULL;
        for (size_t i = 0; i < players->count && !subject; i++) {
            subject = permissions_may_watch(server, client, players->items[i]) ? players->items[i] : NULL;
        }
    }
    client->watched = subject ? subject->id : 0;
    return subject ? subject : own;
}

/* `indexed` is the game that the entity index holds as of this tick, or NULL. */
static void send_snapshot(Server *server, RemoteClient *client, const Game **indexed) {
    const Player *own = client->player;
    Interest interest = {.subject = choose_subject(server, client),
                         .sequence = client->snapshots++,
                         .crowd_range = &client->crowd_range};
    const Game *game = interest.subject ? interest.subject->game : server->worlds->common;
    if (interest.subject && game != *indexed) {
        entity_index_update(server->entity_index, game);
        *indexed = game;
    }
    Snapshot snapshot;
    snapshot.head = (SnapshotHead){.tick = worlds_tick(server->worlds),
                                   .input_tick = client->inputs.newest,
                                   .input_slack = client->inputs.slack,
                                   .status = visible_status(game, interest.subject)};
    client->inputs.newest = 0;
    snapshot.head.status.life = own ? own->hero.life : LIFE_SPECTATING;
    if (own) {
        snapshot.head.status.vitals.stage_end = own->vitals.stage_end;
    }

    /* A crowd that is all new to the client may not fit; the rest follows once it has the nearest. */
    uint8_t bytes[MESSAGE_LIMIT];
    size_t size = 0;
    for (; size == 0; interest.thrift++) {
        assert(interest.thrift < 8);
        if (interest.subject) {
            interest_gather(&snapshot, game, server->entity_index, interest);
        }
        size = snapshot_write(&client->history, &snapshot, client->inputs.acknowledged, bytes, sizeof bytes);
    }
    listener_send(server->listener, client->slot, CHANNEL_FAST, bytes, size);
    server->counts.snapshots++;
    client->came_in_pause &= server->pause.is_on;
    if (client->came_in_pause) {
        client->still = duplicate(bytes, size);
        client->still_size = size;
    }
}

/* Always the same bytes, since the next snapshot is written against whichever copy arrived. */
void clients_publish_still(Server *server, RemoteClient *client) {
    const Game *indexed = NULL;
    if (client->came_in_pause && client->still) {
        listener_send(server->listener, client->slot, CHANNEL_FAST, client->still, client->still_size);
    } else if (client->came_in_pause && server->pause.is_on) {
        send_snapshot(server, client, &indexed);
    }
}

/* Half the clients are served in each tick, which evens out the load. `turn` says which half. */
static void serve(Server *server, RemoteClient *client, uint32_t turn, const Game **indexed) {
    Tick tick = worlds_tick(server->worlds);
    if (client && tick >= client->next_snapshot) {
        send_snapshot(server, client, indexed);
        client->next_snapshot = tick + TICKS_PER_PACKET - (tick + turn) % TICKS_PER_PACKET;
    }
}

void clients_publish(Server *server) {
    const Game *indexed = NULL;
    const List *games = &server->worlds->attended;
    for (size_t i = 0; i < games->count; i++) {
        const Game *game = games->items[i];
        for (size_t p = 0; p < game->players.count; p++) {
            const Player *player = game->players.items[p];
            /* A party's world is served all in the same tick, so that it is indexed only then. */
            serve(server, clients_of_player(server, player), game->number ? game->number : player->slot,
                  &indexed);
        }
    }
    for (size_t i = 0; i < server->spectators.count; i++) {
        RemoteClient *spectator = server->spectators.items[i];
        serve(server, spectator, spectator->slot, &indexed);
    }
}
