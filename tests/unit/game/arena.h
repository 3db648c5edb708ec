/* A party at peace on open floor, to which a test brings the enemies that it is about. */
#pragma once

#include "common/world/ray.h"
#include "server/game/core/harm.h"
#include "tests/unit/game/party.h"

#include <stdio.h>

#define ARENA_LENGTH 6

static Cell arena; /* The floor is open for ARENA_LENGTH cells to its east, and one to its south. */

static inline bool is_arena(Cell cell) {
    bool is_open = true;
    for (int x = 0; is_open && x < ARENA_LENGTH; x++) {
        Cell upper = cell_shift(cell, x, 0);
        is_open = !maze_vault(game->terrain.maze, upper) &&
                  !terrain_blocks(&game->terrain, upper, SIDE_EAST) &&
                  (x > 0 || !terrain_blocks(&game->terrain, upper, SIDE_SOUTH));
    }
    return is_open;
}

static inline void land_at_depth(int size, int depth) {
    char order[16];
    snprintf(order, sizeof order, "depth %d", depth);
    camp(size, 7);
    stage(ada, "peace");
    stage(ada, order);
    run_ticks(EXPEDITION->protection_ticks);
}

/* Ada stands at its west end, and faces east. Depth 2 has no hazard that could hurt her. */
static inline void enter_arena(int size) {
    land_at_depth(size, 2);
    arena = cell_shift(position_cell(player_position(ada)), 200, 0);
    while (!is_arena(arena)) {
        arena = cell_shift(arena, 1, 0);
    }
    put(ada, cell_centre(arena));
}

static inline Position in_arena(double east, double south) {
    return position_add(cell_centre(arena), (Offset){(Fixed)(east * FIXED_ONE), (Fixed)(south * FIXED_ONE)});
}

static inline Hunter *lay(ThingKind kind, int cells) {
    Hunter *hunter = hunter_spawn(game, kind, cell_shift(arena, cells, 0), 0);
    hunter->is_staged = true;
    hunter->heading = 2 * ANGLE_QUARTER;
    hunters_index(game);
    return hunter;
}

static inline Hunter *loose_on_ada(ThingKind kind, int cells) {
    Hunter *hunter = lay(kind, cells);
    hunter_wake(game, hunter, ada);
    return hunter;
}

static inline void await_pose(const Hunter *hunter, Pose pose) {
    for (int i = 0; hunter->look.pose != pose; i++) {
        assert_true(i < 15 * TICKS_PER_SECOND);
        run_ticks(1);
    }
}

static inline int wounds(const Player *player) {
    return hero_full_health(&player->hero, game->rules) - player->hero.health;
}

/* What a shot of 20 from there takes from it. */
static inline int shoot_from(Position place, Hunter *hunter) {
    int before = hunter->health;
    harm_deal(game, (Victim){.hunter = hunter},
              (Harm){.amount = 20, .by = ada, .with = THING_PISTOL, .from = place});
    return before - hunter->health;
}
