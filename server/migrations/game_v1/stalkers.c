#include "server/migrations/game_v1/stalkers.h"

#include "server/migrations/game_v1/hunter.h"
#include "server/migrations/game_v1/ray.h"

/* In steps through the maze. */
#define NEAREST_STEPS 9
#define FURTHEST_STEPS 15

#define CROWD_RANGE (14 * FIXED_ONE)
#define CROWD_LIMIT 12
#define PERSONAL_SPACE (4 * FIXED_ONE)
#define MENACE_LIMIT 400

/* Grows by one for each minute of a run, and by three for each depth. */
static int menace(const Player *player) {
    Tick minutes = player->hero.age / (60 * TICKS_PER_SECOND);
    return (int)MIN(minutes + 3 * (player_position(player).depth - 1), MENACE_LIMIT);
}

/* Company and a vault's own dangers each slow one player's share. */
static Tick pause_ticks(Game *game, const Player *player) {
    GridMatch near[SQUAD_SIZE];
    size_t company =
        v1_grid_near(&game->player_grid, player_position(player), CROWD_RANGE, near, COUNT_OF(near));
    int32_t alone = TICKS_FROM_MS(16000) * 8 / (8 + menace(player));
    int32_t ticks = alone * (int32_t)(company + 1) / 2;
    /* A party's first stalker need not wait for its larger pause to pass. */
    int32_t shortest = (player->next_stalker == 0 ? alone : ticks) / 2;
    return random_between(&game->random, shortest, ticks * 3 / 2) * (player->room >= 0 ? 2 : 1);
}

static bool is_unwatched(const Game *game, Position position) {
    GridMatch near[2 * SQUAD_SIZE];
    size_t count = v1_grid_near(&game->player_grid, position, V1_VIEW_DISTANCE, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        Position player = player_position(game->players.items[near[i].index]);
        if (position_within(position, player, PERSONAL_SPACE) ||
            v1_ray_is_clear(&game->terrain, player, position)) {
            return false;
        }
    }
    return true;
}

/* One of the cells at the right distance, each as likely as another. */
static bool choose_lair(Game *game, const Player *player, Cell *lair) {
    Cell origin = position_cell(player_position(player));
    v1_flood_start(game->flood, &game->terrain, origin, v1_window_around(origin, origin, FURTHEST_STEPS));
    uint32_t candidates = 0;
    Cell cell;
    while (v1_flood_next(game->flood, &cell) && v1_flood_steps(game->flood, cell) <= FURTHEST_STEPS) {
        if (v1_flood_steps(game->flood, cell) >= NEAREST_STEPS &&
            random_below(&game->random, ++candidates) == 0) {
            *lair = cell;
        }
    }
    return candidates > 0;
}

/* Otherwise sleepers could fill the neighbourhood, and keep a player who stands still safe. */
static void rouse_sleeper(Game *game, const Player *player, const GridMatch *near, size_t count) {
    Hunter *hunter = game->hunters.items[near[random_below(&game->random, (uint32_t)count)].index];
    if (hunter->pose == POSE_ASLEEP && !hunter->desc.vault) {
        v1_hunter_wake(game, hunter, player);
    }
}

/* Returns false if it is worth trying again soon. */
static bool send_stalker(Game *game, const Player *player) {
    int level = menace(player);
    GridMatch near[CROWD_LIMIT];
    size_t limit = (size_t)MIN(5 + level / 3, CROWD_LIMIT);
    Cell lair = {0};
    if (v1_grid_near(&game->hunter_grid, player_position(player), CROWD_RANGE, near, limit) == limit) {
        rouse_sleeper(game, player, near, limit);
        return true;
    }
    if (!choose_lair(game, player, &lair)) {
        return true;
    }
    if (maze_in_vault(game->terrain.maze, lair) || !is_unwatched(game, cell_centre(lair))) {
        return player->room >= 0;
    }
    Hunter *stalker =
        v1_hunter_spawn(game, &(HunterDesc){.breed = BREED_STALKER,
                                            .cell = lair,
                                            .health = (int16_t)(50 + 6 * level),
                                            .damage = (int16_t)(9 + level / 2),
                                            .speed = FIXED_RATIO(170 + 3 * level, 100 * TICKS_PER_SECOND)});
    if (stalker && random_percent(&game->random, (uint32_t)(45 + 4 * level))) {
        v1_hunter_wake(game, stalker, player);
    }
    return true;
}

void v1_stalkers_scan(Game *game, Player *player) {
    if (game_tick(game) < player->next_stalker || !player_is_exposed(game, player)) {
        return;
    }
    /* A run begins with a pause. */
    bool done = player->next_stalker == 0 || send_stalker(game, player);
    player->next_stalker = game_tick(game) + (done ? pause_ticks(game, player) : TICKS_PER_SECOND);
}
