/* Who is told what: the part of the world that goes into one snapshot. */
#pragma once

#include "common/protocol/snapshot.h"
#include "server/clients/entity_index.h"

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

/* Fills in the doors and the entities. */
void interest_gather(Snapshot *snapshot, const Game *game, EntityIndex *entity_index, Interest interest);
