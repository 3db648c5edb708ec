/* A game as bytes. It holds what outlasts the players: settings, the round, and what is left in the vaults.
 * Heroes are stored apart. Hunters and disturbed ghosts are not stored, and come back by themselves. */
#pragma once

#include "server/migrations/game_v1/game.h"

/* For the caller to free. */
uint8_t *v1_game_save(Game *game, size_t *size);

/* NULL if the bytes are damaged. */
Game *v1_game_load(const uint8_t *bytes, size_t size);

/* Covers the save, the heroes, and the outline of each hunter and ghost. The same on every compiler and CPU.
 */
uint64_t v1_game_hash(Game *game);

uint32_t v1_chunk_checksum(const uint8_t *bytes, size_t size);
