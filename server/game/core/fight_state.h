/* A fight with a warden, as a game holds it. It has a clock of its own, which stands still while the world
 * sleeps, and it is saved whole. */
#pragma once

#include "common/protocol/status.h"
#include "common/world/threat.h"

#define FIGHT_THREATS_MAX 16

typedef struct PendingThreat {
    EntityId id; /* 0 until it has been given one. */
    Threat threat;
} PendingThreat;

typedef struct Fight {
    HallStage stage;
    int stage_ticks; /* That are left of gathering, of the ending, or before the party goes home. */
    int clock;
    EntityId hole_id, dawn_id;

    /* The warden. A Hunter stands in for it, so that it is seen and shot like any enemy. */
    int health;     /* Out of WARDEN_FULL_HEALTH. */
    int64_t grazes; /* Harm that has not yet added up to one of those. */
    int phase;
    int turn; /* Moves made in this phase. */
    Position position;
    Angle heading;
    Pose pose;
    int due, until; /* By the clock: what the pose is timed from, and when it ends. */
    ThingKind move;
    Position target; /* Where the move carries it. */
    EntityId prey;
    bool has_caught; /* Its prey, with this move. */
    bool is_exposed;

    size_t threat_count;
    PendingThreat threats[FIGHT_THREATS_MAX];
} Fight;
