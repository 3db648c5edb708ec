#include "server/game/expedition/hall_visit.h"

#include "server/game/core/fight.h"
#include "server/game/core/player.h"
#include "server/game/expedition/camp.h"
#include "server/game/expedition/falling.h"
#include "server/game/expedition/warden.h"

#include <stdlib.h>

/* Time to look about, for the last to come down. */
#define LEAST_GATHERING_TICKS TICKS_FROM_MS(2500)

#define GOING_HOME_TICKS TICKS_FROM_MS(5000)

/* In the ending, the fires catch one after another. */
#define REKINDLING_TICKS TICKS_FROM_MS(1000)

bool hall_visit_is_due(const Game *game) {
    HallStage stage = game->expedition.fight.stage;
    return game->rules->has_camps && hall_warden(game->expedition.depth) != THING_NONE &&
           (stage != HALL_NONE || !game->is_peaceful);
}

void hall_visit_place(Game *game, Player *player) {
    Position way_in = hall_find(game->expedition.depth, TILE_WAY_IN);
    /* In a row, from the middle outward. */
    int place = (player->party_index % SQUAD_SIZE + 1) / 2 * (player->party_index % 2 ? 1 : -1);
    Position position = position_add(way_in, (Offset){place * CELLS(0.5), -abs(place) % 2 * CELLS(0.4)});
    player_empty_hands(game, player);
    player_place(game, player, position,
                 offset_angle(position_offset(position, game->expedition.fight.position)));
}

static void open_hall(Game *game) {
    Expedition *expedition = &game->expedition;
    expedition->fight = (Fight){HALL_GATHERING,
                                game->rules->leaving_without_all_ticks,
                                .health = WARDEN_FULL_HEALTH,
                                .position = hall_find(expedition->depth, TILE_WARDEN),
                                .heading = ANGLE_QUARTER,
                                .pose = POSE_ASLEEP};
    expedition->fight.target = expedition->fight.position;
    expedition->gloam_id = 0;
    expedition->gloam_at = MAX(expedition->gloam_at, expedition->elapsed_ticks + 1);
    for (int i = 0; i < expedition->plan.fire_count; i++) {
        expedition->fires_lit |= (uint32_t)(hall_tile(expedition->plan.fires[i].cell) == TILE_FIRE) << i;
    }
}

static void bring_back(Game *game, Player *player) {
    if (!player_is_alive(player)) {
        falling_revive(game, player, EVENT_RETURN);
    }
    player->vitals.fall_tick = 0;
    player->hero.lanterns = 0;
}

void hall_visit_enter(Game *game, Player *player) {
    if (game->expedition.fight.stage == HALL_NONE) {
        open_hall(game);
    }
    bring_back(game, player);
    player->hero.health = hero_full_health(&player->hero, game->rules);
    player->hero.is_snuffed = player->hero.is_in_camp = false;
    hall_visit_place(game, player);
    game_announce(game, player, EVENT_HALL, 0, hall_warden(game->expedition.depth));
}

void hall_visit_begin_fight(Game *game) {
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (hero_is_in_run(&player->hero) && !player_is_in_hall(player)) {
            hall_visit_enter(game, player);
        }
    }
    game->expedition.fight.stage = HALL_FIGHT;
    game->expedition.fight.stage_ticks = 0;
    warden_dismiss(game, true);
    warden_begin_phase(game, 0);
}

static void gather(Game *game) {
    Fight *fight = &game->expedition.fight;
    bool is_waiting = false;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        is_waiting |= player_is_alive(player) && !player_is_in_hall(player);
    }
    fight->stage_ticks = MIN(fight->stage_ticks - 1, is_waiting ? INT32_MAX : LEAST_GATHERING_TICKS);
    if (fight->stage_ticks <= 0) {
        hall_visit_begin_fight(game);
    }
}

/* However a hero came to be above, or inside a pillar, the fight is not to be missed. */
static void fetch_strays(Game *game) {
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        bool is_astray = player_has_run(player) ? !hall_is_floor(position_cell(player_position(player)))
                                                : player_is_moving(player) && !player_is_in_hall(player);
        if (is_astray && !player->hero.is_in_camp) {
            Vitals before = player->vitals;
            hall_visit_place(game, player);
            player->vitals.stage_end = before.stage_end;
            player->vitals.fall_tick = before.fall_tick;
        }
    }
}

bool hall_visit_has_dawn(const Game *game) {
    return game->expedition.fight.stage >= HALL_ENDING && game->expedition.depth == hall_last_depth();
}

