#include "server/game/core/perk_blows.h"

#include "server/game/core/affliction.h"
#include "server/game/core/effect.h"
#include "server/game/core/item.h"
#include "server/game/core/perk_use.h"

#define BLAST_KNOCK_BACK CELLS(0.7)

static void leap(Game *game, Player *dealer, const LandedBlow *blow, int percent) {
    Hunter *near[HUNTERS_IN_SIGHT_MAX];
    size_t count = hunters_in_sight(game, blow->place, CELLS(NEAR_CELLS), near);
    size_t next = count > 0 && near[0]->id == blow->hunter;
    if (next < count) {
        perk_announce(game, dealer, PERK_LEAP_PERCENT);
        effect_show_between(game, THING_ARC, blow->place, near[next]->position);
        harm_deal(game, (Victim){.hunter = near[next]},
                  perk_harm(dealer, PERK_LEAP_PERCENT, MAX(blow->amount * percent / 100, 1), blow->place, 0));
    }
}

static void follow_shot(Game *game, Player *dealer, const LandedBlow *blow) {
    int burning = perk_use_if(game, dealer, PERK_IGNITING,
                              blow->hunter && !blow->has_killed && dealer->perks.fired_last_round);
    for (size_t i = 0; burning > 0 && i < game->hunters.count; i++) {
        Hunter *hunter = game->hunters.items[i];
        if (hunter->id == blow->hunter) {
            affliction_ignite(hunter, dealer, build_giver(&dealer->hero.build, PERK_IGNITING), burning);
        }
    }
    int percent = player_perk(dealer, PERK_LEAP_PERCENT);
    if (percent > 0) {
        leap(game, dealer, blow, percent);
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

static void follow_kill(Game *game, const LandedBlow *slain, Player *dealer) {
    Hero *hero = &dealer->hero;
    dealer->perks.fury_ticks = FURY_SECONDS * TICKS_PER_SECOND;
    if (perk_use_if(game, dealer, PERK_KILL_RELOADS, true) > 0) {
        hero_arm(hero, game->rules, hero->weapon);
    }
    int seconds = perk_use_if(game, dealer, PERK_KILL_COOLDOWN_SECONDS, hero->body.ability_ticks > 0);
    hero->body.ability_ticks = (uint16_t)MAX(hero->body.ability_ticks - seconds * TICKS_PER_SECOND, 0);
    bool is_close = position_within(player_position(dealer), slain->place, CELLS(NEAR_CELLS));
    player_heal(game, dealer, perk_use_if(game, dealer, PERK_CLOSE_KILL_HEALING, is_close));
    heal_mates(game, dealer,
               perk_use_if(game, dealer, PERK_APART_KILL_HEALING, player_is_apart(game, dealer)));
    int damage = slain->full_health * perk_use_if(game, dealer, PERK_DEATH_BLAST_PERCENT, true) / 100;
    blast(game, perk_harm(dealer, PERK_DEATH_BLAST_PERCENT, damage, slain->place, BLAST_KNOCK_BACK),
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

void perk_blows_follow(Game *game, Player *dealer) {
    PerkState *state = &dealer->perks;
    while (state->blow_count > 0) {
        LandedBlow blow = state->blows[--state->blow_count];
        /* One who fell just after a blow does not follow it up when they are revived. */
        if (game_tick(game) - blow.tick > 1) {
            continue;
        }
        if (blow.is_shot) {
            follow_shot(game, dealer, &blow);
        }
        if (blow.has_killed && blow.hunter) {
            follow_kill(game, &blow, dealer);
        } else if (blow.has_killed) {
            follow_banishing(game, blow.place, dealer);
        }
    }
}
