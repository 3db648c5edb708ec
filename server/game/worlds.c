#include "server/game/worlds.h"

#include "server/game/run.h"
#include "server/game/staging.h"

/* Planning a depth takes a millisecond or two, so a new round reaches many worlds over many ticks. */
#define MOVES_PER_TICK 2

Worlds *worlds_create(Game *common) {
    Worlds *worlds = allocate(1, sizeof *worlds);
    worlds->common = common;
    return worlds;
}

void worlds_destroy(Worlds *worlds) {
    if (!worlds) {
        return;
    }
    for (size_t i = 0; i < worlds->games.count; i++) {
        game_destroy(worlds->games.items[i]);
    }
    game_destroy(worlds->common);
    free(worlds->games.items);
    free(worlds->attended.items);
    id_map_free(&worlds->game_by_number);
    free(worlds);
}

static void add(Worlds *worlds, Game *game) {
    list_add(&worlds->games, game);
    id_map_put(&worlds->game_by_number, game->number, game);
}

bool worlds_load(Worlds *worlds, const SavedWorld *world) {
    Game *common = worlds->common;
    bool fits = common->rules->has_party_worlds && world->settings.mode == common->settings.mode &&
                world->number != 0 && world->number <= PARTY_WORLDS_MAX &&
                !worlds_find(worlds, world->number);
    EntityId last_id = common->shared->last_id;
    Game *game = fits ? game_load_beside(common, world) : NULL;
    if (!game) {
        /* A recording starts from the worlds that were loaded, and must come to the same ids. */
        common->shared->last_id = last_id;
        return false;
    }
    add(worlds, game);
    game_sleep(game);
    /* It may have been saved later than the common one. */
    common->terrain.tick = MAX(game_tick(common), game_tick(game));
    common->open_parties = MAX(common->open_parties, game->open_parties);
    staging_spread(game, common);
    return true;
}

/* How much its party would lose with it. Anybody can make a key, and with it a world, so those that took no
 * effort go first. */
static int worth(const Game *game) {
    const Expedition *expedition = &game->expedition;
    if (expedition->phase == JOURNEY_OVER || (expedition->phase != JOURNEY_DEPTH && expedition->depth <= 1)) {
        return 0;
    }
    return expedition->depth <= 1 ? 1 : 2;
}

static void drop_one(Worlds *worlds) {
    Game *least = NULL;
    for (size_t i = 0; i < worlds->games.count; i++) {
        Game *game = worlds->games.items[i];
        if (game->players.count == 0 &&
            (!least || worth(game) < worth(least) ||
             (worth(game) == worth(least) && game_tick(game) < game_tick(least)))) {
            least = game;
        }
    }
    list_remove(&worlds->games, least);
    id_map_remove(&worlds->game_by_number, least->number);
    game_destroy(least);
}

/* The first party in each of the server's rounds gets that round's own maze, and in a daily game all do. */
static MazeDesc hand_out_maze(Game *common) {
    MazeDesc maze = maze_desc(common->terrain.maze);
    maze.seed = common->starts == 0 || common->settings.day ? maze.seed : hash_add(maze.seed, common->starts);
    common->starts++;
    return maze;
}

/* Returns whether it had to. */
static bool follow_common_round(Game *common, Game *game) {
    bool is_behind = game != common && game->common_round != common->round;
    if (is_behind) {
        game->common_round = common->round;
        game->is_changed = true;
        run_new_round_in(game, hand_out_maze(common));
    }
    return is_behind;
}

static Game *make_world(Worlds *worlds) {
    Game *common = worlds->common;
    if (worlds->games.count == PARTY_WORLDS_MAX) {
        drop_one(worlds);
    }
    uint32_t number = (uint32_t)worlds->games.count + 1;
    while (worlds_find(worlds, number)) {
        number = number % PARTY_WORLDS_MAX + 1;
    }
    Game *game = game_create_beside(common, number, common->round, hand_out_maze(common));
    game->common_round = common->round;
    /* So that no two open parties share a name. */
    game->open_parties = common->open_parties++;
    add(worlds, game);
    return game;
}

static bool join(Worlds *worlds, const GameCommand *command) {
    Game *common = worlds->common;
    Game *game = !common->rules->has_party_worlds ? common
                 : command->world == 0            ? make_world(worlds)
                                                  : worlds_find(worlds, command->world);
    if (!game) {
        return false;
    }
    if (game->players.count == 0) {
        list_add(&worlds->attended, game);
        game_wake(game, game_tick(common));
        staging_spread(common, game);
    }
    game_apply(game, command);
    follow_common_round(common, game);
    return true;
}

static void spread_round(Worlds *worlds) {
    size_t moved = 0;
    for (size_t i = 0; worlds->is_changing_round && moved < MOVES_PER_TICK && i < worlds->attended.count;
         i++) {
        moved += follow_common_round(worlds->common, worlds->attended.items[i]);
    }
    worlds->is_changing_round = moved == MOVES_PER_TICK;
}

static void spread_staging(Worlds *worlds, const Game *staged) {
    staging_spread(staged, worlds->common);
    for (size_t i = 0; i < worlds->attended.count; i++) {
        staging_spread(worlds->common, worlds->attended.items[i]);
    }
}

static void sleep_if_empty(Worlds *worlds, Game *game) {
    if (game->players.count == 0) {
        list_remove(&worlds->attended, game);
        game_sleep(game);
    }
}

bool worlds_apply(Worlds *worlds, const GameCommand *command) {
    const Player *player = worlds->common->slots[command->slot];
    if (command->kind == COMMAND_JOIN) {
        return !player && join(worlds, command);
    }
    if (command->kind == COMMAND_NEW_ROUND) {
        run_new_round(worlds->common);
        worlds->is_changing_round = true;
        spread_round(worlds);
        return true;
    }
    Game *game = player ? player->game : worlds->common;
    bool is_applied = game_apply(game, command);
    if (is_applied && command->kind == COMMAND_STAGE) {
        spread_staging(worlds, game);
    }
    if (player) {
        sleep_if_empty(worlds, game);
    }
    return is_applied;
}

void worlds_step(Worlds *worlds) {
    spread_round(worlds);
    game_step(worlds->common);
    for (size_t i = 0; i < worlds->attended.count; i++) {
        Game *game = worlds->attended.items[i];
        if (game != worlds->common) {
            game_step(game);
        }
    }
}

uint64_t worlds_hash(const Worlds *worlds) {
    uint64_t hash = game_hash(worlds->common);
    for (size_t i = 0; i < worlds->attended.count; i++) {
        const Game *game = worlds->attended.items[i];
        hash = game == worlds->common ? hash : hash_add(hash, game_hash(game));
    }
    return hash;
}
