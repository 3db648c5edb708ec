/* How enemies strike, and how weapons fire. */
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/shooting.h"

static void strike_in_reach(Game *game, Hunter *hunter, Player *prey) {
    if (hunter_is_within(game, hunter, prey, hunter_row(hunter)->strike_reach)) {
        player_hurt(game, prey, hunter->damage, hunter->look.kind, hunter->position);
    }
}

const Behaviour behaviour_melee = {.strike = strike_in_reach};

void behaviour_take_weapon(Game *game, Player *player, Item *item) {
    Item *old = item->kind == player->hero.weapon
                    ? NULL
                    : item_drop(game, player->hero.weapon, player_position(player));
    if (old) {
        old->is_underfoot = item->spent = true;
        hero_arm(&player->hero, game->rules, item->kind);
        game_announce(game, player, EVENT_PICK_UP, 0, item->kind);
    }
}

static void fire_at_once(Game *game, Player *player) {
    const Hero *hero = &player->hero;
    Shot shot = shot_of_body(&hero->body, thing_row(hero->weapon)->weapon.range, &game->terrain);
    int damage = hero_sheet(hero, game->rules).shot_damage;
    player->vitals.outcome = shooting_judge(game, player, shot, player->shot_view_tick, damage);
}

const Behaviour behaviour_hitscan = {.fire = fire_at_once, .touch = behaviour_take_weapon};
