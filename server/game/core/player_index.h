/* The grid by which the rules find the players near a place. */
#pragma once

#include "server/game/core/state.h"

/* Brings the game's player_grid up to date. It holds until somebody joins or leaves. */
static inline void game_index_players(Game *game) {
    grid_reset(&game->player_grid, game->players.count, GRID_SIDE);
    for (size_t i = 0; i < game->players.count; i++) {
        grid_add(&game->player_grid, player_position(game->players.items[i]));
    }
}
