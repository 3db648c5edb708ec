/* How enemies strike. */
#include "server/game/behaviours/behaviour.h"

void behaviour_strike_in_reach(Game *game, Hunter *hunter, Player *prey) {
    if (hunter_is_within(game, hunter, prey, hunter_row(hunter)->strike_reach)) {
        player_hurt(game, prey, hunter->damage, hunter->look.kind, hunter->position);
    }
}

const Behaviour behaviour_melee = {.strike = behaviour_strike_in_reach};
