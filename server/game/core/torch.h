/* Players' torches, and the light in a game. */
#pragma once

#include "common/world/light.h"
#include "server/game/core/state.h"

/* How far a player lights the maze: by their torch, by what they carry, or as a wisp. */
Fixed torch_reach(const Game *game, const Player *player);

/* Whether it has a flame, from which another could be lit. */
bool torch_is_burning(const Player *player);

/* Burns one tick's fuel, and relights it at a mate's flame or a fire. */
void torch_step(Game *game, Player *player);

void torch_snuff(Game *game, Player *player);

/* Returns how much of it the torch could take. */
int32_t torch_refuel(const Game *game, Player *player, int32_t ticks);

/* Takes what there is, if that is less. */
void torch_spend(Player *player, int32_t ticks);

/* The place in the depth's plan of a fire that is within its row's radius and `margin`, or -1. */
int fire_near(const Game *game, Position place, Fixed margin);

static inline bool fire_is_lit(const Game *game, int fire) {
    return fire >= 0 && game->expedition.fires_lit >> fire & 1;
}

/* During a step only. It leaves out what `ignored` holds, if that is not NULL. */
bool game_is_lit_besides(const Game *game, Position place, const Player *ignored);

static inline bool game_is_lit_at(const Game *game, Position place) {
    return game_is_lit_besides(game, place, NULL);
}
