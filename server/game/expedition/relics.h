/* Which relics a hero is offered, and when. */
#pragma once

#include "server/game/core/state.h"

/* Replaces the hero's dealt cards with others. They follow from the maze's seed, the camp and the hero. */
void relics_deal(const Game *game, Player *player);

/* For a hero who has been placed in a camp. Each camp but the first owes them one relic, once. */
void relics_arrive(const Game *game, Player *player);

/* For a latecomer, once placed: they are owed as many as it takes to match the mate who has most. */
void relics_catch_up(const Game *game, Player *player);

/* Deals what is owed, one offer after another. */
void relics_step(Game *game, Player *player);
