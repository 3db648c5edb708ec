#include "server/game/expedition/hands.h"
#include "server/game/expedition/hall_visit.h"

#include "common/world/reaching.h"
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/perk_wounds.h"
#include "server/game/core/player.h"
#include "server/game/core/summoning.h"
#include "server/game/core/torch.h"
#include "server/game/expedition/depth.h"
#include "server/game/expedition/falling.h"

#define TAKING_TICKS TICKS_FROM_MS(350)

#define SHARING_RANGE CELLS(1.3)
#define SHARING_TICKS TICKS_FROM_MS(1000)

/* Oil is offered to a mate who has this much less. */
#define SHARING_GAP_TICKS TICKS_FROM_MS(20000)

typedef struct HandOffer {
    HandAction action;
    Player *mate;
    Item *item;
    int fire;
} HandOffer;

static bool is_in_reach(const Game *game, const Player *player, Position place, Fixed range) {
    return position_within(player_position(player), place, range) &&
           ray_is_clear(&game->terrain, player_position(player), place);
}

static Item *nearer_weapon(const Game *game, const Player *player, Item *best, Item *item) {
    Position here = player_position(player);
    bool is_nearer =
        thing_is(item->kind, CATEGORY_WEAPON) && !item->spent && !hero_carries(&player->hero, item->kind) &&
        (!best || position_square(here, item->position) < position_square(here, best->position)) &&
        body_reaches_for(&player->hero.body, &game->terrain, item->position);
    return is_nearer ? item : best;
}

static HandOffer offer_weapon(const Game *game, const Player *player) {
    Item *weapon = player->room >= 0
                       ? nearer_weapon(game, player, NULL, &player->vault->rooms[player->room].item)
                       : NULL;
    for (size_t i = 0; i < game->near_items.count; i++) {
        weapon = nearer_weapon(game, player, weapon, game->near_items.items[i]);
    }
    return (HandOffer){weapon ? HAND_TAKE_WEAPON : HAND_NONE, .item = weapon};
}

static HandOffer offer_in_camp(const Game *game, const Player *player) {
    HandOffer weapon = offer_weapon(game, player);
    if (weapon.item) {
        return weapon;
    }
    const Expedition *expedition = &game->expedition;
    const DepthPlan *plan = expedition->phase == JOURNEY_CAMP ? &expedition->plan : &expedition->next;
    const Rules *rules = game->rules;
    if (position_within(player_position(player), cell_centre(plan->camp_cask),
                        thing_row(THING_CASK)->radius) &&
        player->hero.treasure >= rules->oil_price &&
        player->hero.fuel_ticks + rules->bought_fuel_ticks <= rules->fuel_limit_ticks) {
        return (HandOffer){.action = HAND_BUY_OIL};
    }
    return (HandOffer){.action = expedition->phase != JOURNEY_CAMP ? HAND_NONE
                                 : player->is_ready                ? HAND_UNREADY
                                                                   : HAND_READY};
}

/* A fallen mate, or else one who is short of oil. */
static HandOffer offer_to_mate(const Game *game, const Player *player) {
    HandOffer offer = {.action = HAND_NONE};
    GridMatch near[PLAYER_SLOTS];
    size_t count = grid_near(&game->player_grid, player_position(player), game->rules->revival_range, near,
                             COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        Player *mate = game->players.items[near[i].index];
        if (mate->hero.life == LIFE_FALLEN &&
            is_in_reach(game, player, player_position(mate), game->rules->revival_range)) {
            return (HandOffer){HAND_REVIVE, .mate = mate};
        }
        if (offer.action == HAND_NONE && player_is_alive(mate) &&
            mate->hero.fuel_ticks + SHARING_GAP_TICKS < player->hero.fuel_ticks &&
            is_in_reach(game, player, player_position(mate), SHARING_RANGE)) {
            offer = (HandOffer){HAND_SHARE_OIL, .mate = mate};
        }
    }
    return offer;
}

/* A beacon takes whatever oil there is, and a hall's fire none, so that a party with none is not stuck. */
static bool can_kindle(const Game *game, const Player *player, int fire) {
    return fire >= 0 && !fire_is_lit(game, fire) &&
           (thing_has(game->expedition.plan.fires[fire].kind, NEEDED) ||
            hall_holds(player_position(player)) ||
            (player->hero.fuel_ticks >= game->rules->kindling_fuel_ticks && game->expedition.gloam_id == 0));
}

static bool is_on_plate(const Player *player) {
    Fixed radius = thing_row(THING_PLATE)->radius;
    return player->room >= 0 && vault_has_plates(player->vault, player->room) &&
           (position_within(player_position(player), vault_plate(player->vault, player->room, 0), radius) ||
            position_within(player_position(player), vault_plate(player->vault, player->room, 1), radius));
}

static HandOffer offer_in_depth(const Game *game, const Player *player) {
    if (hall_visit_offers_home(game, player)) {
        return (HandOffer){.action = player->is_ready ? HAND_UNREADY : HAND_READY};
    }
    if (player->carried != THING_NONE) {
        return (HandOffer){.action = HAND_PUT_DOWN};
    }
    HandOffer to_mate = offer_to_mate(game, player);
    if (to_mate.action == HAND_REVIVE) {
        return to_mate;
    }
    for (size_t i = 0; i < game->near_items.count; i++) {
        Item *item = game->near_items.items[i];
        if (thing_has(item->kind, CARRIED) && !item->spent &&
            is_in_reach(game, player, item->position, thing_row(item->kind)->radius)) {
            return (HandOffer){HAND_TAKE_UP, .item = item};
        }
    }
    int fire = fire_near(game, player_position(player), 0);
    if (can_kindle(game, player, fire)) {
        return (HandOffer){HAND_KINDLE, .fire = fire};
    }
    if (player->planted_torch || is_on_plate(player) || (player->sees_veiled && torch_is_burning(player))) {
        return (HandOffer){.action = player->planted_torch ? HAND_RECALL : HAND_PLANT};
    }
    HandOffer weapon = offer_weapon(game, player);
    if (weapon.item) {
        return weapon;
    }
    return player->hero.is_snuffed ? (HandOffer){.action = HAND_RELIGHT} : to_mate;
}

