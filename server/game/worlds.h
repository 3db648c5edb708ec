/* All of a server's games, on one clock. Like a single game, they change only through worlds_apply and
 * worlds_step, so the same calls give the same worlds.
 *
 * Where the rules give each party a world, one is made for a party's first member. It sleeps while nobody is
 * in it: it is kept, but not stepped. */
#pragma once

#include "server/game/save.h"

/* To make another, a sleeping one gives up its number. There always is one, as the newcomer has a slot too.
 */
#define PARTY_WORLDS_MAX PLAYER_SLOTS

typedef struct Worlds {
    /* Where everybody plays, unless each party has a world. Then it stays empty, and holds only the clock and
     * what new worlds are made from. */
    Game *common;
    List games;    /* The parties' worlds, awake or asleep. */
    List attended; /* The games that have players, which may be the common one. */
    IdMap game_by_number;
    bool is_changing_round; /* Some that are awake may not have followed the common one yet. */
} Worlds;

/* Takes over the game, which must have no players. */
Worlds *worlds_create(Game *common);
void worlds_destroy(Worlds *worlds);

/* Adds a party's world, asleep, before any command or step. False if no game could have saved it. */
bool worlds_load(Worlds *worlds, const SavedWorld *world);

/* A command goes to the game of its slot's player. Peace and a new round are for every world: the round
 * reaches a few in each tick, and both reach a sleeping one when it wakes. Returns false, and does nothing,
 * where game_apply would, or if a join names a world that there is not. */
bool worlds_apply(Worlds *worlds, const GameCommand *command);

void worlds_step(Worlds *worlds);

/* Covers every world that is awake. */
uint64_t worlds_hash(const Worlds *worlds);

/* A party's world, or NULL. */
static inline Game *worlds_find(const Worlds *worlds, uint32_t number) {
    return id_map_get(&worlds->game_by_number, number);
}

static inline Tick worlds_tick(const Worlds *worlds) {
    return game_tick(worlds->common);
}

/* Of all the games, in order. See game_take_events. */
static inline GameEvents worlds_take_events(Worlds *worlds) {
    return game_take_events(worlds->common);
}

/* In any of the games. */
static inline const List *worlds_players(const Worlds *worlds) {
    return &worlds->common->shared->players;
}

static inline Player *worlds_player(const Worlds *worlds, EntityId id) {
    return id_map_get(&worlds->common->shared->player_by_id, id);
}
