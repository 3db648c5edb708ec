/* Where connections meet the game: admission, inputs in, snapshots and news out. */
#pragma once

#include "common/net/listener.h"
#include "common/net/rate_limit.h"
#include "server/game/game.h"
#include "server/net/input_queue.h"
#include "server/net/interest.h"
#include "server/store/store.h"

typedef enum Stage {
    STAGE_GREETING, /* Let in, but has not said what it wants. */
    STAGE_LOADING,  /* Has a seat, and waits for its hero. */
    STAGE_PLAYING,
    STAGE_WATCHING,
    STAGE_ADMIN,
} Stage;

typedef struct Connection {
    Slot slot;       /* Its player has the same slot in the game. */
    uint64_t ticket; /* Names it for good, unlike its slot. */
    PublicKey key;
    Address address;
    PasswordProof proof;
    bool is_new;    /* The store does not know its key. False until the store has answered. */
    bool is_exempt; /* It was an admin when last screened, so it is screened again until it is not. */
    Stage stage;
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
    Allowance chat, requests;
} Connection;

/* What the host has decided about somebody. */
typedef struct Standing {
    bool admin, banned, muted;
    Sanction sanction; /* The ban, or else the mute. */
} Standing;

/* The hub's ways of calling on the host. Each is given `owner`. */
typedef struct HubHooks {
    void *owner;
    Standing (*standing)(void *owner, const PublicKey *key, Address address);
    /* Only for an admin. Answer with news_reply. */
    void (*command)(void *owner, Connection *admin, const AdminCommand *command);
    /* Sees each command that the game takes. */
    void (*applied)(void *owner, const GameCommand *command);
} HubHooks;

/* These may change at any time. */
typedef struct HubSettings {
    char name[NAME_SIZE];
    uint16_t max_players;
    uint16_t per_address; /* Seats, taken or kept. 0 for no limit. */
    bool is_public;
    bool spectators_only; /* The game is being replayed, so nobody can play in it. */
} HubSettings;

typedef struct HubCounts {
    uint64_t joins, runs, snapshots;
    uint64_t farewells[FAREWELL_COUNT];
} HubCounts;

/* Set the first six fields, which it borrows, and leave the rest zero. */
typedef struct Hub {
    Listener *listener;
    Game *game;
    Store *store;
    Log *log;
    HubHooks hooks;
    HubSettings settings;

    Micros now;
    bool is_stopping; /* Nobody needs to hear that everybody else is leaving. */
    Connection *slots[PLAYER_SLOTS];
    List connections, spectators;
    List reservations; /* Seats kept for players whose links failed. */
    IdMap seat_by_key, seat_by_name;
    size_t seats_taken; /* By connections that are loading, playing or watching. */
    bool is_closed;     /* It is about to stop, and gives no more seats. */
    uint64_t opened;
    Allowance chat;
    Catalogue catalogue;
    HubCounts counts;

    /* Optional: also given the events of each tick and command, after the players. */
    void (*event_reader)(void *owner, GameEvents events);
    void *event_reader_owner;
} Hub;

/* Closes every connection, which stores its hero, and frees what the hub holds. */
void hub_stop(Hub *hub);

/* Deals with all that the listener has received, and with those who have gone silent. */
void hub_receive(Hub *hub, Micros now);

/* Takes STORE_FOUND_PLAYER and STORE_STORED_RUN. */
void hub_take_answer(Hub *hub, const StoreAnswer *answer);

/* Gives the game the inputs for its next tick. */
void hub_feed_inputs(Hub *hub);

/* Queues the snapshots that are due. */
void hub_publish(Hub *hub);

/* Whether anybody is playing or watching. If not, the world stands still. */
bool hub_is_attended(const Hub *hub);

/* Everything that changes the game goes through here, so that a recording misses nothing. */
void hub_apply(Hub *hub, const GameCommand *command);

/* Stores the world and every connected hero together. */
void hub_save(Hub *hub, uint64_t ticket);

/* NULL once it has gone. */
Connection *hub_find(const Hub *hub, uint64_t ticket);

void hub_send(Hub *hub, const Connection *connection, Notice *notice);

/* Frees the connection, and moves the last one of `connections` into its place. */
void hub_close(Hub *hub, Connection *connection, Farewell farewell);
