#include "server/game/core/perk_blows.h"

#include "server/game/core/affliction.h"
#include "server/game/core/effect.h"
#include "server/game/core/ghosts.h"
#include "server/game/core/item.h"
#include "server/game/core/perk_use.h"

#define BLAST_KNOCK_BACK CELLS(0.7)

static bool is_unhurt(const Game *game, Victim victim) {
    return victim.hunter ? victim.hunter->health == victim.hunter->full_health
                         : ghost_life(ghosts_state(game, victim.ghost), game_tick(game)) == LOOK_FULL_HEALTH;
}

int perk_blows_amount(Game *game, Victim victim, Harm harm) {
    Player *dealer = harm.by;
    const Hero *hero = &dealer->hero;
    if (build_count(&hero->build) == 0) {
        return harm.amount;
    }
    const struct {
        Perk perk;
        bool holds;
    } bonuses[] = {
        {PERK_SHUTTERED_DAMAGE_PERCENT, hero->body.is_shuttered},
        {PERK_FIRST_WOUND_PERCENT, is_unhurt(game, victim)},
        {PERK_LOW_OIL_DAMAGE_PERCENT, hero->fuel_ticks < LOW_OIL_SECONDS * TICKS_PER_SECOND},
        {PERK_CROSSFIRE_PERCENT, victim.hunter && affliction_is_struck_by_another(victim.hunter, dealer)},
        {PERK_APART_DAMAGE_PERCENT, player_is_apart(game, dealer)},
        {PERK_GHOST_DAMAGE_PERCENT, victim.ghost},
        {PERK_FURY_PERCENT, dealer->perks.fury_ticks > 0},
    };
    int amount = harm.amount;
    for (size_t i = 0; i < COUNT_OF(bonuses); i++) {
        amount =
            MIN(perk_scale(amount, perk_use_if(game, dealer, bonuses[i].perk, bonuses[i].holds)), HEALTH_MAX);
    }
    return amount;
}

static Position place_of(const Game *game, Victim victim) {
    return victim.hunter ? victim.hunter->position : ghosts_place(game, victim.ghost);
}

static void leap(Game *game, Victim victim, Harm harm, int percent) {
    Position place = place_of(game, victim);
    Hunter *near[HUNTERS_IN_SIGHT_MAX];
    size_t count = hunters_in_sight(game, place, CELLS(NEAR_CELLS), near);
    size_t next = count > 0 && near[0] == victim.hunter;
    if (next < count) {
        perk_announce(game, harm.by, PERK_LEAP_PERCENT);
        effect_show_between(game, THING_ARC, place, near[next]->position);
        harm_deal(game, (Victim){.hunter = near[next]},
                  perk_harm(harm.by, PERK_LEAP_PERCENT, MAX(harm.amount * percent / 100, 1), place, 0));
    }
}

static void follow_shot(Game *game, Victim victim, Harm harm, bool has_killed) {
    Player *dealer = harm.by;
    int burning = perk_use_if(game, dealer, PERK_IGNITING,
                              victim.hunter && !has_killed && dealer->perks.fired_last_round);
    if (burning > 0) {
        affliction_ignite(victim.hunter, dealer, build_giver(&dealer->hero.build, PERK_IGNITING), burning);
    }
    int percent = player_perk(dealer, PERK_LEAP_PERCENT);
    if (percent > 0) {
        leap(game, victim, harm, percent);
    }
}

static void blast(Game *game, Harm harm, ThingKind effect, Fixed radius) {
    if (harm.amount > 0) {
        effect_show(game, effect, harm.from, radius);
        harm_deal_around(game, radius, harm);
    }
}

static void heal_mates(Game *game, const Player *dealer, int amount) {
    for (size_t i = 0; amount > 0 && i < game->players.count; i++) {
        if (player_is_mate_of(game->players.items[i], dealer)) {
            player_heal(game, game->players.items[i], amount);
        }
    }
}

static void follow_kill(Game *game, const Hunter *slain, Player *dealer) {
    Hero *hero = &dealer->hero;
    dealer->perks.fury_ticks = FURY_SECONDS * TICKS_PER_SECOND;
    if (perk_use_if(game, dealer, PERK_KILL_RELOADS, true) > 0) {
        hero_arm(hero, game->rules, hero->weapon);
    }
    bool is_close = position_within(player_position(dealer), slain->position, CELLS(NEAR_CELLS));
    player_heal(game, dealer, perk_use_if(game, dealer, PERK_CLOSE_KILL_HEALING, is_close));
    heal_mates(game, dealer,
               perk_use_if(game, dealer, PERK_APART_KILL_HEALING, player_is_apart(game, dealer)));
    int damage = slain->full_health * perk_use_if(game, dealer, PERK_DEATH_BLAST_PERCENT, true) / 100;
    blast(game, perk_harm(dealer, PERK_DEATH_BLAST_PERCENT, damage, slain->position, BLAST_KNOCK_BACK),
          THING_BLAST, CELLS(NEAR_CELLS));
}

static void follow_banishing(Game *game, Position place, Player *dealer) {
    int seconds = perk_use_if(game, dealer, PERK_BANISHING_OIL, true);
    Item *oil = seconds > 0 ? item_drop(game, THING_OIL, cell_centre(position_cell(place))) : NULL;
    if (oil) {
        oil->amount = (uint16_t)seconds;
    }
    if (perk_use_if(game, dealer, PERK_FAMILIAR_DAMAGE, true) > 0) {
        dealer->perks.familiar = dealer->perks.familiar_ticks > 0 ? dealer->perks.familiar : place;
        dealer->perks.familiar_ticks = FAMILIAR_SECONDS * TICKS_PER_SECOND;
    }
    int damage = perk_use_if(game, dealer, PERK_BANISHING_BLAST, true);
    blast(game, perk_harm(dealer, PERK_BANISHING_BLAST, damage, place, BLAST_KNOCK_BACK), THING_KNELL,
          CELLS(FAR_CELLS));
}

void perk_blows_follow(Game *game, Victim victim, Harm harm, bool has_killed) {
    if (victim.hunter) {
        affliction_note_striker(victim.hunter, harm.by);
    }
    if (build_count(&harm.by->hero.build) == 0) {
        return;
    }
    /* What a perk or a fire deals does not leap or ignite in its turn, so every chain needs a death for each
     * link. */
    if (thing_is(harm.with, CATEGORY_WEAPON) && !harm.is_quiet) {
        follow_shot(game, victim, harm, has_killed);
    }
    if (has_killed && victim.hunter) {
        follow_kill(game, victim.hunter, harm.by);
    } else if (has_killed) {
        follow_banishing(game, place_of(game, victim), harm.by);
    }
}
