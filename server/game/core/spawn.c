#include "server/game/core/spawn.h"

#include "common/world/hazard.h"
#include "common/world/shot.h"

#define SEARCH_MARGIN 24
#define GHOST_DISTANCE (4 * FIXED_ONE)
#define HUNTER_DISTANCE (5 * FIXED_ONE)
#define VAULT_WALK_STEPS 36

/* Starting places lie on a lattice. */
#define START_SPACING 512
#define START_COLUMNS 1024

/* After this many cells that would do but for enemies, protection has to be enough. */
#define TRIES_MAX 150

/* With every door shut, a search stays out of vaults. */
static Terrain outdoors(const Game *game) {
    return (Terrain){.maze = game->terrain.maze};
}

static bool is_quiet(const Game *game, Position position) {
    GhostSighting ghost;
    GridMatch hunter;
    uint64_t seed = game_seed(game);
    return !hazard_threatens(game->terrain.maze, position_cell(position)) &&
           grid_near(&game->hunter_grid, position, HUNTER_DISTANCE, &hunter, 1) == 0 &&
           ghosts_near(seed, position, GHOST_DISTANCE, game_tick(game), &ghost, 1) == 0;
}

Position spawn_near(Game *game, Position anchor, const Position *death) {
    Terrain terrain = outdoors(game);
    Cell origin = position_cell(anchor);
    if (maze_in_vault(terrain.maze, origin)) {
        origin = vault_doorstep(maze_vault(terrain.maze, origin));
    }
    /* Passing over a few good cells spreads a party out. */
    uint32_t skips = random_below(&game->random, 5);
    uint32_t tried = 0;
    Cell best = origin;
    Cell cell;
    path_search_start(game->path_search, &terrain, origin, window_around(origin, origin, SEARCH_MARGIN));
    while (tried < TRIES_MAX && path_search_next(game->path_search, &cell)) {
        if (cell_equal(cell, origin) ||
            (death && position_within(cell_centre(cell), *death, DEATH_DISTANCE))) {
            continue;
        }
        bool quiet = is_quiet(game, cell_centre(cell));
        if (tried++ == 0 || quiet) {
            best = cell;
        }
        if (quiet && skips-- == 0) {
            return cell_centre(best);
        }
    }
    /* A pocket too small to get away from the death in; the next vault's surroundings are far enough. */
    return tried > 0 || !death ? cell_centre(best)
                               : spawn_by_vault(game, cell_shift(origin, 2 * VAULT_SPACING, 0));
}

Position spawn_by_vault(Game *game, Cell cell) {
    Terrain terrain = outdoors(game);
    Cell doorstep = vault_doorstep(maze_vault(terrain.maze, vault_site(maze_desc(terrain.maze).seed, cell)));
    path_search_start(game->path_search, &terrain, doorstep,
                      window_around(doorstep, doorstep, SEARCH_MARGIN));
    /* Of the cells within the walk, the furthest as the crow flies, so as not to start against the vault. */
    Position furthest = cell_centre(doorstep);
    Position gate = furthest;
    while (path_search_next(game->path_search, &cell) &&
           path_search_steps(game->path_search, cell) <= VAULT_WALK_STEPS) {
        if (position_square(gate, cell_centre(cell)) > position_square(gate, furthest) &&
            position_within(gate, cell_centre(cell), VIEW_DISTANCE)) {
            furthest = cell_centre(cell);
        }
    }
    return spawn_near(game, furthest, NULL);
}

Position spawn_far(Game *game, Depth depth) {
    uint32_t start = game->starts++;
    return spawn_by_vault(
        game, (Cell){start % START_COLUMNS * START_SPACING, start / START_COLUMNS * START_SPACING, depth});
}

void spawn_player(Game *game, Player *player, Position position) {
    Angle best = 0;
    Fixed longest = 0;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Angle heading = (Angle)(side * ANGLE_QUARTER);
        Fixed reach = shot_aim(position, heading, 0, VIEW_DISTANCE, &game->terrain).reach;
        if (reach > longest) {
            longest = reach;
            best = heading;
        }
    }
    player_place(game, player, position, best);
}
