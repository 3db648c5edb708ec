/* A hero while its player is in the world. */
#pragma once

#include "server/migrations/game_v1/game.h"

/* How often a player's surroundings are looked over for what is not urgent. */
#define SCAN_TICKS TICKS_FROM_MS(250)

#define NEAR_GHOSTS_MAX 8

typedef struct Marker {
    EntityId id;
    Position position;
    Tick until;
} Marker;

struct Player {
    Hero hero;
    EntityId id;
    uint16_t slot;
    uint16_t seat; /* In the party. */
    Party *party;
    char name[V1_NAME_SIZE];

    Input input; /* Used again, without its buttons, until another comes. */
    Tick stage_end;
    Tick fall_tick; /* When a mortal wound brings the hero down, or 0. */
    uint16_t revival_ticks;
    uint16_t placements;
    Angle placed_heading;
    Hurt hurt;
    Goal goal;
    Cell goal_sector; /* Of the vault that the compass leads to. */
    Marker marker;

    Tick shot_tick, shot_view_tick;
    ShotOutcome outcome;
    uint8_t shots;

    Ghost near_ghosts[NEAR_GHOSTS_MAX]; /* Those that could touch before the next scan. */
    uint8_t near_ghost_count;
    Tick next_ghost_hurt;
    Tick next_stalker;

    Vault *vault; /* Of the sector that the player is in, once it has been filled. */
    int room;     /* In that vault, or -1. */
};

static inline Position player_position(const Player *player) {
    return player->hero.body.position;
}

static inline bool player_is_alive(const Player *player) {
    return player->hero.life == LIFE_ALIVE;
}

/* Alive, or could yet be revived. */
static inline bool player_has_run(const Player *player) {
    return player_is_alive(player) || player->hero.life == LIFE_FALLEN;
}

static inline bool player_is_protected(const Game *game, const Player *player) {
    return player_is_alive(player) && game_tick(game) < player->stage_end;
}

/* Can be hurt. Enemies notice nobody else. */
static inline bool player_is_exposed(const Game *game, const Player *player) {
    return player_is_alive(player) && !player_is_protected(game, player) && player->fall_tick == 0;
}

void v1_player_step(Game *game, Player *player);

/* Puts a player somewhere in this round's maze, at rest and, if alive, protected. */
void v1_player_place(Game *game, Player *player, Position position, Angle heading);

/* Does nothing unless the player is exposed. A mortal wound takes the last point of health only after
 * V1_NOTICE_TICKS, so that no client goes on walking and shooting after the server has stopped it. */
void v1_player_hurt(Game *game, Player *player, int damage, Harm harm, Position source);

/* Adds to the score, times the depth, and to experience. Returns the score gained. */
int64_t v1_player_earn(Game *game, Player *player, uint32_t points);

/* Marks the place aimed at, for the player's squad. */
void v1_player_mark(Game *game, Player *player);
