#include "server/game/expedition/expedition.h"
#include "server/game/expedition/hall_visit.h"

#include "server/game/core/absence.h"
#include "server/game/core/leader.h"
#include "server/game/core/perk_auras.h"
#include "server/game/core/player.h"
#include "server/game/core/torch.h"
#include "server/game/core/ward.h"
#include "server/game/expedition/camp.h"
#include "server/game/expedition/choosing.h"
#include "server/game/expedition/depth.h"
#include "server/game/expedition/falling.h"
#include "server/game/expedition/gloam.h"
#include "server/game/expedition/hands.h"
#include "server/game/expedition/hazards.h"
#include "server/game/expedition/relics.h"
#include "server/game/expedition/shrines.h"

static bool is_in_run(const Game *game, const Hero *hero) {
    return hero && hero->world == game->world && hero_is_in_run(hero);
}

/* What is the party's is the same for all, so any gain made while a member was away is theirs too. Somebody
 * who has not come the way with it is no better off than the worst of those who have. */
static void catch_up(const Game *game, Player *player, bool is_late) {
    Hero *hero = &player->hero;
    int health = HEALTH_MAX;
    int32_t fuel_ticks = game->rules->torch_fuel_ticks;
    const List *seats = &player->party->seats;
    for (size_t i = 0; i < seats->count; i++) {
        const Seat *seat = seats->items[i];
        const Hero *mate = seat_hero(seat);
        if (mate == hero || !is_in_run(game, mate)) {
            continue;
        }
        hero->score = MAX(hero->score, mate->score);
        hero->experience = MAX(hero->experience, mate->experience);
        hero->level = MAX(hero->level, mate->level);
        hero->winning_score = MAX(hero->winning_score, mate->winning_score);
        if (mate->life == LIFE_ALIVE && (seat->player || seat_is_awaited(game, seat))) {
            health = MIN(health, mate->health);
            fuel_ticks = MIN(fuel_ticks, mate->fuel_ticks);
        }
    }
    if (is_late) {
        hero->health = (int16_t)MIN(health, hero_full_health(hero, game->rules));
        hero->fuel_ticks = fuel_ticks;
    }
}

void expedition_admit(Game *game, Player *player) {
    Expedition *expedition = &game->expedition;
    Hero *hero = &player->hero;
    if (expedition->phase == JOURNEY_NONE) {
        camp_pitch(game, 1);
    }
    bool is_new = !is_in_run(game, hero);
    if (is_new) {
        *hero = hero_new(game->rules);
        text_copy(hero->party, sizeof hero->party, player->party->name);
        hero->is_staged = game->is_staged;
    }
    bool is_camped = expedition->phase == JOURNEY_CAMP;
    int depth = expedition->depth + (hero->is_in_camp && !is_camped);
    bool is_late = is_new || player->seat->is_left_behind || (is_camped && !hero->is_in_camp) ||
                   hero->body.position.depth != MIN(depth, DEPTH_MAX);
    player->seat->is_left_behind = false;
    catch_up(game, player, is_late);
    player->last_active = game_tick(game);
    if (!is_late) {
        HeroCondition condition = hero->condition;
        if (hero->is_in_camp) {
            camp_plan_next(game);
        }
        player_place(game, player, hero->body.position, hero->body.heading);
        absence_resume(game, player, &condition);
    } else if (is_camped) {
        camp_place(game, player);
    } else {
        /* Whoever was left behind has passed a camp, where the dead return. */
        hero->life = LIFE_ALIVE;
        hero->is_snuffed = hero->is_in_camp = false;
        hero->carried_treasure = hero->lanterns = 0;
        hero->falls = game_tier_has(game, FALLS_LEAVE_SCARS) ? hero->falls : 0;
        (expedition->fight.stage == HALL_NONE ? depth_place : hall_visit_place)(game, player);
        choosing_lend_calling(game, player);
    }
    if (is_late) {
        relics_catch_up(game, player);
    }
}

void expedition_step_player(Game *game, Player *player) {
    torch_step(game, player);
    relics_step(game, player);
    choosing_step(game, player);
    perk_auras_step(game, player);
    hands_step(game, player);
    falling_deliver_lanterns(game, player);
}

void expedition_step(Game *game) {
    if (game->players.count == 0 || game->expedition.phase == JOURNEY_OVER) {
        return;
    }
    Party *party = game->parties.items[0];
    if (game->expedition.phase == JOURNEY_DEPTH && !absence_halts(game, party)) {
        leader_note_departure(game, party);
        depth_step(game);
        hazards_step(game);
        (game->expedition.fight.stage == HALL_NONE ? gloam_step : hall_visit_step)(game);
    }
    game->expedition.sight_ticks -= game->expedition.sight_ticks > 0;
    wards_step(game);
    camp_step(game);
    falling_end_run(game);
}

Journey expedition_journey(const Game *game, const Player *player) {
    const Expedition *expedition = &game->expedition;
    const Hero *hero = &player->hero;
    bool is_below = hero->is_in_camp && expedition->phase != JOURNEY_CAMP;
    int gloam_ticks =
        expedition->phase == JOURNEY_DEPTH ? expedition->gloam_at - expedition->elapsed_ticks : 0;
    const Fight *fight = &expedition->fight;
    return (Journey){.hall = (uint8_t)fight->stage,
                     .hall_ticks = (uint16_t)fight->stage_ticks,
                     .warden_health = (uint16_t)fight->health,
                     .warden_phase = (uint8_t)fight->phase,
                     .has_won = hero->winning_score > 0,
                     .tier = (uint8_t)game->settings.tier,
                     .day = game->settings.day,
                     .round = game->round,
                     .run_seconds = (uint32_t)MIN(hero->age / TICKS_PER_SECOND, UINT32_MAX),
                     .fires_lit = is_below ? 0 : expedition->fires_lit,
                     .fuel_ticks = (uint32_t)hero->fuel_ticks,
                     .carried_treasure = hero->carried_treasure,
                     .countdown_ticks = (uint16_t)expedition->countdown_ticks,
                     .gloam_seconds = (uint16_t)CLAMP((gloam_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND,
                                                      0, UINT16_MAX),
                     .depth = hero->body.position.depth,
                     .ready = expedition->ready,
                     .awaited = expedition->awaited,
                     .sight_ticks = (uint16_t)expedition->sight_ticks,
                     .shrines_spent = is_below ? 0 : shrines_spent(game, hero),
                     .phase = (uint8_t)expedition->phase,
                     .is_in_camp = hero->is_in_camp,
                     .is_ready = player->is_ready,
                     .is_gate_open = expedition->is_gate_open,
                     .torch = player->planted_torch ? TORCH_PLANTED
                              : hero->is_snuffed    ? TORCH_SNUFFED
                                                    : TORCH_BURNING,
                     .dimming = player->dimming,
                     .is_sheltered = player->is_sheltered,
                     .is_carrying = player->carried != THING_NONE,
                     .lanterns = hero->lanterns,
                     .falls = hero->falls,
                     .can_rise = falling_can_rise(game, player),
                     .action = (uint8_t)(player_is_alive(player) ? player->action : HAND_NONE),
                     .action_percent = hands_percent(game, player)};
}
