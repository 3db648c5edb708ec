/* What a warden does in a fight, by its row. */
#pragma once

#include "server/game/core/state.h"

/* Starts a phase, with a roar during which it cannot be harmed. */
void warden_begin_phase(Game *game, int phase);

/* One tick of the fight. */
void warden_step(Game *game);

/* Makes the Hunter that stands in for it agree with the fight, and puts one there after a load. */
void warden_show(Game *game);

/* Removes the hunters, but for the warden if `keeps_warden`. */
void warden_dismiss(Game *game, bool keeps_warden);
