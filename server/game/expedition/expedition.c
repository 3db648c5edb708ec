#include "server/game/expedition/expedition.h"

#include "server/game/core/player.h"
#include "server/game/core/torch.h"
#include "server/game/expedition/camp.h"
#include "server/game/expedition/depth.h"
#include "server/game/expedition/falling.h"
#include "server/game/expedition/gloam.h"
#include "server/game/expedition/hands.h"

static bool is_in_run(const Game *game, const Player *player) {
    return player->hero.world == game->world && (player_has_run(player) || player_is_moving(player));
}

/* What is the party's is the same for all, so any gain made while a member was away is theirs too. */
static void catch_up(const Game *game, Player *player, bool is_new) {
    Hero *hero = &player->hero;
    int health = HEALTH_MAX;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *mate = game->players.items[i];
        if (mate == player || !is_in_run(game, mate)) {
            continue;
        }
        hero->score = MAX(hero->score, mate->hero.score);
        hero->experience = MAX(hero->experience, mate->hero.experience);
        hero->level = MAX(hero->level, mate->hero.level);
        if (is_new && player_is_alive(mate)) {
            health = MIN(health, mate->hero.health);
            hero->fuel_ticks = MIN(hero->fuel_ticks, mate->hero.fuel_ticks);
        }
    }
    if (is_new) {
        hero->health = (int16_t)MIN(health, hero_full_health(hero, game->rules));
    }
}

void expedition_admit(Game *game, Player *player) {
    Expedition *expedition = &game->expedition;
    Hero *hero = &player->hero;
    if (expedition->phase == JOURNEY_NONE) {
        camp_pitch(game, 1);
    }
    bool is_new = !is_in_run(game, player);
    if (is_new) {
        Hero fresh = hero_new(game->rules);
        text_copy(fresh.party, sizeof fresh.party, player->party->name);
        fresh.is_staged = game->is_staged;
        *hero = fresh;
    }
    catch_up(game, player, is_new);
    player->last_active = game_tick(game);
    Depth depth = hero->body.position.depth;
    if (expedition->phase == JOURNEY_CAMP || (hero->is_in_camp && depth > expedition->depth)) {
        camp_place(game, player);
    } else if (is_new || hero->is_in_camp || depth != expedition->depth) {
        /* Whoever was left behind has passed a camp, where the dead return. */
        hero->life = LIFE_ALIVE;
        hero->health = (int16_t)MAX(hero->health, is_new ? 1 : game->rules->revived_health);
        hero->carried_treasure = hero->lanterns = 0;
        depth_place(game, player);
    } else {
        player_place(game, player, hero->body.position, hero->body.heading);
    }
}

void expedition_step_player(Game *game, Player *player) {
    torch_step(game, player);
    hands_step(game, player);
    falling_deliver_lanterns(game, player);
}

void expedition_step(Game *game) {
    if (game->players.count == 0 || game->expedition.phase == JOURNEY_OVER) {
        return;
    }
    if (game->expedition.phase == JOURNEY_DEPTH) {
        depth_step(game);
        gloam_step(game);
    }
    camp_step(game);
    falling_end_run(game);
}

Journey expedition_journey(const Game *game, const Player *player) {
    const Expedition *expedition = &game->expedition;
    const Hero *hero = &player->hero;
    bool is_below = hero->is_in_camp && expedition->phase != JOURNEY_CAMP;
    int gloam_ticks =
        expedition->phase == JOURNEY_DEPTH ? expedition->gloam_at - expedition->elapsed_ticks : 0;
    return (Journey){.fires_lit = is_below ? 0 : expedition->fires_lit,
                     .fuel_ticks = (uint32_t)hero->fuel_ticks,
                     .carried_treasure = hero->carried_treasure,
                     .countdown_ticks = (uint16_t)expedition->countdown_ticks,
                     .gloam_seconds = (uint16_t)CLAMP((gloam_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND,
                                                      0, UINT16_MAX),
                     .depth = hero->body.position.depth,
                     .ready = expedition->ready,
                     .awaited = expedition->awaited,
                     .phase = (uint8_t)expedition->phase,
                     .is_in_camp = hero->is_in_camp,
                     .is_ready = player->is_ready,
                     .is_gate_open = expedition->is_gate_open,
                     .torch = player->planted_torch ? TORCH_PLANTED
                              : hero->is_snuffed    ? TORCH_SNUFFED
                                                    : TORCH_BURNING,
                     .is_sheltered = player->is_sheltered,
                     .is_carrying = player->carried != THING_NONE,
                     .lanterns = hero->lanterns,
                     .falls = hero->falls,
                     .can_rise = falling_can_rise(game, player),
                     .action = (uint8_t)(player_is_alive(player) ? player->action : HAND_NONE),
                     .action_percent = hands_percent(game, player)};
}