static int ticks_for(const Rules *rules, const Player *player, HandAction action) {
    int reviving = perk_scale(rules->revival_ticks, hero_perk(&player->hero, PERK_REVIVING_PERCENT));
    const int ticks[HAND_ACTION_COUNT] = {[HAND_REVIVE] = reviving,
                                          [HAND_KINDLE] = rules->kindling_ticks,
                                          [HAND_RELIGHT] = rules->relighting_ticks,
                                          [HAND_TAKE_WEAPON] = TAKING_TICKS,
                                          [HAND_SHARE_OIL] = SHARING_TICKS};
    return MAX(ticks[action], 1);
}

static void call_hunters_to_fire(Game *game, const Player *player, ThingKind fire) {
    bool is_heard =
        game_tier_has(game, FIRES_CALL_HUNTERS) && !game->is_peaceful && !hall_holds(player_position(player));
    int called = is_heard ? summoning_call(game, player) : 0;
    if (called > 0) {
        game_announce(game, player, EVENT_CALLED, called, fire);
    }
}

static void carry_out(Game *game, Player *player, HandOffer offer) {
    Hero *hero = &player->hero;
    const Rules *rules = game->rules;
    switch (offer.action) {
    case HAND_READY:
        player->is_ready = true;
        game_announce(game, player, EVENT_READY, 0, THING_CAMPFIRE);
        break;
    case HAND_UNREADY:
        player->is_ready = false;
        break;
    case HAND_BUY_OIL:
        hero->treasure -= rules->oil_price;
        hero->fuel_ticks += rules->bought_fuel_ticks;
        game_announce(game, player, EVENT_OIL, rules->bought_fuel_ticks / TICKS_PER_SECOND, THING_CASK);
        break;
    case HAND_REVIVE:
        torch_spend(player, rules->revival_fuel_ticks);
        falling_revive(game, offer.mate, EVENT_REVIVAL);
        perk_wounds_rally(game, player, offer.mate);
        break;
    case HAND_KINDLE:
        torch_spend(player, hall_holds(player_position(player)) ? 0 : rules->kindling_fuel_ticks);
        game->expedition.fires_lit |= 1U << offer.fire;
        game_announce(game, player, EVENT_KINDLED, depth_cold_beacons(game),
                      game->expedition.plan.fires[offer.fire].kind);
        call_hunters_to_fire(game, player, game->expedition.plan.fires[offer.fire].kind);
        break;
    case HAND_TAKE_UP:
        player_empty_hands(game, player);
        offer.item->spent = true;
        player->carried = offer.item->kind;
        game_announce(game, player, EVENT_TAKE_UP, 0, player->carried);
        break;
    case HAND_TAKE_WEAPON:
        behaviour_take_weapon(game, player, offer.item);
        break;
    case HAND_PUT_DOWN:
    case HAND_RECALL:
        player_empty_hands(game, player);
        break;
    case HAND_PLANT:
        player->planted_torch = item_drop(game, THING_TORCH, player_position(player));
        break;
    case HAND_RELIGHT:
        hero->is_snuffed = false;
        game_announce(game, player, EVENT_RELIT, 0, THING_TORCH);
        break;
    case HAND_SHARE_OIL: {
        int32_t given = torch_refuel(game, offer.mate, (hero->fuel_ticks - offer.mate->hero.fuel_ticks) / 2);
        torch_spend(player, perk_scale(given, hero_perk(hero, PERK_SHARING_PERCENT)));
        game_announce(game, offer.mate, EVENT_OIL, given / TICKS_PER_SECOND, THING_OIL);
        break;
    }
    case HAND_NONE:
    case HAND_ACTION_COUNT:
        break;
    }
}

void hands_step(Game *game, Player *player) {
    /* What is on offer is looked at afresh for as long as the key is down, and otherwise often enough for a
     * prompt. */
    if (!player->input.use) {
        player->must_release = false;
        player->action_ticks = 0;
        if (!game_is_turn(game, player->slot, 4)) {
            return;
        }
    }
    HandOffer offer = player->hero.is_in_camp ? offer_in_camp(game, player) : offer_in_depth(game, player);
    player->action_ticks = offer.action == player->action ? player->action_ticks : 0;
    player->action = offer.action;
    if (!player->input.use || player->must_release || offer.action == HAND_NONE) {
        return;
    }
    if (++player->action_ticks >= ticks_for(game->rules, player, offer.action)) {
        player->action_ticks = 0;
        player->must_release = true;
        carry_out(game, player, offer);
    } else if (offer.action == HAND_REVIVE) {
        /* Of several helpers, the one who is furthest on shows. */
        Vitals *vitals = &offer.mate->vitals;
        int others = offer.mate->tended_at == game_tick(game) ? vitals->revival_ticks : 0;
        int progress =
            player->action_ticks * game->rules->revival_ticks / ticks_for(game->rules, player, HAND_REVIVE);
        vitals->revival_ticks = (uint16_t)MAX(progress, others);
        offer.mate->tended_at = game_tick(game);
    }
}

uint8_t hands_percent(const Game *game, const Player *player) {
    return (uint8_t)MIN(100 * player->action_ticks / ticks_for(game->rules, player, player->action), 100);
}
