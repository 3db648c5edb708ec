/* Who plays together, and the seats that a party keeps for those who are away. */
#pragma once

#include "server/game/core/state.h"

/* How long a party waits for a member whose link failed. */
#define PARTY_WAIT_TICKS TICKS_FROM_MS(90000)

/* A hero can hold its own this many depths below its own. */
#define NEAR_DEPTHS 3

/* Seats that a party remembers, beyond its size. */
#define SPARE_SEATS 16

/* Past this, a party that nobody is in gives way to each new one. */
#define PARTIES_MAX (2 * PLAYER_SLOTS)

/* Asks for an open party that nobody is in yet. */
#define NEW_OPEN_PARTY "#"

static inline bool party_name_is_open(const char *name) {
    return name[0] == '#';
}

static inline bool seat_is_awaited(const Game *game, const Seat *seat) {
    return !seat->player && game_tick(game) < seat->awaited_until;
}

/* NULL for somebody who has never played in the party, or has been removed. */
static inline const Hero *seat_hero(const Seat *seat) {
    return seat->player ? &seat->player->hero : seat->has_hero ? &seat->hero : NULL;
}

Party *party_find(const Game *game, const char *name);

/* NULL if the party does not remember them. */
Seat *party_seat(const Party *party, uint64_t owner);

/* The seat that they have, or else a new one, for which the party may forget somebody who is away. */
Seat *party_give_seat(const Game *game, Party *party, uint64_t owner, const char *name);

/* Joins or forms the named party, or the first open one with room if the name is empty. Whether a named party
 * should take them is for the caller to judge. */
void party_join(Game *game, Player *player, uint64_t owner, const char *name);

/* The one wished for, unless a squad mate has it. PLAYER_COLOUR_COUNT wishes for none. */
void party_give_colour(Player *player, unsigned wish);

/* Leaves `hero` in the player's seat. */
void party_leave(Game *game, Player *player, const Hero *hero, bool is_awaited);

/* Takes over a party that has no members present. */
void party_add(Game *game, Party *party);

/* For a party that has no members present. */
void party_disband(Game *game, Party *party);
void party_destroy(Party *party);

/* With nobody present. */
Party *party_copy(const Party *party);

/* The living member, other than `player`, whose depth is nearest to theirs. NULL if there is none. */
Player *party_survivor(const Player *player);

/* The living hero of a member who is awaited, or NULL. */
const Hero *party_awaited_survivor(const Game *game, const Party *party);

/* How many members are awaited. */
size_t party_awaited(const Game *game, const Party *party);
