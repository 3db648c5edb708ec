/* One player's end of the game, with no window: connection, clocks, prediction and interpolation.
 *
 * Call client_update at least 30 times a second, take its messages, and ask for a View when one is needed. */
#pragma once

#include "common/net/connection.h"
#include "common/net/destination.h"
#include "common/net/impairment.h"
#include "common/protocol/server_message.h"

/* How long a first connection may take, and how long a lost one is tried again. */
#define CONNECT_TIMEOUT (9 * SECOND)
#define RECONNECT_TIMEOUT (120 * SECOND)

typedef struct ClientDesc {
    Transport *transport; /* The client takes it over. NULL opens a UDP socket. */
    Address address;
    KeyPair key;        /* All zero makes a new one. */
    Fingerprint server; /* Any other server key is refused. Empty accepts the first. */
    Password *password; /* Borrowed, or NULL. */
    Hello hello;
    Impairment impairment; /* For a socket that the client opens. */
    uint64_t seed;         /* Of the impairment. */
    bool awaits_consent;   /* A party that is locked is asked again, for as long as a lost connection is. */
    /* If given, both are copied. The addresses are the destination's, and are raced in place of `address`.
     * Its secret is proved, and its names are looked up again on reconnecting. */
    const Destination *destination;
    const AddressList *addresses;
} ClientDesc;

typedef enum ClientPhase {
    CLIENT_CONNECTING,
    CLIENT_JOINED,       /* A player or spectator now has a View. */
    CLIENT_RECONNECTING, /* It had joined, and is trying again by itself. The last View stands. */
    CLIENT_ENDED,
} ClientPhase;

/* What the player is doing now. */
typedef struct Controls {
    int32_t turn; /* Since the last update, in Angle steps, to the right. */
    int8_t pitch; /* These three have the ranges of an Input's. */
    int8_t forward, strafe;
    bool fire, reload;    /* Seen in any one update, each is tried in the next tick. */
    bool ability;         /* So is this. */
    bool shutter, sprint; /* Each lasts for as long as it is set. */
    bool use;             /* So does this, and for at least one tick. */
    bool swap;            /* The weapons are swapped each time that this becomes set. */
} Controls;

typedef struct ClientCounts {
    uint64_t snapshots;      /* Received, in order or not. */
    uint64_t snapshots_used; /* Those that were the newest. The next three count within these. */
    uint64_t corrections;    /* Moved the predicted self by any amount, placements aside. */
    uint64_t alive;
    uint64_t players_in_view; /* Summed. */
    uint64_t shots;
    uint64_t hits;             /* As the server judged. */
    uint64_t hits_seen;        /* Shots that hit on this client's screen, once the server has had its say. */
    uint64_t hits_confirmed;   /* Of those. */
    uint64_t hits_forestalled; /* Of those: somebody else had just killed the target. */
    uint64_t resumptions;
} ClientCounts;

typedef struct LinkQuality {
    Micros round_trip, jitter;
    Micros input_lead; /* How far own movement runs ahead of the newest snapshot. */
    Micros view_delay; /* How far others are shown behind it. */
    int loss_percent;
} LinkQuality;

typedef struct ClientState {
    ClientPhase phase;
    DisconnectReason disconnect_reason; /* Why it is reconnecting or has ended, or awaits consent. */
    Fingerprint server;     /* Once known. After DISCONNECT_SERVER_KEY_CHANGED, the key that was offered. */
    size_t way;             /* Of the destination: the one by which it last connected. */
    bool is_invited;        /* It has a secret to prove, which may be out of date. */
    SanctionTerms sanction; /* With DISCONNECT_BANNED and DISCONNECT_KICKED. */
    Welcome welcome;
    Roster roster; /* See client_ask_roster. Its size is 0 until one has come. */
    Pause pause;   /* The View stands still while it is on. */
    ClientCounts counts;
} ClientState;

typedef struct Client Client;

/* NULL stands for an empty name or party. */
Hello client_hello(Role role, const char *name, const char *party);

/* Starts to connect. Returns NULL if no socket can be opened. */
Client *client_open(const ClientDesc *desc, Micros now, Problem *problem);

/* Tells the server that the player has left. The client stays, in CLIENT_ENDED. */
void client_leave(Client *client, Micros now);

/* Both free the client and its transport, and accept NULL. Only closing tells the server. */
void client_close(Client *client, Micros now);
void client_destroy(Client *client);

Transport *client_transport(const Client *client);

/* Receives, moves the clocks on, makes an input for each tick that has come, and sends what is due. */
void client_update(Client *client, Micros now, Controls controls);

/* When the next packet is due to be sent. */
Micros client_deadline(const Client *client);

const ClientState *client_state(const Client *client);

/* Why it is reconnecting or has ended, as a player is told it: with a ban's reason and end. */
Problem client_explain_disconnect_reason(const ClientState *state);

LinkQuality client_link_quality(const Client *client);

/* Sent with the next update. Ignored unless joined. */
void client_request(Client *client, Request request);

/* Keeps a player's `roster` fresh, from that row on, for as long as it is called. */
void client_ask_roster(Client *client, uint16_t first_row);

/* Messages come in order, and an event not before its picture. Welcomes, names, rosters, pauses and sanctions
 * are not among them. Text in a reply is as the server sent it. If they are not taken, the oldest are
 * dropped. */
bool client_next_message(Client *client, ServerMessage *message);

/* Empty until the server has answered; asking sends the question. Lasts until the next update. */
const char *client_player_name(Client *client, EntityId id);
