#include "server/game/hunting.h"

#include "server/game/behaviours/behaviour.h"
#include "server/game/chase.h"
#include "server/game/core/affliction.h"
#include "server/game/core/harm.h"
#include "server/game/core/hearing.h"
#include "server/game/core/knock_back.h"
#include "server/game/core/torch.h"
#include "server/game/jostling.h"

#define LIGHT_CHECK_TICKS 3
#define ABSENCE_PATIENCE_TICKS TICKS_FROM_MS(30000)
#define TRAIL_RANGE (20 * FIXED_ONE)

/* Beyond the radius of a fire. */
#define FIRE_LURE CELLS(2.5)

/* Cells that all hunters together may search in a tick: about half a millisecond. */
#define SEARCH_BUDGET 16000

static bool can_chase(const Game *game, const Hunter *hunter, const Player *player) {
    return player && player_is_exposed(game, player) &&
           (!thing_has(hunter->look.kind, SEEKS_FLAME) || torch_is_burning(player) ||
            player->carried != THING_NONE) &&
           position_within(hunter->position, player_position(player), TRAIL_RANGE);
}

static bool notices(const Game *game, const Hunter *hunter, const Player *player) {
    if (look_is_disguised(hunter->look)) {
        return hunter_is_within(game, hunter, player, hunter_row(hunter)->attack_range);
    }
    if ((thing_has(hunter->look.kind, KEEPS_TO_ROOM) || hunter->vault) && hunter->room >= 0) {
        return player->room == hunter->room &&
               cell_equal(player->vault->layout.sector, sector_of(hunter->cell));
    }
    if (player->input.sprint && !hearing_misses(player) && player->hero.body.fatigue > 0 &&
        !player->hero.body.is_winded &&
        position_within(hunter->position, player_position(player), game->rules->sprint_noise)) {
        return true;
    }
    Fixed sight = hunter_row(hunter)->sight;
    Fixed shuttered_sight =
        thing_has(hunter->look.kind, FREEZES_IN_LIGHT) ? sight : game->rules->shuttered_enemy_sight;
    return hunter_is_within(game, hunter, player,
                            MIN(sight, player_noticed_within(player, sight, shuttered_sight)));
}

static void look_for_prey(Game *game, Hunter *hunter) {
    GridMatch near[2 * SQUAD_SIZE];
    size_t count =
        grid_near(&game->player_grid, hunter->position, hunter_row(hunter)->sight, near, COUNT_OF(near));
    uint32_t nearest = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const Player *player = game->players.items[near[i].index];
        if (near[i].square < nearest && can_chase(game, hunter, player) && notices(game, hunter, player)) {
            nearest = near[i].square;
            hunter_wake(game, hunter, player);
        }
    }
}

static Fixed attack_range(const Game *game, const Hunter *hunter) {
    return MAX(hunter_row(hunter)->attack_range,
               hunter_can_leap(game, hunter) ? hunter_row(hunter)->leap_range : 0);
}

/* While it cannot attack, it backs off from prey that is too near, and otherwise keeps it in range. */
static void bide(Game *game, Hunter *hunter, const Player *prey) {
    const EnemyRow *row = hunter_row(hunter);
    if (position_within(hunter->position, player_position(prey), row->keeps_away)) {
        chase_flee(game, hunter, prey);
    } else if (hunter_is_within(game, hunter, prey, row->attack_range)) {
        chase_settle(game, hunter);
    } else {
        chase_step(game, hunter, prey);
    }
}

static int patience_ticks(const Game *game, const Hunter *hunter) {
    const EnemyRow *row = hunter_row(hunter);
    bool patrols = game->rules->hunters_have_tactics && row->patrol_ticks > 0 && hunter->room < 0;
    return patrols ? row->patrol_ticks : row->patience_ticks;
}

static void pursue(Game *game, Hunter *hunter, const Player *prey) {
    if (!can_chase(game, hunter, prey) ||
        game_tick(game) - hunter->last_seen > patience_ticks(game, hunter)) {
        if (chase_settle(game, hunter)) {
            hunter_set_pose(game, hunter, POSE_ASLEEP);
        }
    } else if (thing_has(hunter->look.kind, FLEES) && chase_flee(game, hunter, prey)) {
        return;
    } else if (game_tick(game) < hunter->next_attack) {
        bide(game, hunter, prey);
    } else if (hunter_is_within(game, hunter, prey, attack_range(game, hunter))) {
        hunter_set_pose(game, hunter, POSE_WINDING_UP);
    } else if (!thing_has(hunter->look.kind, FLEES)) {
        chase_step(game, hunter, prey);
    }
}

static void wind_up(Game *game, Hunter *hunter, Player *prey) {
    const EnemyRow *row = hunter_row(hunter);
    int turning_ticks = row->wind_up_ticks - (game->rules->hunters_have_tactics ? row->aim_ticks : 0);
    if (prey && game_tick(game) - hunter->pose_tick <= turning_ticks) {
        hunter->heading = offset_angle(position_offset(hunter->position, player_position(prey)));
    }
    if (game_tick(game) - hunter->pose_tick >= hunter_row(hunter)->wind_up_ticks) {
        hunter_set_pose(game, hunter, POSE_STRIKING);
        if (prey) {
            behaviour_of(hunter->look.kind)->strike(game, hunter, prey);
        }
    }
}

