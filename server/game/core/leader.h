/* Who leads a party, whom it lets in, and the orders that change that. */
#pragma once

#include "common/protocol/party.h"
#include "server/game/core/party.h"

/* An order as a command carries it. */
typedef struct LeaderOrder {
    char text[NAME_SIZE + 32];
} LeaderOrder;

/* The earliest to have joined, of those who are present or awaited. NULL if there is none. */
const Seat *leader_of(const Game *game, const Party *party);

/* Whether anybody but those whom it has admitted is kept out. */
bool leader_keeps_out_strangers(const Party *party, bool is_public);

/* Whether they may play in the party, or watch it. */
bool leader_consents(const Party *party, uint64_t owner, bool is_public);

/* For a party that leaves a camp. */
void leader_note_departure(const Game *game, Party *party);

/* `owner` and `name` are of whom it is about, if anybody. */
LeaderOrder leader_order(PartyAction action, uint64_t owner, const char *name);

/* Carries out the text of a LeaderOrder. Returns false, and does nothing, if it is none or the player does
 * not lead. Whoever is removed stays in the world until they are made to leave. */
bool leader_apply(Game *game, const Player *player, const char *order);
