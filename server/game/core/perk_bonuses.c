#include "server/game/core/perk_bonuses.h"

#include "server/game/core/ghosts.h"
#include "server/game/core/perk_use.h"

static void note_striker(const Game *game, Hunter *hunter, const Player *striker) {
    Afflictions *afflictions = &hunter->afflictions;
    if (afflictions->strikers[0] != striker->id) {
        afflictions->strikers[1] = afflictions->strikers[0];
        afflictions->striker_ticks[1] = afflictions->striker_ticks[0];
    }
    afflictions->strikers[0] = striker->id;
    afflictions->striker_ticks[0] = CROSSFIRE_SECONDS * TICKS_PER_SECOND;
    /* All the pellets of one shot are a first wound. */
    afflictions->whole_at = hunter->health == hunter->full_health ? game_tick(game) : afflictions->whole_at;
}

int perk_bonuses_apply(Game *game, Player *dealer, Hunter *hunter, const Ghost *ghost, int amount,
                       bool has_bounced) {
    const Hero *hero = &dealer->hero;
    if (hunter) {
        note_striker(game, hunter, dealer);
    }
    if (build_count(&hero->build) == 0) {
        return amount;
    }
    bool is_unhurt = hunter ? hunter->afflictions.whole_at == game_tick(game)
                            : ghost_life(ghosts_state(game, ghost), game_tick(game)) == LOOK_FULL_HEALTH;
    const struct {
        Perk perk;
        bool holds;
    } bonuses[] = {
        {PERK_SHUTTERED_DAMAGE_PERCENT, hero->body.is_shuttered},
        {PERK_FIRST_WOUND_PERCENT, is_unhurt},
        {PERK_LOW_OIL_DAMAGE_PERCENT, hero->fuel_ticks < LOW_OIL_SECONDS * TICKS_PER_SECOND},
        {PERK_CROSSFIRE_PERCENT, hunter && hunter->afflictions.striker_ticks[1] > 0},
        {PERK_APART_DAMAGE_PERCENT, player_is_apart(game, dealer)},
        {PERK_GHOST_DAMAGE_PERCENT, ghost},
        {PERK_BOUNCED_DAMAGE_PERCENT, has_bounced},
        {PERK_FURY_PERCENT, dealer->perks.fury_ticks > 0},
    };
    for (size_t i = 0; i < COUNT_OF(bonuses); i++) {
        amount = perk_scale(amount, perk_use_if(game, dealer, bonuses[i].perk, bonuses[i].holds));
        amount = MIN(amount, HEALTH_MAX);
    }
    return amount;
}

void perk_bonuses_note_blow(Player *dealer, LandedBlow blow) {
    PerkState *state = &dealer->perks;
    if (build_count(&dealer->hero.build) > 0 && player_is_alive(dealer) &&
        (blow.is_shot || blow.has_killed) && state->blow_count < LANDED_BLOWS_MAX) {
        state->blows[state->blow_count++] = blow;
    }
}