static void follow_through(Game *game, Hunter *hunter, Player *prey) {
    const EnemyRow *row = hunter_row(hunter);
    const Behaviour *behaviour = behaviour_of(hunter->look.kind);
    Tick age = game_tick(game) - hunter->pose_tick;
    if (age >= row->strike_ticks + (game->rules->hunters_have_tactics ? row->recovery_ticks : 0)) {
        hunter_set_pose(game, hunter, POSE_READY);
        hunter->next_attack = game_tick(game) + row->reload_ticks;
    } else if (age < row->strike_ticks && behaviour->follow_through) {
        behaviour->follow_through(game, hunter, prey);
    }
}

/* What seeks a flame leaves any torch for a fire, and dies in it. */
static bool flies_into_fire(Game *game, Hunter *hunter) {
    int fire = fire_near(game, hunter->position, FIRE_LURE);
    if (!fire_is_lit(game, fire)) {
        return false;
    }
    Position flame = cell_centre(game->expedition.plan.fires[fire].cell);
    hunter->heading = offset_angle(position_offset(hunter->position, flame));
    bool has_flown = hunter_slide(game, hunter, offset_scale(offset_toward(hunter->heading), hunter->speed));
    if (position_within(hunter->position, flame, thing_row(hunter->look.kind)->radius)) {
        harm_deal(game, (Victim){.hunter = hunter},
                  (Harm){.amount = hunter->health,
                         .by = id_map_get(&game->player_by_id, hunter->prey),
                         .with = game->expedition.plan.fires[fire].kind,
                         .from = flame,
                         .is_quiet = true,
                         .covers_area = true});
    }
    return has_flown;
}

/* Light ends a wind-up, and darkness sets it going again. It does not lose its prey meanwhile. */
static bool is_frozen(Game *game, Hunter *hunter) {
    if (game_is_turn(game, hunter->id, LIGHT_CHECK_TICKS) && hunter->look.pose != POSE_ASLEEP) {
        bool is_lit = game_is_lit_at(game, hunter->position);
        if (is_lit != (hunter->look.pose == POSE_FROZEN)) {
            hunter_set_pose(game, hunter, is_lit ? POSE_FROZEN : POSE_READY);
            hunter->last_seen = game_tick(game);
        }
    }
    return hunter->look.pose == POSE_FROZEN;
}

static void step_hunter(Game *game, Hunter *hunter) {
    const Look *look = &hunter->look;
    /* A warden is moved by its fight. */
    if (thing_is_warden(look->kind)) {
        return;
    }
    if (knock_back_step(game, hunter) || affliction_holds(game, hunter) ||
        (thing_has(look->kind, SEEKS_FLAME) && look->pose != POSE_SPENT && flies_into_fire(game, hunter)) ||
        (thing_has(look->kind, FREEZES_IN_LIGHT) && look->pose != POSE_SPENT && is_frozen(game, hunter))) {
        hunter_leave_trail(game, hunter);
        return;
    }
    if ((look->pose == POSE_ASLEEP || look->pose == POSE_READY) &&
        game_is_turn(game, hunter->id, SCAN_TICKS)) {
        look_for_prey(game, hunter);
    }
    if (look->pose == POSE_READY) {
        pursue(game, hunter, id_map_get(&game->player_by_id, hunter->prey));
    } else if (look->pose == POSE_WINDING_UP) {
        wind_up(game, hunter, id_map_get(&game->player_by_id, hunter->prey));
    } else if (look->pose == POSE_STRIKING) {
        follow_through(game, hunter, id_map_get(&game->player_by_id, hunter->prey));
    }
    hunter_leave_trail(game, hunter);
}

static bool is_forgotten(const Game *game, const Hunter *hunter) {
    if (thing_is_warden(hunter->look.kind)) {
        return false;
    }
    if (hunter->look.pose == POSE_SPENT) {
        return game_tick(game) - hunter->pose_tick >= CORPSE_TICKS;
    }
    /* Otherwise leaving for a moment would clear the way. */
    if (hunter->prey && game_tick(game) - hunter->last_seen < ABSENCE_PATIENCE_TICKS &&
        game_is_turn(game, hunter->id, TICKS_PER_SECOND) && !id_map_get(&game->player_by_id, hunter->prey)) {
        return false;
    }
    GridMatch player;
    return !thing_has(hunter->look.kind, FLEES) && game_is_turn(game, hunter->id, TICKS_PER_SECOND) &&
           grid_near(&game->player_grid, hunter->position, HUNTER_KEEP_RANGE, &player, 1) == 0;
}

void hunting_step(Game *game) {
    size_t remembered = game->hunters.count;
    for (size_t i = game->hunters.count; i-- > 0;) {
        if (is_forgotten(game, game->hunters.items[i])) {
            hunter_remove(game, i);
        }
    }
    /* A strike may look for other hunters. */
    if (game->hunters.count != remembered) {
        hunters_index(game);
    }
    /* Whoever found the budget spent goes first in the next tick, so that none waits for ever. */
    size_t count = game->hunters.count;
    size_t first = game->first_hunter;
    game->search_budget = SEARCH_BUDGET;
    for (size_t i = 0; i < count; i++) {
        if (game->search_budget > 0) {
            game->first_hunter = (first + i + 1) % count;
        }
        step_hunter(game, game->hunters.items[(first + i) % count]);
    }
    hunters_index(game);
    jostling_step(game);
}
