/* How weapons fire, and how they are taken up. */
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/hearing.h"
#include "server/game/core/projectile.h"
#include "server/game/core/shooting.h"
#include "server/game/core/torch.h"

void behaviour_take_weapon(Game *game, Player *player, Item *item) {
    Hero *hero = &player->hero;
    if (hero_carries(hero, item->kind)) {
        return;
    }
    if (game->rules->carries_two_weapons && hero->stowed_weapon == THING_NONE) {
        hero->stowed_weapon = hero->weapon;
        hero->body.stowed_ammo = hero->body.ammo;
    } else {
        Item *old = item_drop(game, hero->weapon, player_position(player));
        if (!old) {
            return;
        }
        old->is_underfoot = true;
    }
    item->spent = true;
    hero_arm(hero, game->rules, item->kind);
    hero->body.draw_ticks = game->rules->carries_two_weapons ? DRAW_TICKS : 0;
    game_announce(game, player, EVENT_PICK_UP, 0, item->kind);
}

void behaviour_touch_weapon(Game *game, Player *player, Item *item) {
    if (!game->rules->carries_two_weapons) {
        behaviour_take_weapon(game, player, item);
    }
}

void behaviour_fire_weapon(Game *game, Player *player) {
    const WeaponRow *row = &thing_row(player->hero.weapon)->weapon;
    player_note_shot(game, player);
    behaviour_of(player->hero.weapon)->fire(game, player);
    torch_spend(player, row->fuel_ticks);
    hearing_make_noise(game, player, player_position(player), row->noise);
}

static Harm harm_of(const Game *game, Player *player, const WeaponRow *row) {
    const Hero *hero = &player->hero;
    int damage = hero_damage(hero, hero->weapon);
    bool is_starved = rules_are_dark(game->rules) && hero->fuel_ticks < row->fuel_ticks;
    return (Harm){.amount = is_starved ? MAX(damage * STARVED_DAMAGE_PERCENT / 100, 1) : damage,
                  .by = player,
                  .with = hero->weapon,
                  .from = player_position(player),
                  .knock_back = row->knock_back};
}

static void fire_at_once(Game *game, Player *player) {
    WeaponRow row = weapon_as_built(player->hero.weapon, &player->hero.build);
    player->vitals.outcome = shooting_fire(game, &row, muzzle_of(&player->hero.body), player->shot_view_tick,
                                           harm_of(game, player, &row));
}

const Behaviour behaviour_hitscan = {.fire = fire_at_once, .touch = behaviour_touch_weapon};

static void launch(Game *game, Player *player) {
    WeaponRow row = weapon_as_built(player->hero.weapon, &player->hero.build);
    projectile_shoot(game, row.launches, muzzle_of(&player->hero.body), harm_of(game, player, &row),
                     (int)(game_tick(game) - player->shot_view_tick));
}

const Behaviour behaviour_launch = {.fire = launch, .touch = behaviour_touch_weapon};

static void swing(Game *game, Player *player) {
    WeaponRow row = weapon_as_built(player->hero.weapon, &player->hero.build);
    player->vitals.outcome = shooting_swing(game, &row, muzzle_of(&player->hero.body), player->shot_view_tick,
                                            harm_of(game, player, &row));
}

const Behaviour behaviour_swing = {.fire = swing, .touch = behaviour_touch_weapon};
