#include "tests/sim/stage.h"

#include "common/world/ray.h"
#include "server/game/run.h"
#include "tests/support/classic.h"

#include <assert.h>

#define SEARCH_SIDE 256
#define WALKING_TIMEOUT (120 * SECOND)
#define GHOST_CLEARANCE (5 * FIXED_ONE)

void stage_place(SimClient *client, Position position, Angle heading) {
    uint32_t arrivals = sim_view(client)->arrivals;
    Player *player = sim_player(client);
    player_place(sim_game(client->sim), player, position, heading);
    player->vitals.stage_end = 0;
    player->next_roamer = TICK_MAX;
    client->controls = (Controls){0};
    SIM_RUN_UNTIL(client->sim, sim_view(client)->arrivals != arrivals, 3000);
}

void stage_fell(SimClient *client) {
    Player *player = sim_player(client);
    if (player_is_alive(player)) {
        run_fall(sim_game(client->sim), player);
    }
}

bool stage_await_life(SimClient *client, Life life, int64_t milliseconds) {
    SIM_RUN_UNTIL(client->sim, sim_view(client)->status.life == life, milliseconds);
    return sim_view(client)->status.life == life;
}

static size_t most_ghosts_near(const Game *game, Position position, Fixed range, Tick ticks) {
    GhostSighting near[4];
    size_t most = 0;
    for (Tick tick = 0; tick <= ticks; tick += SCAN_TICKS) {
        size_t count =
            ghosts_near(game_seed(game), position, range, game_tick(game) + tick, near, COUNT_OF(near));
        most = MAX(most, count);
    }
    return most;
}

static Cell nth_cell(int index) {
    return (Cell){(uint32_t)(index % SEARCH_SIDE), (uint32_t)(index / SEARCH_SIDE), 1};
}

Cell stage_calm_corridor(const Sim *sim, int length, int seconds) {
    const Game *game = sim_game(sim);
    for (int i = 0;; i++) {
        Cell cell = nth_cell(i);
        Position middle = position_add(cell_centre(cell), (Offset){length * FIXED_ONE / 2, 0});
        if (!maze_vault(game->terrain.maze, cell) &&
            ray_is_clear(&game->terrain, cell_centre(cell), cell_centre(cell_shift(cell, length, 0))) &&
            most_ghosts_near(game, middle, GHOST_CLEARANCE + length * FIXED_ONE / 2,
                             (Tick)seconds * TICKS_PER_SECOND) == 0) {
            return cell;
        }
    }
}

Cell stage_calm_cell(const Sim *sim, int seconds) {
    return stage_calm_corridor(sim, 0, seconds);
}

static bool sight_holds(const Game *game, Position position, const Ghost *ghost, Tick ticks, bool is_clear) {
    for (Tick tick = 0; tick <= ticks; tick++) {
        if (ray_is_clear(&game->terrain, position, ghost_position(ghost, game_tick(game) + tick)) !=
            is_clear) {
            return false;
        }
    }
    return true;
}

Position stage_ghost_meeting(const Sim *sim, int milliseconds, Fixed distance, bool hidden, Ghost *ghost) {
    const Game *game = sim_game(sim);
    Tick ticks = TICKS_FROM_MS(milliseconds);
    for (int i = 0;; i++) {
        Position place = cell_centre(nth_cell(i));
        GhostSighting near;
        if (ghosts_near(game_seed(game), place, distance + FIXED_ONE / 8, game_tick(game) + ticks, &near,
                        1) &&
            !position_within(place, near.position, MAX(distance - FIXED_ONE / 8, 0)) &&
            !maze_vault(game->terrain.maze, nth_cell(i)) &&
            sight_holds(game, place, &near.ghost, ticks + DRIFTER->burst_ticks, !hidden) &&
            most_ghosts_near(game, place, GHOST_CLEARANCE, 2 * ticks) == 1) {
            *ghost = near.ghost;
            return place;
        }
    }
}

Vault *stage_empty_vault(const Sim *sim) {
    Game *game = sim_game(sim);
    Cell sector = vault_site(game_seed(game), nth_cell(0));
    assert(!vault_find(game, sector));
    return vault_add(game, sector);
}

bool stage_walk_to(SimClient *client, Cell goal) {
    return sim_walk_to(client, cell_centre(goal), FIXED_ONE / 4, client->sim->now + WALKING_TIMEOUT);
}
