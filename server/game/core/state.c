#include "server/game/core/state.h"

EntityId game_new_id(Game *game) {
    /* Ids come round again after 2^31. Only players can last that long. */
    GameShared *shared = game->shared;
    for (bool taken = true; taken;) {
        shared->last_id = shared->last_id % ENTITY_ID_MAX + 1;
        taken = id_map_get(&shared->player_by_id, shared->last_id) != NULL;
    }
    return shared->last_id;
}

void game_announce_to_all(Game *game, EventKind kind, int64_t amount, ThingKind thing) {
    for (size_t i = 0; i < game->players.count; i++) {
        game_announce(game, game->players.items[i], kind, amount, thing);
    }
}

void game_announce(Game *game, const Player *player, EventKind kind, int64_t amount, ThingKind thing) {
    GameEvents *list = &game->shared->events;
    if (list->count == list->capacity) {
        list->capacity = MAX(2 * list->capacity, 16);
        list->events = reallocate(list->events, list->capacity, sizeof(GameEvent));
    }
    GameEvent *event = &list->events[list->count++];
    *event = (GameEvent){kind,
                         game_tick(game),
                         amount,
                         thing,
                         player->id,
                         .maze_seed = game_seed(game),
                         .world_number = game->number};
    text_copy(event->name, sizeof event->name, player->name);
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        event->squad[i] = player_squad(player)[i] ? player_squad(player)[i]->id : 0;
    }
}

ThingKind game_choose_thing(const Game *game, RowTest *test, int depth) {
    return mode_choose_at_depth(game->settings.mode, test, depth,
                                hash_add(game->random.state, game->shared->last_id));
}

void game_clear_world(Game *game) {
    list_free(&game->hunters);
    list_free(&game->active_ghosts);
    list_free(&game->vaults);
    list_free(&game->items);
    game->near_items.count = 0;
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        player->planted_torch = NULL;
        player->vault = NULL;
        player->room = -1;
    }
    list_free(&game->projectiles);
    list_free(&game->effects);
    id_map_free(&game->hunter_by_cell);
    id_map_free(&game->ghost_by_key);
    id_map_free(&game->vault_by_sector);
    grid_free(&game->hunter_grid);
}

void game_set_maze(Game *game, MazeDesc maze) {
    game_clear_world(game);
    maze_destroy(game->terrain.maze);
    game->expedition = (Expedition){0};
    maze.stratum_depths = game->rules->stratum_depths;
    game->terrain.maze = maze_create(maze, game->cached_sectors);
    uint64_t densities = (uint64_t)maze.density_x << 32 | (uint64_t)maze.density_y;
    game->world = hash_add(hash_add(hash_add(maze.seed, densities), GENERATOR_VERSION), game->round);
    game->random = (Random){game->world};
    /* Two parties may come to the same maze in the same round. */
    game->world += game->number;
    game->starts = 0;
}
