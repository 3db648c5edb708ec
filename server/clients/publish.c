/* Makes and sends each client's snapshots. */
#include "server/clients/clients.h"
#include "server/clients/interest.h"
#include "server/game/core/party.h"

#include <assert.h>

/* Whose eyes a client looks through. NULL if there is nobody to watch. */
static const Player *choose_subject(RemoteClient *client) {
    const Player *own = client->player;
    if (own && own->hero.life != LIFE_WAITING) {
        client->watched = 0;
        return own;
    }
    const Player *subject = id_map_get(&client->game->player_by_id, client->watched);
    if (!subject && own) {
        subject = party_survivor(own);
    } else if (!subject && client->game->players.count > 0) {
        subject = client->game->players.items[0];
    }
    client->watched = subject ? subject->id : 0;
    return subject ? subject : own;
}

static void send_snapshot(Server *server, RemoteClient *client) {
    const Player *own = client->player;
    Interest interest = {.subject = choose_subject(client),
                         .sequence = client->snapshots++,
                         .crowd_range = &client->crowd_range};
    Snapshot snapshot;
    snapshot.head = (SnapshotHead){.tick = game_tick(client->game),
                                   .input_tick = client->inputs.newest,
                                   .input_slack = client->inputs.slack,
                                   .status = visible_status(client->game, interest.subject)};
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
            interest_gather(&snapshot, client->game, server->entity_index, interest);
        }
        size = snapshot_write(&client->history, &snapshot, client->inputs.acknowledged, bytes, sizeof bytes);
    }
    listener_send(server->listener, client->slot, CHANNEL_FAST, bytes, size);
    server->counts.snapshots++;
}

void clients_publish(Server *server) {
    Tick tick = game_tick(server->game);
    entity_index_update(server->entity_index, server->game);
    for (size_t i = 0; i < server->clients.count; i++) {
        RemoteClient *client = server->clients.items[i];
        if (remote_client_is_in_game(client) && tick >= client->next_snapshot) {
            send_snapshot(server, client);
            /* Half the clients are served in each tick, which evens out the load. */
            client->next_snapshot = tick + TICKS_PER_PACKET - (tick + client->slot) % TICKS_PER_PACKET;
        }
    }
}
