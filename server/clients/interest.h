/* Who is told what: the part of the world that goes into one snapshot. */
#pragma once

#include "common/protocol/snapshot.h"
#include "server/game/visible.h"

/* The nearest players are brought up to date in every snapshot, and the rest in every third. */
#define PLAYERS_ALWAYS 16
#define PLAYERS_IN_ALL 64
#define HELD_PERIOD 3

typedef struct Interest {
    const Player *subject;
    uint32_t sequence;  /* Counts the viewer's snapshots. */
    uint32_t thrift;    /* Each step halves what is listed, keeping the nearest. */
    Fixed *crowd_range; /* Kept between snapshots: how far to look for enough players, or 0. */
} Interest;

/* One tick's visible things as entities, made once for all viewers. */
typedef struct EntityIndex EntityIndex;

EntityIndex *entity_index_create(void);
void entity_index_destroy(EntityIndex *index);
void entity_index_update(EntityIndex *index, const Game *game);

/* Fills in the doors and the entities. */
void interest_gather(Snapshot *snapshot, const Game *game, EntityIndex *entity_index, Interest interest);
