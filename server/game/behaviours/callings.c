/* Taking up a calling, and what each one's ability does beyond the body that uses it. */
#include "common/world/shot.h"
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/compass.h"
#include "server/game/core/flare.h"
#include "server/game/core/ghosts.h"

static void take_calling(Game *game, Player *player, Item *item) {
    Hero *hero = &player->hero;
    build_remove(&hero->build, build_calling(&hero->build));
    build_add(&hero->build, item->kind);
    int16_t full = hero_full_health(hero, game->rules);
    hero->health = hero->is_in_camp ? full : MIN(hero->health, full);
    hero->body.ability_ticks = 0;
}

static void throw_flare(Game *game, Player *player) {
    flare_launch(game, player, player->hero.body.heading, player->hero.body.pitch);
}

const Behaviour behaviour_throw_flare = {.fire = throw_flare, .touch = take_calling};

/* A little ahead, where its owner can see it, unless a wall is there. */
static void plant_ward(Game *game, Player *player) {
    Shot ahead = shot_aim(player_position(player), player->hero.body.heading, 0, FIXED_ONE, &game->terrain);
    ahead.reach = MAX(ahead.reach - BODY_RADIUS, 0);
    item_drop(game, THING_WARD, shot_end(&ahead));
}

const Behaviour behaviour_plant_ward = {.fire = plant_ward, .touch = take_calling};

static void grant_sight(Game *game, Player *player) {
    int ticks = thing_row(build_calling(&player->hero.build))->calling.sight_seconds * TICKS_PER_SECOND;
    game->expedition.sight_ticks = MAX(game->expedition.sight_ticks, ticks);
}

const Behaviour behaviour_grant_sight = {.fire = grant_sight, .touch = take_calling};

/* The body has moved already, and further than the last look round allowed for. */
static void step_through(Game *game, Player *player) {
    ghosts_scan(game, player);
    compass_update(game, player);
}

const Behaviour behaviour_step_through = {.fire = step_through, .touch = take_calling};
