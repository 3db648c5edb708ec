/* Wayside shrines. Their places and their bargains follow from the seed, and each strikes one with each hero.
 */
#pragma once

#include "server/game/core/state.h"

#define SHRINE_BARGAINS 2

/* The place in the depth's plan of the one at hand that has yet to bargain with the player, or -1. */
int shrines_at_hand(const Game *game, const Player *player);

/* Adds its bargains, less any lasting one that the hero has made already. */
void shrines_offer(const Game *game, const Hero *hero, int shrine, Offer *offer);

/* A bit for each that has had its bargain with the hero. */
uint8_t shrines_spent(const Game *game, const Hero *hero);
