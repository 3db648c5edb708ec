/* What the rest of the rules need of a fight with a warden: how it takes harm, and how its threats give it.
 */
#pragma once

#include "server/game/core/state.h"

static inline const ThingRow *fight_row(const Game *game) {
    return thing_row(hall_warden(game->expedition.depth));
}

static inline const WardenPhase *fight_phase(const Game *game) {
    return &fight_row(game)->warden.phases[game->expedition.fight.phase];
}

/* The health at which a phase gives way to the next. */
static inline int fight_phase_end(int phase) {
    return WARDEN_FULL_HEALTH * (WARDEN_PHASES - 1 - phase) / WARDEN_PHASES;
}

static inline bool player_is_in_hall(const Player *player) {
    return hall_holds(player_position(player));
}

/* Those who stand or could be revived. At least 1. */
int fight_party_size(const Game *game);

Surroundings fight_surroundings(const Game *game);

/* Takes what a blow of that much does to the warden, and returns it. `attacker` may be NULL. */
int fight_harm_warden(Game *game, const Player *attacker, int damage);

/* Announces a threat, which is due after its row's warning. Returns in how many ticks. */
int fight_threaten(Game *game, Threat threat);

/* Ages the threats, and wounds whoever they fall on. */
void fight_step_threats(Game *game);

/* For a player who is about to leave: whatever hangs over them falls now. */
void fight_settle(Game *game, Player *player);
