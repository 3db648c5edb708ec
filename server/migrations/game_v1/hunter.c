#include "server/migrations/game_v1/hunter.h"

#include "server/migrations/game_v1/chase.h"
#include "server/migrations/game_v1/ray.h"
#include "server/migrations/game_v1/vault.h"

#define SIGHT_RANGE (7 * FIXED_ONE)
#define TRAIL_COLD_TICKS TICKS_FROM_MS(10000)
#define TRAIL_RANGE (20 * FIXED_ONE)

/* It winds up when this near, and the blow lands if the prey has not got further than its reach. */
#define WIND_UP_RANGE FIXED_RATIO(95, 100)
#define STRIKE_REACH FIXED_RATIO(120, 100)

/* How long a guard's room must be empty before it turns back to stone. */
#define GUARD_PATIENCE_TICKS TICKS_FROM_MS(750)

/* Cells that all hunters together may search in a tick: about half a millisecond. */
#define SEARCH_BUDGET 16000

static const uint32_t breed_points[BREED_COUNT] = {
    [BREED_STALKER] = 10, [BREED_GUARD] = 15, [BREED_BRUTE] = 30};

static Footprint footprint(Position position) {
    return (Footprint){(uint32_t)(position.x >> 16), (uint32_t)(position.y >> 16)};
}

Position v1_hunter_position_at(const Hunter *hunter, Tick tick) {
    Footprint now = footprint(hunter->position);
    Footprint then = hunter->trail[(uint64_t)tick % TRAIL_TICKS];
    return position_add(hunter->position, (Offset){(Fixed)(then.x - now.x), (Fixed)(then.y - now.y)});
}

static void set_pose(const Game *game, Hunter *hunter, Pose pose) {
    hunter->pose = pose;
    hunter->pose_tick = game_tick(game);
}

Hunter *v1_hunter_spawn(Game *game, const HunterDesc *desc) {
    if (id_map_get(&game->hunter_by_cell, cell_key(desc->cell))) {
        return NULL;
    }
    Hunter *hunter = allocate(1, sizeof *hunter);
    *hunter = (Hunter){.desc = *desc,
                       .id = v1_game_new_id(game),
                       .position = cell_centre(desc->cell),
                       .heading = (Angle)random_next(&game->random),
                       .pose = POSE_ASLEEP,
                       .health = desc->health,
                       .cell = desc->cell,
                       .next = desc->cell};
    hunter->desc.speed = MIN(desc->speed, HUNTER_SPEED_LIMIT);
    for (size_t i = 0; i < TRAIL_TICKS; i++) {
        hunter->trail[i] = footprint(hunter->position);
    }
    id_map_put(&game->hunter_by_cell, cell_key(desc->cell), hunter);
    list_add(&game->hunters, hunter);
    if (desc->vault) {
        desc->vault->rooms[desc->room].guards_posted++;
    }
    return hunter;
}

static void leave_post(Game *game, const Hunter *hunter) {
    id_map_remove(&game->hunter_by_cell, cell_key(hunter->cell));
    id_map_remove(&game->hunter_by_cell, cell_key(hunter->next));
    if (hunter->desc.vault) {
        hunter->desc.vault->rooms[hunter->desc.room].guards_posted--;
    }
}

void v1_hunter_wake(Game *game, Hunter *hunter, const Player *prey) {
    hunter->prey = prey->id;
    hunter->last_seen = game_tick(game);
    if (hunter->pose == POSE_ASLEEP) {
        set_pose(game, hunter, POSE_READY);
        v1_chase_begin(hunter);
    }
}

void v1_hunter_hit(Game *game, Hunter *hunter, Player *shooter, int damage) {
    hunter->health = (int16_t)MAX(hunter->health - damage, 0);
    if (hunter->health > 0) {
        if (!hunter->desc.vault && hunter->pose != POSE_WINDING_UP) {
            v1_hunter_wake(game, hunter, shooter);
        }
        return;
    }
    set_pose(game, hunter, POSE_SPENT);
    hunter->prey = shooter->id;
    leave_post(game, hunter);
    if (hunter->desc.vault) {
        hunter->desc.vault->rooms[hunter->desc.room].guards_slain++;
    }
    shooter->hero.kills += shooter->hero.kills < UINT32_MAX;
    v1_game_announce(game, shooter, EVENT_KILL,
                     v1_player_earn(game, shooter, breed_points[hunter->desc.breed]));
}

static bool can_chase(const Game *game, const Hunter *hunter, const Player *player) {
    return player && player_is_exposed(game, player) &&
           position_within(hunter->position, player_position(player), TRAIL_RANGE);
}

