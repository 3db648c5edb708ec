/* What can be done to a player, and by one. */
#pragma once

#include "server/game/core/state.h"

static inline bool player_is_protected(const Game *game, const Player *player) {
    return player_is_alive(player) && game_tick(game) < player->vitals.stage_end;
}

/* Can be hurt. Enemies notice nobody else. */
static inline bool player_is_exposed(const Game *game, const Player *player) {
    return player_is_alive(player) && !player_is_protected(game, player) && player->vitals.fall_tick == 0 &&
           !player->is_sheltered;
}

/* Has touched nothing for so long that the party does not wait for them. */
static inline bool player_is_idle(const Game *game, const Player *player) {
    return game->rules->idle_ticks > 0 && game_tick(game) - player->last_active >= game->rules->idle_ticks;
}

/* The hero's own, less the use of the weapon while both hands are full. */
BodyStats player_stats(const Game *game, const Player *player);

/* How far off something with that sight notices the player, given what it has if their torch is shuttered. */
Fixed player_noticed_within(const Player *player, Fixed sight, Fixed shuttered_sight);

/* Leaves what is in both hands where the player stands, and takes back a planted torch. */
void player_empty_hands(Game *game, Player *player);

/* Puts a player somewhere in this round's maze, at rest and, if alive, protected. */
void player_place(Game *game, Player *player, Position position, Angle heading);

/* Does nothing unless the player is exposed. A mortal wound takes the last point of health only after
 * TELEGRAPH_TICKS, so that no client goes on walking and shooting after the server has stopped it. */
void player_hurt(Game *game, Player *player, int damage, ThingKind cause, Position source);

/* Adds to the score, times the depth, and to experience: where there are camps, the whole party's. Returns
 * the score gained. */
int64_t player_earn(Game *game, Player *player, uint32_t points);

/* For a player whose weapon fired in this tick. It counts as a miss until something says otherwise. */
void player_note_shot(const Game *game, Player *player);

/* Stands a hero up where they are, with a little health and protection. The caller announces it. */
void player_revive(const Game *game, Player *player);
