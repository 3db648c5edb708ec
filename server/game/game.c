#include "server/game/game.h"

#include "server/game/ghosts.h"
#include "server/game/hunter.h"
#include "server/game/party.h"
#include "server/game/run.h"
#include "server/game/vault.h"

#include <string.h>

/* The widest search: a hunter and its prey a view apart, and the widest margin. */
#define FLOOD_SIDE 64

bool game_set_rules(Game *game, const char *text, const char *name, Problem *problem) {
    size_t size = strlen(text);
    VaultRules *rules = vault_rules_create(text, size, name, problem);
    if (!rules) {
        return false;
    }
    vault_rules_destroy(game->rules);
    free(game->rules_text);
    game->rules = rules;
    game->settings.rules = game->rules_text = memcpy(allocate(size + 1, 1), text, size);
    return true;
}

Game *game_create(const GameDesc *desc, Problem *problem) {
    Game *game = allocate(1, sizeof *game);
    game->settings = desc->settings;
    if (!game_set_rules(game, desc->settings.rules, desc->rules_name, problem)) {
        free(game);
        return NULL;
    }
    game->cached_sectors = 64 + 2 * desc->expected_players;
    game->round = desc->earlier_rounds % UINT32_MAX + 1;
    game->terrain = (Terrain){.find_doors = vault_find_doors, .door_owner = game, .tick = MAX(desc->tick, 1)};
    game->flood = flood_create(FLOOD_SIDE);
    game_set_maze(game, desc->settings.maze);
    return game;
}

static void clear_world(Game *game) {
    list_free(&game->hunters);
    list_free(&game->haunts);
    list_free(&game->vaults);
    id_map_free(&game->hunter_by_cell);
    id_map_free(&game->haunt_by_ghost);
    id_map_free(&game->vault_by_sector);
    grid_free(&game->hunter_grid);
    maze_destroy(game->terrain.maze);
}

void game_set_maze(Game *game, MazeDesc maze) {
    clear_world(game);
    game->terrain.maze = maze_create(maze, game->cached_sectors);
    uint64_t densities = (uint64_t)maze.density_x << 32 | (uint64_t)maze.density_y;
    game->world = hash_add(hash_add(hash_add(maze.seed, densities), GENERATOR_VERSION), game->round);
    game->random = (Random){game->world};
    game->starts = 0;
}

void game_destroy(Game *game) {
    if (!game) {
        return;
    }
    for (size_t i = 0; i < game->players.count; i++) {
        party_leave(game, game->players.items[i]);
    }
    clear_world(game);
    list_free(&game->players);
    list_free(&game->parties);
    id_map_free(&game->player_by_id);
    id_map_free(&game->party_by_name);
    grid_free(&game->player_grid);
    flood_destroy(game->flood);
    vault_rules_destroy(game->rules);
    free(game->rules_text);
    free(game);
}

bool game_apply(Game *game, const GameCommand *command) {
    if (command->kind == COMMAND_NEW_ROUND) {
        run_new_round(game);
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
        run_join(game, command->slot, command->arrival);
        break;
    case COMMAND_LEAVE:
        run_leave(game, player);
        break;
    case COMMAND_RESTART:
        run_restart(game, player);
        break;
    case COMMAND_MARK:
        player_mark(game, player);
        break;
    case COMMAND_NEW_ROUND:
    case COMMAND_KIND_COUNT:
        break;
    }
    return true;
}

void game_step(Game *game) {
    game->terrain.tick++;
    grid_reset(&game->player_grid, game->players.count, GRID_SIDE);
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        grid_add(&game->player_grid, player_position(player));
    }
    for (size_t i = 0; i < game->players.count; i++) {
        player_step(game, game->players.items[i]);
    }
    vaults_step(game);
    hunters_step(game);
    ghosts_step(game);
}

EntityId game_new_id(Game *game) {
    /* Ids come round again after 2^31. Only players can last that long. */
    for (bool taken = true; taken;) {
        game->last_id = game->last_id % ENTITY_ID_MAX + 1;
        taken = id_map_get(&game->player_by_id, game->last_id) != NULL;
    }
    return game->last_id;
}

void game_announce(const Game *game, const Player *player, EventKind kind, int64_t amount) {
    if (game->observer) {
        game->observer(game->observer_owner, player, kind, amount);
    }
}
