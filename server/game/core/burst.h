/* What a burst does to the enemies around it, whether a ghost's or anything else's. */
#pragma once

#include "server/game/core/state.h"

/* A burst sets off the ghosts that are this far beyond its edge, too. */
#define BURST_CHAIN_MARGIN CELLS(1.5)

typedef struct Burst {
    Position place;
    Fixed radius;
    int damage;      /* To each hunter. */
    ThingKind cause; /* The ghost, or whatever else burst. */
    Player *credit;  /* For its kills, and those of the ghosts that it sets off. May be NULL. */
} Burst;

/* Wounds each hunter in reach once, and sets off the calm ghosts. Walls stop it. It hurts no player. */
void burst_strike(Game *game, Burst burst);

/* Strikes with each ghost that begins to burst in this tick, where the rules let bursts spread. */
void bursts_step(Game *game);
