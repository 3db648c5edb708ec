/* A game as bytes. It holds what outlasts the players: settings, the round, and what is left in the vaults.
 * Heroes are stored apart. Hunters and disturbed ghosts are not stored, and come back by themselves. */
#pragma once

#include "server/game/game.h"

/* For the caller to free. */
uint8_t *game_save(Game *game, size_t *size);

/* Whether game_load refuses it as a later release's, rather than as damaged. */
bool game_save_is_newer(const uint8_t *bytes, size_t size);

/* NULL if the bytes are damaged or from a newer version. A save from another generator gives a new round,
 * and sets `outdated`. */
Game *game_load(const uint8_t *bytes, size_t size, uint32_t expected_players, bool *outdated,
                Problem *problem);

/* Covers the save, the heroes, and the outline of each hunter and ghost. The same on every compiler and CPU.
 */
uint64_t game_hash(Game *game);
