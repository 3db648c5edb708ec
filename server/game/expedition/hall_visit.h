/* A party's time in a warden's hall: coming down, the warden's waking and fall, the ending, and the ways on.
 */
#pragma once

#include "server/game/core/state.h"

/* Whether the vault's hole leads to a hall, and not to the next camp. */
bool hall_visit_is_due(const Game *game);

/* For a player who steps into that hole. It mends their wounds, but gives no oil. */
void hall_visit_enter(Game *game, Player *player);

/* Stands a player at the hall's way in, as they are. */
void hall_visit_place(Game *game, Player *player);

/* Brings down all who have not come, and wakes the warden. */
void hall_visit_begin_fight(Game *game);

/* Takes the place of the Gloam's step, once anybody has come down. */
void hall_visit_step(Game *game);

/* Whether the day has broken in this hall. */
bool hall_visit_has_dawn(const Game *game);

/* Whether the player stands in the daylight, where they can choose to go home. */
bool hall_visit_offers_home(const Game *game, const Player *player);
