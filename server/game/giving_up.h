/* Ending a run by choice. A hero's own run ends at once. One that a party shares ends only when everybody who
 * is playing has asked, so that nobody can throw away the others' evening. */
#pragma once

#include "server/game/core/state.h"

/* For how long a player's asking counts. */
#define GIVING_UP_TICKS TICKS_FROM_MS(30000)

void giving_up_ask(Game *game, Player *player);

/* Whether any of the game's players has asked, and waits for the rest. */
bool giving_up_is_asked(const Game *game);
