/* An open floor on which a relic's story is told, once with the relic and once without. */
#pragma once

#include "common/content/perk_terms.h"
#include "server/game/core/effect.h"
#include "server/game/core/ghosts.h"
#include "tests/unit/game/party.h"

#define DUMMY_HEALTH 1000

/* Where Ada stands, facing east. Bob is far off. */
static Position mark;

static inline Position beside_mark(double east, double south) {
    return position_add(mark, (Offset){(Fixed)(east * FIXED_ONE), (Fixed)(south * FIXED_ONE)});
}

static inline bool is_open_floor(Cell cell) {
    for (int y = -4; y <= 4; y++) {
        for (int x = -4; x <= 6; x++) {
            for (Side side = 0; side < SIDE_COUNT; side++) {
                if (terrain_blocks(&game->terrain, cell_shift(cell, x, y), side)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* No ghost comes in the way of a shot for a while. */
static inline bool is_calm(Cell cell) {
    for (int second = 0; second < 12; second++) {
        GhostSighting near[GHOSTS_NEAR_MAX];
        if (ghosts_near(game_seed(game), cell_centre(cell_shift(cell, 1, 0)), CELLS(4.5),
                        game_tick(game) + (Tick)second * TICKS_PER_SECOND, near, COUNT_OF(near)) > 0) {
            return false;
        }
    }
    return true;
}

static inline void give(Player *player, ThingKind kind) {
    Problem order;
    problem_set(&order, "give %s", thing_row(kind)->name);
    stage(player, order.text);
    run_ticks(1);
    assert_true(build_has(&player->hero.build, kind));
}

/* With THING_NONE, Ada has no relic. */
static inline void set_scene(ThingKind relic) {
    end_party(NULL);
    game =
        game_create(&(GameDesc){.settings = {MODE_EXPEDITION, {.seed = 7}, .party_size = 8}}, &(Problem){""});
    ada = join(0);
    bob = join(1);
    stage(ada, "peace");
    stage(ada, "depth 1");
    Cell cell = cell_shift(game->expedition.plan.landing, 200, 0);
    for (int tried = 0; !is_open_floor(cell) || !is_calm(cell); tried++) {
        assert_true(tried < 100000);
        cell = cell_shift(cell, 3, 1);
    }
    mark = cell_centre(cell);
    put(bob, beside_mark(-12, 0));
    put(ada, mark);
    if (relic != THING_NONE) {
        give(ada, relic);
    } else {
        run_ticks(1);
    }
    memset(events, 0, sizeof events);
}

/* Awake, but it neither walks nor wounds. */
static inline Hunter *dummy(double east, double south, int health) {
    Hunter *hunter = put_stalker(game, position_cell(beside_mark(east, south)), health, 0, 0);
    assert_non_null(hunter);
    hunter->is_staged = true;
    hunter_wake(game, hunter, ada);
    hunters_index(game);
    return hunter;
}

static inline int harm_to(const Hunter *hunter) {
    return hunter->full_health - hunter->health;
}

static inline int wounds_of(const Player *player) {
    return hero_full_health(&player->hero, game->rules) - player->hero.health;
}

static inline int oil_of(const Player *player) {
    return (player->hero.fuel_ticks + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
}

/* One shot, and the pause after it. The shutter stays as it is. */
static inline void shoot_at(Player *player, Position place) {
    Angle heading = offset_angle(position_offset(player_position(player), place));
    game_apply(game, &(GameCommand){COMMAND_INPUT, player->slot,
                                    .input = {heading, .fire = true, .shutter = player->input.shutter}});
    run_ticks((int)player_stats(game, player).shot_ticks + 1);
}

static inline void wound(Player *player, int damage) {
    player_hurt(game, player, damage, THING_STALKER, mark);
    run_ticks(1);
}

/* Stands Ada two cells from a drifter that has no other ghost near it, and moves the mark with her. */
static inline Ghost meet_ghost(void) {
    for (int tried = 0; tried < 100000; tried++, mark = beside_mark(7, 3)) {
        GhostSighting near[GHOSTS_NEAR_MAX];
        if (ghosts_near(game_seed(game), mark, CELLS(6), game_tick(game), near, COUNT_OF(near)) == 1 &&
            position_within(mark, near[0].position, CELLS(1)) && is_open_floor(position_cell(mark)) &&
            ghosts_state(game, &near[0].ghost).kind == THING_DRIFTER) {
            mark = cell_centre(cell_shift(position_cell(near[0].position), -2, 0));
            put(ada, mark);
            return near[0].ghost;
        }
    }
    fail_msg("found no lone ghost");
    return (Ghost){0};
}

/* Returns how many shots it took. */
static inline int banish(const Ghost *ghost) {
    int shots = 0;
    for (; ghost_is_solid(ghosts_state(game, ghost)); shots++) {
        assert_true(shots < 8);
        shoot_at(ada, ghosts_place(game, ghost));
    }
    return shots;
}

static inline bool is_shown(ThingKind kind) {
    for (size_t i = 0; i < game->effects.count; i++) {
        if (((const Effect *)game->effects.items[i])->kind == kind) {
            return true;
        }
    }
    return false;
}
