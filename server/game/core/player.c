#include "server/game/core/player.h"

#include "common/world/shot.h"
#include "server/game/core/compass.h"
#include "server/game/core/item.h"
#include "server/game/core/perk_wounds.h"
#include "server/game/core/torch.h"
#include "server/game/core/ward.h"

void player_place(Game *game, Player *player, Position position, Angle heading) {
    player->hero.world = game->world;
    player->hero.body.position = position;
    player->hero.body.velocity = (Offset){0};
    player->hero.body.heading = heading;
    player->input = (Input){.heading = heading, .hand = player->hero.body.hand};
    player->vitals.fall_tick = 0;
    player->vitals.placements++;
    player->vitals.placed_heading = heading;
    player->near_ghost_count = 0;
    player->is_sheltered = player->hero.is_in_camp;
    player->vault = NULL;
    player->room = -1;
    player->marker.until = 0;
    player->goal_sector = (Cell){0};
    if (player_is_alive(player)) {
        player->vitals.stage_end = game_tick(game) + game->rules->protection_ticks;
    }
    compass_update(game, player);
}

void player_hurt(Game *game, Player *player, int damage, ThingKind cause, Position source) {
    if (!player_is_exposed(game, player) || ward_stops(game, player, damage, cause)) {
        return;
    }
    damage = perk_wounds_soften(game, player, damage);
    if (damage == 0 && game->rules->has_camps) {
        return;
    }
    if (damage >= player->hero.health) {
        damage = player->hero.health;
        player->vitals.fall_tick = game_tick(game) + TELEGRAPH_TICKS;
    }
    player->hero.health = (int16_t)MAX(player->hero.health - damage, 1);
    player->action_ticks = 0;
    player->vitals.hurt = (Hurt){.tick = game_tick(game),
                                 .cause = cause,
                                 .direction = offset_angle(position_offset(player_position(player), source))};
    game_announce(game, player, EVENT_DAMAGE, damage, cause);
    if (game_tier_has(game, WOUNDS_SNUFF_TORCHES)) {
        torch_snuff(game, player);
    }
}

static void add_earnings(Game *game, Player *player, int64_t score, uint32_t points) {
    player->hero.score = MIN(player->hero.score + score, SCORE_MAX);
    int16_t health = player->hero.health;
    if (hero_gain_experience(&player->hero, game->rules, points)) {
        /* A new level does not raise the fallen or the dead. */
        player->hero.health = health > 0 ? player->hero.health : 0;
        game_announce(game, player, EVENT_LEVEL, player->hero.level, THING_NONE);
    }
}

int64_t player_earn(Game *game, Player *player, uint32_t points) {
    int64_t score = (int64_t)points * player_position(player).depth;
    if (!game->rules->has_camps) {
        add_earnings(game, player, score, points);
    }
    /* A party meets more enemies, and would otherwise outgrow its depth. */
    uint32_t need_percent =
        100 + (uint32_t)game->rules->experience_percent_per_mate * ((uint32_t)game->players.count - 1);
    for (size_t i = 0; game->rules->has_camps && i < game->players.count; i++) {
        Player *member = game->players.items[i];
        if (player_has_run(member) || player_is_moving(member)) {
            add_earnings(game, member, score, (points * 100 + need_percent - 1) / need_percent);
        }
    }
    return score;
}

BodyStats player_stats(const Game *game, const Player *player) {
    BodyStats stats = hero_stats(&player->hero, game->rules);
    if (player->carried != THING_NONE) {
        stats.abilities = stats.sprint_ticks = 0;
    }
    return stats;
}

Fixed player_noticed_within(const Player *player, Fixed sight, Fixed shuttered_sight) {
    if (player->carried != THING_NONE) {
        return MAX(sight, thing_row(player->carried)->light);
    }
    return player->hero.body.is_shuttered
               ? perk_scale(MIN(sight, shuttered_sight),
                            hero_perk(&player->hero, PERK_SHUTTERED_NOTICE_PERCENT))
               : sight;
}

void player_empty_hands(Game *game, Player *player) {
    if (player->carried != THING_NONE) {
        item_drop(game, player->carried, player_position(player));
        player->carried = THING_NONE;
    }
    if (player->planted_torch) {
        player->planted_torch->spent = true;
        player->planted_torch = NULL;
    }
}

void player_note_shot(const Game *game, Player *player) {
    /* A view never runs backward, so no client can pick and choose among past moments. */
    Tick claimed = game_tick(game) - CLAMP(player->input.view_lag, 1, REWIND_MAX_TICKS);
    player->shot_view_tick = MAX(player->shot_view_tick, claimed);
    player->shots++;
    player->perks.fired_last_round = player->hero.body.ammo == 0;
    player->vitals.shot_tick = game_tick(game);
    player->vitals.outcome = SHOT_MISSED;
    player->vitals.stage_end = 0;
}

void player_revive(const Game *game, Player *player) {
    player->hero.life = LIFE_ALIVE;
    player->hero.health = game->rules->revived_health;
    player->vitals.stage_end = game_tick(game) + game->rules->revived_protection_ticks;
    player->vitals.revival_ticks = 0;
    player->input = (Input){.heading = player->hero.body.heading, .hand = player->hero.body.hand};
}
