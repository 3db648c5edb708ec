#include "server/migrations/game_v1/player.h"

#include "server/migrations/game_v1/ghosts.h"
#include "server/migrations/game_v1/goal.h"
#include "server/migrations/game_v1/rooms.h"
#include "server/migrations/game_v1/run.h"
#include "server/migrations/game_v1/shooting.h"
#include "server/migrations/game_v1/shot.h"
#include "server/migrations/game_v1/stalkers.h"

#define MARKER_TICKS TICKS_FROM_MS(20000)
#define MARKER_PAUSE_TICKS TICKS_FROM_MS(1000)
#define FLASK_SIP_TICKS TICKS_FROM_MS(100)

static void sip_flask(Hero *hero) {
    if (hero->flask > 0 && hero->age % FLASK_SIP_TICKS == 0) {
        hero->flask = (int16_t)(hero->flask - v1_hero_heal(hero, 1));
    }
}

static void step_alive(Game *game, Player *player) {
    player->hero.age += player->hero.age < TICK_MAX;
    if (v1_body_step(&player->hero.body, player->input, &game->terrain)) {
        player->stage_end = 0;
        v1_shooting_fire(game, player);
    }
    sip_flask(&player->hero);
    if (game_is_turn(game, player->slot, SCAN_TICKS)) {
        v1_ghosts_scan(game, player);
        v1_rooms_scan(game, player);
        v1_stalkers_scan(game, player);
        v1_goal_update(game, player);
    }
    v1_rooms_step(game, player);
    v1_ghosts_touch(game, player);
}

void v1_player_step(Game *game, Player *player) {
    if (game_tick(game) == player->fall_tick) {
        v1_run_fall(game, player);
    } else if (player_is_alive(player)) {
        step_alive(game, player);
    } else {
        v1_run_step_downed(game, player);
    }
    player->input.fire = player->input.reload = false;
}

void v1_player_place(Game *game, Player *player, Position position, Angle heading) {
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
    v1_goal_update(game, player);
}

void v1_player_hurt(Game *game, Player *player, int damage, Harm harm, Position source) {
    if (!player_is_exposed(game, player)) {
        return;
    }
    if (damage >= player->hero.health) {
        damage = player->hero.health;
        player->fall_tick = game_tick(game) + V1_NOTICE_TICKS;
    }
    player->hero.health = (int16_t)MAX(player->hero.health - damage, 1);
    player->hurt = (Hurt){.tick = game_tick(game),
                          .harm = harm,
                          .direction = offset_angle(position_offset(player_position(player), source))};
    v1_game_announce(game, player, EVENT_DAMAGE, damage);
}

int64_t v1_player_earn(Game *game, Player *player, uint32_t points) {
    int64_t score = (int64_t)points * player_position(player).depth;
    player->hero.score = MIN(player->hero.score + score, SCORE_MAX);
    if (v1_hero_gain_experience(&player->hero, points)) {
        v1_game_announce(game, player, EVENT_LEVEL, player->hero.level);
    }
    return score;
}

void v1_player_mark(Game *game, Player *player) {
    Tick until = game_tick(game) + MARKER_TICKS;
    if (!player_has_run(player) || until - player->marker.until < MARKER_PAUSE_TICKS) {
        return;
    }
    /* A little short of the wall, so that the marker stands in the open. */
    Shot aim = v1_shot_aim(&player->hero.body, &game->terrain);
    aim.reach = MAX(aim.reach - BODY_RADIUS, 0);
    player->marker = (Marker){v1_game_new_id(game), v1_shot_end(&aim), until};
    v1_game_announce(game, player, EVENT_MARK, 0);
}
