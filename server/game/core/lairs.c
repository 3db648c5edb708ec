#include "server/game/core/lairs.h"

#include "common/world/ray.h"

/* In steps through the maze. */
#define NEAREST_STEPS 9
#define FURTHEST_STEPS 15

#define PERSONAL_SPACE (4 * FIXED_ONE)

int lairs_menace(const Game *game, const Player *player) {
    Tick minutes = player->hero.age / (60 * TICKS_PER_SECOND);
    const Rules *rules = game->rules;
    int64_t menace = minutes * rules->menace_per_minute +
                     (int64_t)rules->menace_per_depth * (player_position(player).depth - 1);
    /* The first mate, who can raise the fallen, is worth far more than the seventh. */
    int64_t size = (int64_t)MAX(game->players.count, 1);
    menace += menace * rules->party_menace_percent * (size - 1) / (100 * size);
    return (int)MIN(menace, rules->menace_limit);
}

bool lairs_choose(Game *game, const Player *player, Cell *lair) {
    Cell origin = position_cell(player_position(player));
    path_search_start(game->path_search, &game->terrain, origin,
                      window_around(origin, origin, FURTHEST_STEPS));
    uint32_t candidates = 0;
    Cell cell;
    while (path_search_next(game->path_search, &cell) &&
           path_search_steps(game->path_search, cell) <= FURTHEST_STEPS) {
        if (path_search_steps(game->path_search, cell) >= NEAREST_STEPS &&
            random_below(&game->random, ++candidates) == 0) {
            *lair = cell;
        }
    }
    return candidates > 0;
}

bool lairs_is_hidden(const Game *game, Cell lair) {
    Position position = cell_centre(lair);
    GridMatch near[2 * SQUAD_SIZE];
    size_t count = grid_near(&game->player_grid, position, VIEW_DISTANCE, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        Position player = player_position(game->players.items[near[i].index]);
        if (position_within(position, player, PERSONAL_SPACE) ||
            ray_is_clear(&game->terrain, player, position)) {
            return false;
        }
    }
    return !maze_in_vault(game->terrain.maze, lair);
}
