/* Makes and sends each client's snapshots. */
#include "server/clients/clients.h"
#include "server/game/core/party.h"

#include <assert.h>

/* Whose eyes a connection looks through. NULL if there is nobody to watch. */
static const Player *choose_subject(const Clients *clients, RemoteClient *connection) {
    const Player *own = connection->player;
    if (own && own->hero.life != LIFE_WAITING) {
        connection->watched = 0;
        return own;
    }
    const Player *subject = id_map_get(&clients->game->player_by_id, connection->watched);
    if (!subject && own) {
        subject = party_survivor(own);
    } else if (!subject && clients->game->players.count > 0) {
        subject = clients->game->players.items[0];
    }
    connection->watched = subject ? subject->id : 0;
    return subject ? subject : own;
}

static void send_snapshot(Clients *clients, RemoteClient *connection) {
    const Player *own = connection->player;
    Interest interest = {.subject = choose_subject(clients, connection),
                         .sequence = connection->snapshots++,
                         .crowd_range = &connection->crowd_range};
    Snapshot snapshot;
    snapshot.head = (SnapshotHead){.tick = game_tick(clients->game),
                                   .input_tick = connection->inputs.newest,
                                   .input_slack = connection->inputs.slack,
                                   .status = visible_status(clients->game, interest.subject)};
    connection->inputs.newest = 0;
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
            interest_gather(&snapshot, clients->game, &clients->entity_index, interest);
        }
        size = snapshot_write(&connection->history, &snapshot, connection->inputs.acknowledged, bytes,
                              sizeof bytes);
    }
    listener_send(clients->listener, connection->slot, CHANNEL_FAST, bytes, size);
    clients->counts.snapshots++;
}

void clients_publish(Clients *clients) {
    Tick tick = game_tick(clients->game);
    entity_index_update(&clients->entity_index, clients->game);
    for (size_t i = 0; i < clients->connections.count; i++) {
        RemoteClient *connection = clients->connections.items[i];
        if ((connection->player || connection->stage == STAGE_WATCHING) &&
            tick >= connection->next_snapshot) {
            send_snapshot(clients, connection);
            /* Half the clients are served in each tick, which evens out the load. */
            connection->next_snapshot =
                tick + TICKS_PER_PACKET - (tick + connection->slot) % TICKS_PER_PACKET;
        }
    }
}
