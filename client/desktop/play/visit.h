/* One stay on a server, from finding or starting it to leaving: the player's own, another's, or a replay. */
#pragma once

#include "client/desktop/play/chore.h"
#include "client/desktop/play/embedded.h"
#include "client/desktop/play/explored.h"
#include "client/desktop/play/profile.h"
#include "client/desktop/settings/settings.h"

typedef enum VisitKind { VISIT_SOLO, VISIT_HOST, VISIT_JOIN, VISIT_REPLAY } VisitKind;

typedef struct VisitPlan {
    VisitKind kind;
    char password[PASSWORD_SIZE];

    /* For joining. A fingerprint in the destination outranks the pinned one, and then replaces it. */
    Destination destination;
    bool spectates;

    /* For the player's own games. */
    Path save; /* The game to continue. Empty starts a new one. */
    bool has_seed;
    uint64_t seed;
    Path recording; /* To make, if not empty; or to replay. */
} VisitPlan;

typedef enum VisitPhase { VISIT_CONNECTING, VISIT_PLAYING, VISIT_RECONNECTING, VISIT_FAILED } VisitPhase;

typedef struct Visit {
    VisitPlan plan;
    VisitPhase phase;
    Farewell farewell; /* FAREWELL_NONE if it failed before any connection. */
    Problem problem;   /* For VISIT_FAILED: why, in words. */
    Problem warning;   /* For the caller to show and clear. */
    Fingerprint expected_server;

    GameClock clock;
    Micros now;     /* On that clock, as of the last update. */
    Client *client; /* NULL until the server's address is known. */
    bool has_view;
    View view;
    Explored explored;

    const Profile *profile;
    Hello hello;
    Embedded *embedded;
    Transport *transport;
    Password *password;
    Chore *look_up, *writing;
    Chore *greeting; /* While there is one, the client is its thread's alone. */
    Path map_file;   /* Empty if the map is not kept. */
    Micros next_sweep, next_map_save;
} Visit;

/* Borrows the profile. Never waits: what goes wrong shows in `phase`. */
Visit *visit_start(const VisitPlan *plan, const Profile *profile, const Settings *settings);

/* Leaves, saves and frees. Returns false if the game could not be saved. */
bool visit_end(Visit *visit, Problem *problem);

void visit_update(Visit *visit, Controls controls);
void visit_request(Visit *visit, Request request);

/* Empty unless friends can join. */
const char *visit_invitation(const Visit *visit);