static void win_run(Game *game) {
    for (size_t i = 0; i < game->players.count; i++) {
        camp_bank_treasure(game, game->players.items[i]);
    }
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (player_is_alive(player)) {
            player->hero.winning_score = MAX(player->hero.score, 1);
            game_announce(game, player, EVENT_VICTORY, player->hero.score,
                          hall_warden(game->expedition.depth));
        }
    }
}

static void fell_warden(Game *game) {
    Fight *fight = &game->expedition.fight;
    bool is_last = game->expedition.depth == hall_last_depth();
    fight->stage = is_last ? HALL_ENDING : HALL_OPEN;
    fight->stage_ticks = is_last ? ENDING_TICKS : 0;
    fight->pose = POSE_SPENT;
    fight->due = fight->clock;
    fight->threat_count = 0;
    fight->is_exposed = false;
    warden_dismiss(game, true);
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (hero_is_in_run(&player->hero)) {
            bring_back(game, player);
        }
    }
    if (is_last) {
        win_run(game);
    } else {
        game_announce_to_all(game, EVENT_WARDEN_DOWN, 0, hall_warden(game->expedition.depth));
    }
}

static void play_ending(Game *game) {
    Expedition *expedition = &game->expedition;
    int fire = (ENDING_TICKS - --expedition->fight.stage_ticks - WARDEN_DYING_TICKS) / REKINDLING_TICKS - 1;
    if (fire >= 0 && fire < HALL_FIRES_MAX && hall_holds(cell_centre(expedition->plan.fires[fire].cell))) {
        expedition->fires_lit |= 1U << fire;
    }
    if (expedition->fight.stage_ticks <= 0) {
        expedition->fight.stage = HALL_OPEN;
    }
}

bool hall_visit_offers_home(const Game *game, const Player *player) {
    return game->expedition.fight.stage == HALL_OPEN && hall_visit_has_dawn(game) &&
           position_within(player_position(player), hall_find(game->expedition.depth, TILE_WARDEN),
                           thing_row(THING_DAWN)->radius);
}

/* The run was stored when it was won, so this is no death. */
static void go_home(Game *game) {
    game->expedition.phase = JOURNEY_OVER;
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (hero_is_in_run(&player->hero)) {
            player->hero.life = LIFE_DEAD;
            player->hero.body.velocity = (Offset){0};
            player->vitals.stage_end = 0;
            game_announce(game, player, EVENT_HOMECOMING, player->hero.score, THING_DAWN);
        }
    }
}

/* Where going on is a choice, a hole that opens under a hero's feet waits for a step further into it. */
static bool takes_hole(const Game *game, const Player *player) {
    Position hole = hall_middle(game->expedition.depth);
    if (!position_within(player_position(player), hole, thing_row(THING_HOLE)->radius)) {
        return false;
    }
    Offset inward = position_offset(player_position(player), hole);
    Offset velocity = player->hero.body.velocity;
    return !hall_visit_has_dawn(game) || (int64_t)inward.x * velocity.x + (int64_t)inward.y * velocity.y > 0;
}

/* The party goes home when more than half of it would. Whoever has gone down would not. */
static void take_ways_on(Game *game) {
    Fight *fight = &game->expedition.fight;
    int present = 0;
    int homesick = 0;
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (player_is_alive(player) && fight->clock - fight->due >= WARDEN_DYING_TICKS &&
            takes_hole(game, player)) {
            camp_enter(game, player);
        }
        homesick += player->is_ready;
        present += player->is_ready || (player_is_alive(player) && !player_is_idle(game, player));
    }
    if (2 * homesick <= present) {
        fight->stage_ticks = 0;
    } else if (fight->stage_ticks == 0) {
        fight->stage_ticks = GOING_HOME_TICKS;
    } else if (--fight->stage_ticks == 0) {
        go_home(game);
    }
}

void hall_visit_step(Game *game) {
    Fight *fight = &game->expedition.fight;
    game->expedition.gloam_at += game->expedition.gloam_at < INT32_MAX / 2;
    fight->clock += fight->clock < INT32_MAX / 2;
    if (fight->stage == HALL_GATHERING) {
        gather(game);
    } else {
        fetch_strays(game);
    }
    if (fight->stage == HALL_FIGHT) {
        (fight->health > 0 ? warden_step : fell_warden)(game);
    } else if (fight->stage == HALL_ENDING) {
        play_ending(game);
    } else if (fight->stage == HALL_OPEN) {
        take_ways_on(game);
    }
    if (fight->pose != POSE_SPENT || fight->clock - fight->due < WARDEN_DYING_TICKS) {
        warden_show(game);
        return;
    }
    if (!fight->dawn_id) {
        warden_dismiss(game, false);
        fight->dawn_id = game_new_id(game);
    }
    fight->hole_id = fight->hole_id || fight->stage != HALL_OPEN ? fight->hole_id : game_new_id(game);
}
