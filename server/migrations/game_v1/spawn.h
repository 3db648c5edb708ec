/* Safe places to put a player: outside any vault, and away from ghosts and hunters where the maze allows. */
#pragma once

#include "server/migrations/game_v1/player.h"

#define DEATH_DISTANCE (8 * FIXED_ONE)

/* A short walk from a place. If `death` is given, at least DEATH_DISTANCE from that. */
Position v1_spawn_near(Game *game, Position anchor, const Position *death);

/* A modest walk from the vault that belongs to a cell's part of the maze. */
Position v1_spawn_by_vault(Game *game, Cell cell);

/* The same, in a part of the maze where nobody has started in this round. */
Position v1_spawn_far(Game *game, Depth depth);

/* Places a player, facing the longest view. */
void v1_spawn_player(Game *game, Player *player, Position position);
