/* What a hero's perks make follow from their hits, kills and banishings. */
#pragma once

#include "server/game/core/harm.h"

/* Dealt with the row that gives the perk. */
static inline Harm perk_harm(Player *dealer, Perk perk, int amount, Position from, Fixed knock_back) {
    return (Harm){.amount = amount,
                  .by = dealer,
                  .with = build_giver(&dealer->hero.build, perk),
                  .from = from,
                  .knock_back = knock_back,
                  .is_quiet = true};
}

/* Follows up the blows that have just landed, and those that this lands in its turn. */
void perk_blows_follow(Game *game, Player *dealer);
