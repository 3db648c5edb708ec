/* A client's copy of the world, from one welcome on: snapshots in, inputs out. Only the core needs this. */
#pragma once

#include "client/core/clock_sync.h"
#include "client/core/prediction.h"
#include "client/core/view.h"
#include "common/protocol/input_packet.h"
#include "common/world/depth_plan.h"

#define BODY_SAMPLES_KEPT (VIEW_DELAY_LIMIT + 2)
#define PENDING_SHOTS_KEPT 8
#define OWN_SHOVES_KEPT 8

/* The subject's body in one snapshot. */
typedef struct BodySample {
    Tick tick;
    Body body;
} BodySample;

/* A shot that the server has not judged yet. */
typedef struct PendingShot {
    Tick tick; /* 0 for none. */
    bool hit;
} PendingShot;

/* A ghost that the player has batted, as foreseen. It holds until a snapshot has reached its tick. */
typedef struct OwnShove {
    EntityId ghost;
    GhostShove shove;
} OwnShove;

typedef struct ClientWorld {
    EntityId own_id;
    Micros first_round_trip;
    bool has_snapshot; /* Since the latest welcome. */
    bool is_fresh;     /* A snapshot has come since the last advance. */
    Snapshot snapshot;
    SnapshotHistory history;
    Maze *maze;
    DepthPlan *plan;      /* NULL in a game with no camps. */
    bool was_use_pressed; /* Since the last input was made. */
    ClockSync sync;
    Interpolator interpolator;
    BodySample body_samples[BODY_SAMPLES_KEPT]; /* Newest first. */

    Prediction prediction;
    Input next_input; /* What the next tick's input will be, as things stand. */
    Offset error;     /* From the predicted place to the one shown. It fades. */
    float walked;
    uint32_t arrivals;
    FractionalTick hurt_at;
    int hurt_health; /* How much was lost then. */

    Tick next_packet;    /* The input tick with which one is due. */
    Tick newest_arrived; /* The newest input that the server is known to have. */

    ViewShot shot;
    Tick shot_tick;
    PendingShot pending_shots[PENDING_SHOTS_KEPT];
    OwnShove own_shoves[OWN_SHOVES_KEPT];
    size_t own_shove_count; /* Ever made. */
    bool was_swap_held;
} ClientWorld;

/* The world must be all zero, or one that was started before; its last picture then stands for now. */
void client_world_start(ClientWorld *world, const Welcome *welcome, Micros round_trip);
void client_world_free(ClientWorld *world);

/* Returns false if the server sent something impossible. */
bool client_world_take_snapshot(ClientWorld *world, const uint8_t *bytes, size_t size, Micros now,
                                ClientCounts *counts);

/* For a recording, whose snapshots need no clocks and no prediction. Clearing `has_snapshot` first makes a
 * jump. The moment lies between the last two snapshots. */
void client_world_show(ClientWorld *world, const Snapshot *snapshot);
void client_world_show_moment(ClientWorld *world, FractionalTick moment);

/* These two need a snapshot to have come. */
void client_world_advance(ClientWorld *world, Micros now, Controls controls, ClientCounts *counts);
bool client_world_make_packet(ClientWorld *world, Micros now, InputPacket *packet);

/* The tick of the newest snapshot that the view has reached. */
Tick client_world_shown_tick(const ClientWorld *world);

Terrain client_world_terrain(const ClientWorld *world, Tick tick);
GhostState client_world_ghost_state(const ClientWorld *world, const Ghost *ghost, Tick tick);
GhostShove client_world_ghost_shove(const ClientWorld *world, const Ghost *ghost);

static inline const Status *client_world_status(const ClientWorld *world) {
    return &world->snapshot.head.status;
}

static inline bool client_world_is_own(const ClientWorld *world) {
    return world->own_id != 0 && client_world_status(world)->subject == world->own_id;
}

static inline bool client_world_is_alive(const ClientWorld *world) {
    return client_world_is_own(world) && client_world_status(world)->life == LIFE_ALIVE;
}

/* A wisp moves too. */
static inline bool client_world_is_moving(const ClientWorld *world) {
    return client_world_is_alive(world) ||
           (client_world_is_own(world) && client_world_status(world)->life == LIFE_WISP);
}

/* The first tick in which the player's inputs will do nothing, as far as is known. */
static inline Tick client_world_acts_until(const ClientWorld *world) {
    Tick fall_tick = client_world_status(world)->vitals.fall_tick;
    return !client_world_is_moving(world) ? 0 : fall_tick ? fall_tick : INT64_MAX;
}

/* These are in view.c. */
void client_world_view(const ClientWorld *world, View *view);

/* Lists the ghosts whose paths are within `range` of a place in that tick, and returns how many. */
size_t client_world_ghosts(const ClientWorld *world, Position centre, Fixed range, Tick tick,
                           ViewGhost found[GHOSTS_NEAR_MAX]);

/* What a shot from `body` in that tick hits, among the things on the screen now. Its age is 0. */
ViewShot client_world_trace_shot(const ClientWorld *world, const Body *body, Tick tick);
