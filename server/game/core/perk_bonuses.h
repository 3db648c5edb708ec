/* What a hero's perks add to a blow as it lands. */
#pragma once

#include "server/game/core/hunter.h"

/* What `amount` comes to against the hunter or the ghost, of which one is NULL. Percentages multiply, so that
 * a build is worth more than its parts. */
int perk_bonuses_apply(Game *game, Player *dealer, Hunter *hunter, const Ghost *ghost, int amount,
                       bool has_bounced);

/* Keeps it for perk_blows_follow. */
void perk_bonuses_note_blow(Player *dealer, LandedBlow blow);