static bool is_within(const Game *game, const Hunter *hunter, const Player *player, Fixed range) {
    return position_within(hunter->position, player_position(player), range) &&
           v1_ray_is_clear(&game->terrain, hunter->position, player_position(player));
}

/* A stalker goes for the nearest player that it sees; a guard for the nearest in its room. */
static void look_for_prey(Game *game, Hunter *hunter) {
    GridMatch near[2 * SQUAD_SIZE];
    size_t count = v1_grid_near(&game->player_grid, hunter->position, SIGHT_RANGE, near, COUNT_OF(near));
    uint32_t nearest = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const Player *player = game->players.items[near[i].index];
        if (near[i].square >= nearest || !can_chase(game, hunter, player)) {
            continue;
        }
        if (hunter->desc.vault ? player->vault == hunter->desc.vault && player->room == hunter->desc.room
                               : is_within(game, hunter, player, SIGHT_RANGE)) {
            nearest = near[i].square;
            v1_hunter_wake(game, hunter, player);
        }
    }
}

static void pursue(Game *game, Hunter *hunter, const Player *prey) {
    Tick patience = hunter->desc.vault ? GUARD_PATIENCE_TICKS : TRAIL_COLD_TICKS;
    if (!can_chase(game, hunter, prey) || game_tick(game) - hunter->last_seen > patience) {
        if (v1_chase_settle(game, hunter)) {
            set_pose(game, hunter, POSE_ASLEEP);
        }
    } else if (is_within(game, hunter, prey, WIND_UP_RANGE)) {
        set_pose(game, hunter, POSE_WINDING_UP);
    } else {
        v1_chase_step(game, hunter, prey);
    }
}

static void wind_up(Game *game, Hunter *hunter, Player *prey) {
    if (prey) {
        hunter->heading = offset_angle(position_offset(hunter->position, player_position(prey)));
    }
    if (game_tick(game) - hunter->pose_tick >= WIND_UP_TICKS) {
        set_pose(game, hunter, POSE_STRIKING);
        if (prey && is_within(game, hunter, prey, STRIKE_REACH)) {
            v1_player_hurt(game, prey, hunter->desc.damage, HARM_HUNTER, hunter->position);
        }
    }
}

static void step_hunter(Game *game, Hunter *hunter) {
    bool is_free = hunter->pose == POSE_ASLEEP || hunter->pose == POSE_READY;
    if (is_free && game_is_turn(game, hunter->id, SCAN_TICKS)) {
        look_for_prey(game, hunter);
    }
    if (hunter->pose == POSE_READY) {
        pursue(game, hunter, id_map_get(&game->player_by_id, hunter->prey));
    } else if (hunter->pose == POSE_WINDING_UP) {
        wind_up(game, hunter, id_map_get(&game->player_by_id, hunter->prey));
    } else if (hunter->pose == POSE_STRIKING && game_tick(game) - hunter->pose_tick >= STRIKE_TICKS) {
        set_pose(game, hunter, POSE_READY);
    }
    hunter->trail[(uint64_t)game_tick(game) % TRAIL_TICKS] = footprint(hunter->position);
}

static void remove_at(Game *game, size_t index) {
    Hunter *hunter = game->hunters.items[index];
    if (hunter->pose != POSE_SPENT) {
        leave_post(game, hunter);
    }
    list_remove_at(&game->hunters, index);
    free(hunter);
}

static bool is_forgotten(const Game *game, const Hunter *hunter) {
    if (hunter->pose == POSE_SPENT) {
        return game_tick(game) - hunter->pose_tick >= CORPSE_TICKS;
    }
    GridMatch player;
    return game_is_turn(game, hunter->id, TICKS_PER_SECOND) &&
           v1_grid_near(&game->player_grid, hunter->position, HUNTER_KEEP_RANGE, &player, 1) == 0;
}

void v1_hunters_step(Game *game) {
    for (size_t i = game->hunters.count; i-- > 0;) {
        if (is_forgotten(game, game->hunters.items[i])) {
            remove_at(game, i);
        }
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
    v1_grid_reset(&game->hunter_grid, count, GRID_SIDE);
    for (size_t i = 0; i < count; i++) {
        v1_grid_add(&game->hunter_grid, ((const Hunter *)game->hunters.items[i])->position);
    }
}

void v1_hunters_dismiss(Game *game, const Vault *vault) {
    for (size_t i = game->hunters.count; i-- > 0;) {
        if (((const Hunter *)game->hunters.items[i])->desc.vault == vault) {
            remove_at(game, i);
        }
    }
}
