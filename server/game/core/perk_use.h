/* What the rules of perks have in common. */
#pragma once

#include "common/content/perk_terms.h"
#include "server/game/core/state.h"

static inline int player_perk(const Player *player, Perk perk) {
    return hero_perk(&player->hero, perk);
}

/* Tells the player that the relics which give this perk are at work, unless it has just told them. */
void perk_announce(Game *game, Player *player, Perk perk);

/* The same for one that works all the time, and so is announced more seldom. */
void perk_announce_seldom(Game *game, Player *player, Perk perk);

/* The player's amount of it, announced, if the condition holds. Otherwise 0. */
int perk_use_if(Game *game, Player *player, Perk perk, bool condition);

/* Another player who stands in the maze. */
static inline bool player_is_mate_of(const Player *mate, const Player *player) {
    return mate != player && player_is_alive(mate) && !mate->hero.is_in_camp;
}

/* No mate stands within APART_CELLS, walls or no walls. */
bool player_is_apart(const Game *game, const Player *player);

/* Nothing heals a wound that is mortal. Returns how much was needed. */
int player_heal(const Game *game, Player *player, int amount);
