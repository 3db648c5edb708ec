/* What changes hands at a shrine, and in camp. Treasure has been paid already. */
#include "server/game/behaviours/behaviour.h"

static void strike_bargain(Game *game, Player *player, Item *item) {
    const ThingRow *row = thing_row(item->kind);
    const BargainRow *terms = &row->bargain;
    Hero *hero = &player->hero;
    if (thing_lasts(item->kind)) {
        build_add(&hero->build, item->kind);
    }
    int health = hero->health + terms->health + MAX(row->perks.amounts[PERK_HEALTH], 0);
    hero->health = (int16_t)MIN(health, hero_full_health(hero, game->rules));
    hero->fuel_ticks = MIN(hero->fuel_ticks + terms->oil_seconds * TICKS_PER_SECOND,
                           MAX(game->rules->fuel_limit_ticks, hero->fuel_ticks));
    hero->carried_treasure =
        (uint32_t)MIN((int64_t)hero->carried_treasure + terms->carried_treasure, INT32_MAX);
    game->expedition.gloam_at += terms->gloam_seconds * TICKS_PER_SECOND;
}

const Behaviour behaviour_strike_bargain = {.touch = strike_bargain};

static void buy_ware(Game *game, Player *player, Item *item) {
    Hero *hero = &player->hero;
    hero->flask =
        (int16_t)CLAMP(game->rules->flask_size, hero->flask, hero->flask + thing_row(item->kind)->ware.flask);
}

const Behaviour behaviour_buy_ware = {.touch = buy_ware};
