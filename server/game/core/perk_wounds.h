/* What perks make of the wounds that heroes take. */
#pragma once

#include "server/game/core/state.h"

/* What is left of a wound for its victim, once shells, mates and torches have taken their share. */
int perk_wounds_soften(Game *game, Player *player, int damage);

/* Whether the player feeds on a ghost's burst, and so is spared it. */
bool perk_wounds_absorb_burst(Game *game, Player *player);

/* For one who has just revived a mate. */
void perk_wounds_rally(Game *game, Player *reviver, Player *revived);
