/* What touching an item does. */
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/torch.h"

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
static int64_t share_treasure(Game *game, Player *opener, const Item *item) {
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
    return score;
}

static void open_chest(Game *game, Player *opener, Item *item) {
    item->spent = true;
    if (item->holds != THING_NONE) {
        item_drop(game, item->holds, item->position);
    }
    if (!game->rules->has_camps) {
        game_announce(game, opener, EVENT_CHEST, share_treasure(game, opener, item), item->kind);
        return;
    }
    int32_t amount = perk_scale(item->amount, hero_perk(&opener->hero, PERK_TREASURE_PERCENT));
    opener->hero.carried_treasure = (uint32_t)MIN((int64_t)opener->hero.carried_treasure + amount, INT32_MAX);
    if (thing_has(item->kind, ALARMS)) {
        game->expedition.gloam_at = MIN(game->expedition.gloam_at, game->expedition.elapsed_ticks);
    }
    game_announce(game, opener, EVENT_CHEST, amount, item->kind);
}

const Behaviour behaviour_treasure = {.touch = open_chest};

/* A torch that is nearly full leaves it for later, or for a mate. */
static void refuel(Game *game, Player *player, Item *item) {
    int32_t ticks =
        perk_scale(item->amount * TICKS_PER_SECOND, hero_perk(&player->hero, PERK_OIL_FOUND_PERCENT));
    if (player->hero.fuel_ticks + MIN(ticks, game->rules->torch_fuel_ticks) / 2 <=
            game->rules->torch_fuel_ticks &&
        rules_are_dark(game->rules)) {
        item->spent = true;
        game_announce(game, player, EVENT_OIL, torch_refuel(game, player, ticks) / TICKS_PER_SECOND,
                      item->kind);
    }
}

const Behaviour behaviour_refuel = {.touch = refuel};

static void open_gate(Game *game, Player *player, Item *item) {
    item->spent = game->expedition.is_gate_open = true;
    game_announce(game, player, EVENT_TAKE_UP, 0, item->kind);
    game_announce_to_all(game, EVENT_GATE, 0, item->kind);
}

const Behaviour behaviour_open_gate = {.touch = open_gate};

static void take_lantern(Game *game, Player *player, Item *item) {
    Hero *hero = &player->hero;
    item->spent = true;
    hero->lanterns = (uint8_t)MIN(hero->lanterns + 1, UINT8_MAX);
    hero->carried_treasure = (uint32_t)MIN((uint64_t)hero->carried_treasure + item->amount, INT32_MAX);
    game_announce(game, player, EVENT_TAKE_UP, item->amount, item->kind);
}

const Behaviour behaviour_take_lantern = {.touch = take_lantern};

/* It takes the use key, and not a touch, to do anything with it. */
static void leave_alone(Game *game, Player *player, Item *item) {
    (void)game, (void)player, (void)item;
}

const Behaviour behaviour_inert = {.touch = leave_alone};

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
        percent = perk_scale(percent, hero_perk(&player->hero, PERK_TRAP_DAMAGE_PERCENT));
        player_hurt(game, player, MAX(item->amount * percent / 100, 1), item->kind, item->position);
    }
}

const Behaviour behaviour_snare = {.touch = spring_trap};
