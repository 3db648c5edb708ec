/* What a hero's perks add to the harm that they deal. Each takes a Harm that has a dealer. */
#pragma once

#include "server/game/core/harm.h"

/* What it comes to. Percentages multiply, so that a build is worth more than its parts. */
int perk_blows_amount(Game *game, Victim victim, Harm harm);

/* Whatever follows once it has landed, which may be more harm. */
void perk_blows_follow(Game *game, Victim victim, Harm harm, bool has_killed);
