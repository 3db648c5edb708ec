#include "server/game/roamers.h"

#include "common/world/ray.h"
#include "server/game/core/hunter.h"

/* In steps through the maze. */
#define NEAREST_STEPS 9
#define FURTHEST_STEPS 15

#define CROWD_RANGE (14 * FIXED_ONE)
#define TROUBLE_PERCENT 30
#define CROWD_LIMIT 32
#define PERSONAL_SPACE (4 * FIXED_ONE)

static int menace(const Game *game, const Player *player) {
    Tick minutes = player->hero.age / (60 * TICKS_PER_SECOND);
    return (int)MIN(minutes * game->rules->menace_per_minute +
                        game->rules->menace_per_depth * (player_position(player).depth - 1),
                    game->rules->menace_limit);
}

/* Company and a vault's own dangers each slow one player's share. */
static Tick pause_ticks(Game *game, const Player *player) {
    GridMatch near[SQUAD_SIZE];
    size_t company =
        grid_near(&game->player_grid, player_position(player), CROWD_RANGE, near, COUNT_OF(near));
    int32_t alone = game->rules->roamer_pause_ticks * 8 / (8 + menace(game, player));
    int32_t ticks = alone * (int32_t)(company + 1) / 2;
    /* A party's first roamer need not wait for its larger pause to pass. */
    int32_t shortest = (player->next_roamer == 0 ? alone : ticks) / 2;
    return random_between(&game->random, shortest, ticks * 3 / 2) * (player->room >= 0 ? 2 : 1);
}

static bool is_unwatched(const Game *game, Position position) {
    GridMatch near[2 * SQUAD_SIZE];
    size_t count = grid_near(&game->player_grid, position, VIEW_DISTANCE, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        Position player = player_position(game->players.items[near[i].index]);
        if (position_within(position, player, PERSONAL_SPACE) ||
            ray_is_clear(&game->terrain, player, position)) {
            return false;
        }
    }
    return true;
}

/* One of the cells at the right distance, each as likely as another. */
static bool choose_lair(Game *game, const Player *player, Cell *lair) {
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

/* Otherwise sleepers could fill the neighbourhood, and keep a player who stands still safe. */
static void rouse_sleeper(Game *game, const Player *player, const GridMatch *near, size_t count) {
    Hunter *hunter = game->hunters.items[near[random_below(&game->random, (uint32_t)count)].index];
    if (hunter_is_dozing(hunter)) {
        hunter_wake(game, hunter, player);
    }
}

static bool roams_at_depth(const ThingRow *row, int depth) {
    return row->traits & ROAMS && depth >= row->spawn.from_depth;
}

/* Returns false if it is worth trying again soon. */
static bool send_roamer(Game *game, const Player *player) {
    int level = menace(game, player);
    GridMatch near[CROWD_LIMIT];
    size_t limit = (size_t)MIN(growth_at(game->rules->roamer_crowd, level), CROWD_LIMIT);
    Cell lair = {0};
    if (grid_near(&game->hunter_grid, player_position(player), CROWD_RANGE, near, limit) == limit) {
        rouse_sleeper(game, player, near, limit);
        return true;
    }
    if (!choose_lair(game, player, &lair)) {
        return true;
    }
    if (maze_in_vault(game->terrain.maze, lair) || !is_unwatched(game, cell_centre(lair))) {
        return player->room >= 0;
    }
    ThingKind kind = game_choose_thing(game, roams_at_depth, lair.depth);
    /* It is the flame that draws hunters. Only what lives in the dark comes for a shuttered player. */
    bool is_hidden = player->hero.body.is_shuttered && !thing_has(kind, FREEZES_IN_LIGHT);
    Hunter *roamer = kind == THING_NONE || is_hidden ? NULL : hunter_spawn(game, kind, lair, level);
    if (roamer &&
        random_percent(&game->random, (uint32_t)growth_at(hunter_row(roamer)->awake_percent, level))) {
        hunter_wake(game, roamer, player);
    }
    return true;
}

/* Pressure comes in waves. None comes to a party that is in trouble already, or while the Gloam is loose. */
bool roamers_are_quiet(const Game *game, const Player *player) {
    const Rules *rules = game->rules;
    const Expedition *expedition = &game->expedition;
    if (rules->wave_ticks == 0) {
        return false;
    }
    int health = 0;
    int full_health = 0;
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        const Player *mate = player_squad(player)[i];
        health += mate ? mate->hero.health : 0;
        full_health += mate && player_has_run(mate) ? hero_full_health(&mate->hero, rules) : 0;
    }
    return expedition->elapsed_ticks % (rules->quiet_ticks + rules->wave_ticks) < rules->quiet_ticks ||
           expedition->gloam_id != 0 || health * 100 < full_health * TROUBLE_PERCENT;
}

void roamers_scan(Game *game, Player *player) {
    if (game->is_peaceful || game_tick(game) < player->next_roamer || !player_is_exposed(game, player) ||
        roamers_are_quiet(game, player)) {
        return;
    }
    /* A run begins with a pause. */
    bool done = player->next_roamer == 0 || send_roamer(game, player);
    player->next_roamer = game_tick(game) + (done ? pause_ticks(game, player) : TICKS_PER_SECOND);
}
