/* Where connections meet the game: admission, requests and inputs come in, and snapshots and messages go out.
 */
#pragma once

#include "common/protocol/snapshot.h"
#include "server/clients/input_queue.h"
#include "server/core/state.h"

typedef enum ClientStage {
    STAGE_GREETING, /* Let in, but has not said what it wants. */
    STAGE_LOADING,  /* Admitted, and waits for its hero. */
    STAGE_PLAYING,
    STAGE_WATCHING,
    STAGE_ADMIN,
} ClientStage;

struct RemoteClient {
    Slot slot;       /* Its player has the same slot in the game. */
    uint64_t ticket; /* Names it for good, unlike its slot. */
    PublicKey key;
    uint64_t owner; /* What parties know it by. Saves and recordings hold that, and not the key. */
    Origin origin;
    PasswordProof proof;
    bool is_new;    /* The store does not know its key. False until the store has answered. */
    bool is_exempt; /* It was staff when last screened, so it is screened again until it is not. */
    ClientStage stage;
    Hello hello; /* The name is made unique once it is admitted. */
    Game *game;  /* That it plays in, or else the common one. */
    Player *player;
    PlayerRecord *stored; /* Of a spectator, to be written back when it changes. */
    EntityId watched;
    Micros last_heard;
    Tick active_at, warned_at; /* See idling.h. */
    IgnoreList ignored;

    InputQueue inputs;
    SnapshotHistory history;
    Tick next_snapshot;
    uint32_t snapshots;
    bool came_in_pause; /* And has yet to see the world move. */
    uint8_t *still;     /* Its only snapshot, then. */
    size_t still_size;
    Fixed crowd_range;
    TokenBucket chat, requests, orders;
};

static inline uint64_t clients_owner_of(const PublicKey *key) {
    return MAX(hash_bytes(0, key->bytes, KEY_SIZE), 1);
}

static inline bool remote_client_is_in_game(const RemoteClient *client) {
    return client->stage == STAGE_PLAYING || client->stage == STAGE_WATCHING;
}

/* NULL while the player is joining or leaving. */
static inline RemoteClient *clients_of_player(const Server *server, const Player *player) {
    RemoteClient *client = server->slots[player->slot];
    return client && client->player == player ? client : NULL;
}

/* Deals with what the listener has received, up to the next command from an admin. Returns that admin, with
 * the command in `request`, or NULL when nothing is left. */
RemoteClient *clients_receive(Server *server, Request *request);

/* Closes those who have gone silent or idle, or were let in only as the staff that they no longer are. */
void clients_drop_lapsed(Server *server);

/* Takes STORE_FOUND_PLAYER and STORE_STORED_RUN. */
void clients_take_answer(Server *server, const StoreAnswer *answer);

/* The worlds change only through these two, so that the recorder and the clients miss nothing. The second
 * gives them the clients' inputs first. */
void clients_apply(Server *server, const GameCommand *command);
void clients_step(Server *server);

/* Queues the snapshots that are due. */
void clients_publish(Server *server);

/* For somebody who came during a pause: queues the one snapshot that there is, in case it was lost. */
void clients_publish_still(Server *server, RemoteClient *client);

/* Answers a request. Returns whether it is, or has been turned into, a REQUEST_COMMAND from an admin, which
 * is left to the caller. If not, it may have closed the client. */
bool clients_answer(Server *server, RemoteClient *client, Request *request);

/* Stores every world that has changed, and every connected hero, together. */
void clients_save(Server *server, uint64_t ticket);

/* The same for each party's world that its stored heroes would no longer fit, after the latest events. */
void clients_save_eventful_worlds(Server *server);

/* For a change that players have been told of: stores a party's world now, and the common one within seconds.
 */
void clients_save_soon(Server *server, Game *game);

/* NULL once it has gone. */
RemoteClient *clients_find(const Server *server, uint64_t ticket);

void clients_send(Server *server, const RemoteClient *client, ServerMessage *message);

/* Frees the client, and moves the last one of `clients` into its place. */
void clients_close(Server *server, RemoteClient *client, DisconnectReason reason);
