/* Falling where there are camps: bleeding out, rising alone, wisps, and the end of the party's run. */
#pragma once

#include "server/game/core/state.h"

/* For a hero whose last health has just gone. */
void falling_begin(Game *game, Player *player);

/* One tick of a fallen hero, or of a wisp. */
void falling_step(Game *game, Player *player);

void falling_revive(Game *game, Player *player, EventKind event);

/* Brings back a wisp for each lantern that the player has brought to a burning fire. */
void falling_deliver_lanterns(Game *game, Player *player);

bool falling_can_rise(const Game *game, const Player *player);

/* Ends the run if nobody stands, or will. */
void falling_end_run(Game *game);
