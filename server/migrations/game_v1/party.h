/* Who plays together. A party exists while any of its members is in the world. */
#pragma once

#include "server/migrations/game_v1/player.h"

struct Party {
    char name[V1_NAME_SIZE]; /* An open party's is a # and a number. */
    Player **seats;          /* With gaps, so that colours and squads hold when somebody leaves. */
    size_t seat_count;       /* A whole number of squads. */
    size_t member_count;
    EntityId skylight_id; /* 0 until the party has descended in this round. */
    Position skylight;
};

/* Joins or forms the named party, or an open one if the name is empty or that party is full. A returning
 * member always gets back in. */
void v1_party_join(Game *game, Player *player, const char *name);
void v1_party_leave(Game *game, Player *player);

/* The deepest living member other than `player`, or NULL. */
Player *v1_party_survivor(const Player *player);

/* SQUAD_SIZE seats, of which `player` has one. Others may be NULL. */
Player *const *v1_party_squad(const Player *player);
