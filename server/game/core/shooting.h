/* Judges a player's shot against what they could see. */
#pragma once

#include "common/world/shot.h"
#include "server/game/core/state.h"

/* Damages the nearest living target in the shot's way, taking hunters to be where they were at `view_tick`.
 */
ShotOutcome shooting_judge(Game *game, Player *player, Shot shot, Tick view_tick, int damage);
