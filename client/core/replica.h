/* A client's copy of the world, from one welcome on: snapshots in, inputs out. Only the core needs this. */
#pragma once

#include "client/core/predict.h"
#include "client/core/sync.h"
#include "client/core/view.h"
#include "common/protocol/input_packet.h"

#define GLIMPSES_KEPT (VIEW_DELAY_LIMIT + 2)
#define OPEN_SHOTS_KEPT 8

/* The subject's body in one snapshot. */
typedef struct Glimpse {
    Tick tick;
    Body body;
} Glimpse;

/* A shot that the server has not judged yet. */
typedef struct OpenShot {
    Tick tick; /* 0 for none. */
    bool hit;
} OpenShot;

typedef struct Replica {
    EntityId own_id;
    Micros first_round_trip;
    bool has_snapshot; /* Since the latest welcome. */
    bool is_fresh;     /* A snapshot has come since the last advance. */
    Snapshot snapshot;
    SnapshotHistory history;
    Maze *maze;
    Sync sync;
    Tracks tracks;
    Glimpse glimpses[GLIMPSES_KEPT]; /* Newest first. */

    Prediction prediction;
    Input wish;   /* What the next tick's input will be, as things stand. */
    Offset error; /* From the predicted place to the one shown. It fades. */
    float walked;
    uint32_t arrivals;
    Moment hurt_at;

    Tick next_packet;    /* The input tick with which one is due. */
    Tick newest_arrived; /* The newest input that the server is known to have. */

    SeenShot shot;
    Tick shot_tick;
    OpenShot open_shots[OPEN_SHOTS_KEPT];
} Replica;

/* The replica must be all zero, or one that was started before; its last picture then stands for now. */
void replica_start(Replica *replica, const Welcome *welcome, Micros round_trip);
void replica_free(Replica *replica);

/* Returns false if the server sent something impossible. */
bool replica_take_snapshot(Replica *replica, const uint8_t *bytes, size_t size, Micros now,
                           ClientCounts *counts);

/* These two need a snapshot to have come. */
void replica_advance(Replica *replica, Micros now, Controls controls, ClientCounts *counts);
bool replica_make_packet(Replica *replica, Micros now, InputPacket *packet);

/* The tick of the newest snapshot that the view has reached. */
Tick replica_shown_tick(const Replica *replica);

Terrain replica_terrain(const Replica *replica, Tick tick);
GhostState replica_ghost_state(const Replica *replica, const Ghost *ghost, Tick tick);

static inline const Status *replica_status(const Replica *replica) {
    return &replica->snapshot.head.status;
}

static inline bool replica_is_own(const Replica *replica) {
    return replica->own_id != 0 && replica_status(replica)->subject == replica->own_id;
}

static inline bool replica_is_alive(const Replica *replica) {
    return replica_is_own(replica) && replica_status(replica)->life == LIFE_ALIVE;
}

/* The first tick in which the player's inputs will do nothing, as far as is known. */
static inline Tick replica_acts_until(const Replica *replica) {
    Tick fall_tick = replica_status(replica)->vitals.fall_tick;
    return !replica_is_alive(replica) ? 0 : fall_tick ? fall_tick : INT64_MAX;
}

/* In view.c. */
void replica_view(const Replica *replica, View *view);
