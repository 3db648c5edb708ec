#include "server/migrations/game_v1/game.h"

#include "server/migrations/game_v1/ghosts.h"
#include "server/migrations/game_v1/hunter.h"
#include "server/migrations/game_v1/party.h"
#include "server/migrations/game_v1/run.h"
#include "server/migrations/game_v1/vault.h"

#include <string.h>

/* The widest search: a hunter and its prey a view apart, and the widest margin. */
#define FLOOD_SIDE 64

/* Enough for 1,024 players. It changes no result. */
#define CACHED_SECTORS 2112

Game *v1_game_create(GameSettings settings, uint32_t round, Tick tick) {
    VaultRules *rules = v1_rules_read(settings.rules);
    if (!rules) {
        return NULL;
    }
    size_t rules_size = strlen(settings.rules) + 1;
    Game *game = allocate(1, sizeof *game);
    game->settings = settings;
    game->rules_text = memcpy(allocate(rules_size, 1), settings.rules, rules_size);
    game->settings.rules = game->rules_text;
    game->rules = rules;
    game->round = round;
    game->terrain = (Terrain){.find_doors = v1_vault_find_doors, .door_owner = game, .tick = MAX(tick, 1)};
    game->flood = v1_flood_create(FLOOD_SIDE);
    return game;
}

static void clear_world(Game *game) {
    list_free(&game->hunters);
    list_free(&game->haunts);
    list_free(&game->vaults);
    id_map_free(&game->hunter_by_cell);
    id_map_free(&game->haunt_by_ghost);
    id_map_free(&game->vault_by_sector);
    v1_grid_free(&game->hunter_grid);
    maze_destroy(game->terrain.maze);
}

void v1_game_set_maze(Game *game, MazeDesc maze) {
    clear_world(game);
    game->terrain.maze = maze_create(maze, CACHED_SECTORS);
    uint64_t densities = (uint64_t)maze.density_x << 32 | (uint64_t)maze.density_y;
    game->world = hash_add(hash_add(hash_add(maze.seed, densities), V1_GENERATOR_VERSION), game->round);
    game->random = (Random){game->world};
    game->starts = 0;
}

void v1_game_destroy(Game *game) {
    if (!game) {
        return;
    }
    for (size_t i = 0; i < game->players.count; i++) {
        v1_party_leave(game, game->players.items[i]);
    }
    clear_world(game);
    list_free(&game->players);
    list_free(&game->parties);
    id_map_free(&game->player_by_id);
    id_map_free(&game->party_by_name);
    v1_grid_free(&game->player_grid);
    v1_flood_destroy(game->flood);
    free(game->rules);
    free(game->rules_text);
    free(game);
}

bool v1_game_apply(Game *game, const GameCommand *command) {
    if (command->kind == COMMAND_NEW_ROUND) {
        v1_run_new_round(game);
        return true;
    }
    Player *player = game->slots[command->slot];
    if ((player == NULL) != (command->kind == COMMAND_JOIN)) {
        return false;
    }
    switch (command->kind) {
    case COMMAND_INPUT:
        player->input = command->input;
        break;
    case COMMAND_JOIN:
        v1_run_join(game, command->slot, command->arrival);
        break;
    case COMMAND_LEAVE:
        v1_run_leave(game, player);
        break;
    case COMMAND_RESTART:
        v1_run_restart(game, player);
        break;
    case COMMAND_MARK:
        v1_player_mark(game, player);
        break;
    case COMMAND_NEW_ROUND:
    case COMMAND_KIND_COUNT:
        break;
    }
    return true;
}

void v1_game_step(Game *game) {
    game->terrain.tick++;
    v1_grid_reset(&game->player_grid, game->players.count, GRID_SIDE);
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        v1_grid_add(&game->player_grid, player_position(player));
    }
    for (size_t i = 0; i < game->players.count; i++) {
        v1_player_step(game, game->players.items[i]);
    }
    v1_vaults_step(game);
    v1_hunters_step(game);
    v1_ghosts_step(game);
}

EntityId v1_game_new_id(Game *game) {
    /* Ids come round again after 2^31. Only players can last that long. */
    for (bool taken = true; taken;) {
        game->last_id = game->last_id % ENTITY_ID_MAX + 1;
        taken = id_map_get(&game->player_by_id, game->last_id) != NULL;
    }
    return game->last_id;
}

void v1_game_announce(const Game *game, const Player *player, EventKind kind, int64_t amount) {
    if (game->observer) {
        game->observer(game->observer_owner, player, kind, amount);
    }
}
