#include "server/game/player.h"

#include "common/world/shot.h"
#include "server/game/ghosts.h"
#include "server/game/goal.h"
#include "server/game/rooms.h"
#include "server/game/run.h"
#include "server/game/shooting.h"
#include "server/game/stalkers.h"

#define MARKER_TICKS TICKS_FROM_MS(20000)
#define MARKER_PAUSE_TICKS TICKS_FROM_MS(1000)
#define FLASK_SIP_TICKS TICKS_FROM_MS(100)

static void sip_flask(Hero *hero) {
    if (hero->flask > 0 && hero->age % FLASK_SIP_TICKS == 0) {
        hero->flask = (int16_t)(hero->flask - hero_heal(hero, 1));
    }
}

static void step_alive(Game *game, Player *player) {
    player->hero.age += player->hero.age < TICK_MAX;
    if (body_step(&player->hero.body, player->input, &game->terrain)) {
        player->stage_end = 0;
        shooting_fire(game, player);
    }
    sip_flask(&player->hero);
    if (game_is_turn(game, player->slot, SCAN_TICKS)) {
        ghosts_scan(game, player);
        rooms_scan(game, player);
        stalkers_scan(game, player);
        goal_update(game, player);
    }
    rooms_step(game, player);
    ghosts_touch(game, player);
}

void player_step(Game *game, Player *player) {
    if (game_tick(game) == player->fall_tick) {
        run_fall(game, player);
    } else if (player_is_alive(player)) {
        step_alive(game, player);
    } else {
        run_step_downed(game, player);
    }
    player->input.fire = player->input.reload = false;
}

void player_place(Game *game, Player *player, Position position, Angle heading) {
    player->hero.world = game->world;
    player->hero.body.position = position;
    player->hero.body.velocity = (Offset){0};
    player->hero.body.heading = heading;
    player->input = (Input){.heading = heading};
    player->fall_tick = 0;
    player->placements++;
    player->placed_heading = heading;
    player->near_ghost_count = 0;
    player->vault = NULL;
    player->room = -1;
    player->marker.until = 0;
    player->goal_sector = (Cell){0};
    if (player_is_alive(player)) {
        player->stage_end = game_tick(game) + PROTECTION_TICKS;
    }
    goal_update(game, player);
}

void player_hurt(Game *game, Player *player, int damage, Harm harm, Position source) {
    if (!player_is_exposed(game, player)) {
        return;
    }
    if (damage >= player->hero.health) {
        damage = player->hero.health;
        player->fall_tick = game_tick(game) + NOTICE_TICKS;
    }
    player->hero.health = (int16_t)MAX(player->hero.health - damage, 1);
    player->hurt = (Hurt){.tick = game_tick(game),
                          .harm = harm,
                          .direction = offset_angle(position_offset(player_position(player), source))};
    game_announce(game, player, EVENT_DAMAGE, damage);
}

int64_t player_earn(Game *game, Player *player, uint32_t points) {
    int64_t score = (int64_t)points * player_position(player).depth;
    player->hero.score = MIN(player->hero.score + score, SCORE_MAX);
    if (hero_gain_experience(&player->hero, points)) {
        game_announce(game, player, EVENT_LEVEL, player->hero.level);
    }
    return score;
}

void player_mark(Game *game, Player *player) {
    Tick until = game_tick(game) + MARKER_TICKS;
    if (!player_has_run(player) || until - player->marker.until < MARKER_PAUSE_TICKS) {
        return;
    }
    /* A little short of the wall, so that the marker stands in the open. */
    Shot aim = shot_aim(&player->hero.body, &game->terrain);
    aim.reach = MAX(aim.reach - BODY_RADIUS, 0);
    player->marker = (Marker){game_new_id(game), shot_end(&aim), until};
    game_announce(game, player, EVENT_MARK, 0);
}
