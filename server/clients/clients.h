/* Where connections meet the game: admission, inputs in, snapshots and news out. */
#pragma once

#include "common/net/listener.h"
#include "common/net/rate_limit.h"
#include "server/clients/input_queue.h"
#include "server/clients/interest.h"
#include "server/game/game.h"
#include "server/store/store.h"

typedef enum ClientStage {
    STAGE_GREETING, /* Let in, but has not said what it wants. */
    STAGE_LOADING,  /* Has a seat, and waits for its hero. */
    STAGE_PLAYING,
    STAGE_WATCHING,
    STAGE_ADMIN,
} ClientStage;

typedef struct RemoteClient {
    Slot slot;       /* Its player has the same slot in the game. */
    uint64_t ticket; /* Names it for good, unlike its slot. */
    PublicKey key;
    Address address;
    PasswordProof proof;
    bool is_new;    /* The store does not know its key. False until the store has answered. */
    bool is_exempt; /* It was an admin when last screened, so it is screened again until it is not. */
    ClientStage stage;
    Hello hello; /* The name is made unique once it has a seat. */
    Player *player;
    PlayerRecord *stored; /* Of a spectator whose key is new, to be written back once it is known. */
    EntityId watched;
    Micros last_heard;

    InputQueue inputs;
    SnapshotHistory history;
    Tick next_snapshot;
    uint32_t snapshots;
    Fixed crowd_range;
    TokenBucket chat, requests;
} RemoteClient;

/* What the host has decided about somebody. */
typedef struct Permissions {
    bool admin, banned, muted;
    SanctionTerms sanction; /* The ban, or else the mute. */
} Permissions;

/* The hub's ways of calling on the host. Each is given `owner`. */
typedef struct ClientsHooks {
    void *owner;
    Permissions (*permissions)(void *owner, const PublicKey *key, Address address);
    /* Only for an admin. Answer with broadcast_reply. */
    void (*command)(void *owner, RemoteClient *admin, const AdminCommand *command);
    /* Sees each command that the game takes. */
    void (*applied)(void *owner, const GameCommand *command);
} ClientsHooks;

/* These may change at any time. */
typedef struct ClientsSettings {
    char name[NAME_SIZE];
    uint16_t max_players;
    uint16_t per_address; /* Seats, taken or kept. 0 for no limit. */
    bool is_public, allows_staging;
} ClientsSettings;

typedef struct ClientsCounts {
    uint64_t joins, runs, snapshots;
    uint64_t disconnects[DISCONNECT_COUNT];
} ClientsCounts;

/* Set the first six fields, which it borrows, and leave the rest zero. */
typedef struct Clients {
    Listener *listener;
    Game *game;
    Store *store;
    Log *log;
    ClientsHooks hooks;
    ClientsSettings settings;

    Micros now;
    bool is_stopping; /* Nobody needs to hear that everybody else is leaving. */
    RemoteClient *slots[PLAYER_SLOTS];
    List connections, spectators;
    List reservations; /* Seats kept for players whose links failed. */
    IdMap seat_by_key, seat_by_name;
    size_t seats_taken; /* By connections that are loading, playing or watching. */
    bool is_closed;     /* It is about to stop, and gives no more seats. */
    uint64_t opened;
    TokenBucket chat;
    EntityIndex entity_index;
    ClientsCounts counts;

    /* Optional: also given the events of each tick and command, after the players. */
    void (*event_reader)(void *owner, GameEvents events);
    void *event_reader_owner;
} Clients;

/* Closes every connection, which stores its hero, and frees what the hub holds. */
void clients_stop(Clients *clients);

/* Deals with all that the listener has received, and with those who have gone silent. */
void clients_receive(Clients *clients, Micros now);

/* Takes STORE_FOUND_PLAYER and STORE_STORED_RUN. */
void clients_take_answer(Clients *clients, const StoreAnswer *answer);

/* Gives the game the inputs for its next tick. */
void clients_feed_inputs(Clients *clients);

/* Queues the snapshots that are due. */
void clients_publish(Clients *clients);

/* Whether anybody is playing or watching. If not, the world stands still. */
bool clients_is_attended(const Clients *clients);

/* Everything that changes the game goes through here, so that a recording misses nothing. */
void clients_apply(Clients *clients, const GameCommand *command);

/* Stores the world and every connected hero together. */
void clients_save(Clients *clients, uint64_t ticket);

/* NULL once it has gone. */
RemoteClient *clients_find(const Clients *clients, uint64_t ticket);

void clients_send(Clients *clients, const RemoteClient *connection, ServerMessage *message);

/* Frees the connection, and moves the last one of `connections` into its place. */
void clients_close(Clients *clients, RemoteClient *connection, DisconnectReason disconnect_reason);
