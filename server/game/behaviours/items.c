/* What touching an item does. */
#include "server/game/behaviours/behaviour.h"

static void drink(Game *game, Player *player, Item *item) {
    Hero *hero = &player->hero;
    int spare = item->amount - hero_heal(hero, game->rules, item->amount);
    hero->flask = (int16_t)MIN(hero->flask + spare, game->rules->flask_size);
    item->spent = true;
    game_announce(game, player, EVENT_POTION, item->amount, item->kind);
}

const Behaviour behaviour_drink = {.touch = drink};

static void draw_water(Game *game, Player *player, Item *item) {
    int healed = game_tick(game) >= item->dry_until ? hero_heal(&player->hero, game->rules, item->amount) : 0;
    if (healed > 0) {
        item->dry_until =
            game_tick(game) + (Tick)thing_row(item->kind)->item.refill_ticks * healed / MAX(item->amount, 1);
        game_announce(game, player, EVENT_SPRING, healed, item->kind);
    }
}

const Behaviour behaviour_well = {.touch = draw_water};

static void unlock_vault(Game *game, Player *player, Item *item) {
    if (player->vault && !player->vault->sealed) {
        player->vault->doors.locked = 0;
        item->spent = true;
        game_announce(game, player, EVENT_KEY, 0, item->kind);
    }
}

const Behaviour behaviour_unlock = {.touch = unlock_vault};

/* Everyone of the squad who is in the vault, or else in view, gets the whole value, so that nobody races a
 * friend. */
static void share_treasure(Game *game, Player *opener, Item *item) {
    int64_t score = 0;
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        Player *mate = player_squad(opener)[i];
        if (mate && player_is_alive(mate) &&
            (opener->vault ? mate->vault == opener->vault
                           : position_within(player_position(mate), item->position, VIEW_DISTANCE))) {
            mate->hero.treasure = MIN(mate->hero.treasure + item->amount, SCORE_MAX);
            score = player_earn(game, mate, item->amount);
        }
    }
    item->spent = true;
    game_announce(game, opener, EVENT_CHEST, score, item->kind);
}

const Behaviour behaviour_treasure = {.touch = share_treasure};

static void spring_trap(Game *game, Player *player, Item *item) {
    if (!player_is_exposed(game, player)) {
        return;
    }
    bool disarmed =
        item->noticed && random_percent(&game->random, hero_sheet(&player->hero, game->rules).disarm_percent);
    item->spent = item->noticed = true;
    game_announce(game, player, disarmed ? EVENT_TRAP_DISARMED : EVENT_TRAP_SPRUNG, 0, item->kind);
    if (!disarmed) {
        int percent = growth_at(thing_row(item->kind)->item.damage_percent, item->position.depth);
        player_hurt(game, player, MAX(item->amount * percent / 100, 1), item->kind, item->position);
    }
}

const Behaviour behaviour_snare = {.touch = spring_trap};
