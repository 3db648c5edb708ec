/* What touching a relic does, or picking its card. */
#include "server/game/behaviours/behaviour.h"

/* One that the hero has already is left for a mate. */
static void take_relic(Game *game, Player *player, Item *item) {
    Hero *hero = &player->hero;
    int16_t full_health = hero_full_health(hero, game->rules);
    if (game->rules->has_camps && build_add(&hero->build, item->kind)) {
        item->spent = true;
        int16_t now_full = hero_full_health(hero, game->rules);
        hero->health = (int16_t)MIN(hero->health + MAX(now_full - full_health, 0), now_full);
        game_announce(game, player, EVENT_PICK_UP, 0, item->kind);
    }
}

const Behaviour behaviour_take_relic = {.touch = take_relic};
