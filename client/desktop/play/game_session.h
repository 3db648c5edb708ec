/* One game, from finding or starting its server until the player leaves. */
#pragma once

#include "client/desktop/play/embedded.h"
#include "client/desktop/play/explored.h"
#include "client/desktop/play/profile.h"
#include "client/desktop/settings/settings.h"
#include "common/os/task.h"

typedef enum GameSessionKind { SESSION_SOLO, SESSION_HOST, SESSION_JOIN } GameSessionKind;

typedef struct GameSessionPlan {
    GameSessionKind kind;
    char password[PASSWORD_SIZE];
    bool joins_anyway; /* See Hello. */

    /* For joining. A fingerprint in the destination outranks the pinned one, and then replaces it. */
    Destination destination;
    bool spectates;

    /* For the player's own games. */
    Path save;     /* The game to continue. Empty starts a new one. */
    bool has_mode; /* Otherwise a saved game keeps its own. */
    Mode mode;
    bool has_tier; /* Likewise. */
    int tier;      /* Its number. */
    Day day;       /* Unless 0, a new game is that day's maze. */
    bool has_seed;
    uint64_t seed;
    Path recording; /* To make, if not empty. */
} GameSessionPlan;

/* Why a session has ended or is reconnecting. */
typedef struct ConnectFailure {
    DisconnectReason reason; /* DISCONNECT_NONE if it failed before any connection. */
    Problem problem;
    Fingerprint expected, offered; /* The server's key. */
    bool had_joined;
} ConnectFailure;

typedef struct GameSession {
    GameSessionPlan plan;
    ClientPhase phase;
    ConnectFailure failure;
    Problem warning; /* For the caller to show and clear. */

    GameClock clock;
    Micros now;     /* On that clock, as of the last update. */
    Client *client; /* NULL until the server's address is known. */
    bool has_view;
    View view;
    Explored explored;

    const Profile *profile;
    Hello hello;
    Embedded *embedded;
    DestinationText invitation,
        address;            /* Of a game that the player hosts. Only the first holds the secret. */
    DestinationText copied; /* The invitation as it was put on the clipboard. */
    Reachability reach;
    const char *told_headline;

    Password *password;
    Task *look_up, *writing;
    Task *handshake;  /* While there is one, the client is its thread's alone. */
    Path save_folder; /* Empty unless the game is saved. */
    uint32_t round;   /* That the map shows. */
    Path map_file;    /* Empty if the map is not kept. */
    Micros next_sweep, next_map_save;
} GameSession;

/* Borrows the profile. Never waits: what goes wrong shows in `phase`. */
GameSession *game_session_start(const GameSessionPlan *plan, const Profile *profile,
                                const Settings *settings);

/* Leaves, saves and frees. Returns false if the game could not be saved. */
bool game_session_end(GameSession *session, Problem *problem);

void game_session_update(GameSession *session, Controls controls);
void game_session_request(GameSession *session, Request request);

/* Empty unless friends can join. */
const char *game_session_invitation(const GameSession *session);
