/* The rules. A game changes only through v1_game_apply and v1_game_step, so the same calls give the same
 * game. */
#pragma once

#include "server/migrations/game_v1/filling.h"
#include "server/migrations/game_v1/flood.h"
#include "server/migrations/game_v1/ghost_life.h"
#include "server/migrations/game_v1/grid.h"
#include "server/migrations/game_v1/hero.h"
#include "server/migrations/game_v1/kinds.h"

#define PLAYER_SLOTS 4096

typedef struct Game Game;
typedef struct Party Party;
typedef struct Player Player;
typedef struct Vault Vault;

/* Called as things happen. It may read the game but not change it. */
typedef void GameObserver(void *owner, const Player *player, EventKind kind, int64_t amount);

/* What a host chooses. */
typedef struct GameSettings {
    MazeDesc maze; /* Of the first round. */
    uint16_t party_size;
    const char *rules; /* The text of a vault rules file. */
} GameSettings;

struct Game {
    GameSettings settings;
    char *rules_text;
    VaultRules *rules;
    GameObserver *observer;
    void *observer_owner;

    uint32_t round;
    uint64_t world;  /* Names this round's maze. */
    Terrain terrain; /* Holds the current tick. */
    Random random;
    EntityId last_id;
    uint32_t starts;       /* Far-apart starting places handed out this round. */
    uint32_t open_parties; /* Ever formed. */

    Player *slots[PLAYER_SLOTS];
    List players, parties, hunters, haunts, vaults;
    IdMap player_by_id, party_by_name, hunter_by_cell, haunt_by_ghost, vault_by_sector;
    Grid player_grid; /* Indexes `players`, during a step only. */
    Grid hunter_grid; /* Indexes `hunters`. */

    Flood *flood;
    int32_t search_budget; /* Cells that hunters may still search this tick. */
    size_t first_hunter;   /* Whose turn it is to search first. */
    Tick last_fill;        /* When a vault was last solved. */
};

typedef enum CommandKind {
    COMMAND_INPUT,
    COMMAND_JOIN,
    COMMAND_LEAVE,
    COMMAND_RESTART,
    COMMAND_MARK,
    COMMAND_NEW_ROUND,
    COMMAND_KIND_COUNT,
} CommandKind;

typedef struct Arrival {
    char name[V1_NAME_SIZE];
    char party[V1_NAME_SIZE]; /* Empty for the hero's own, or any open one. */
    bool has_hero;
    Hero hero;
} Arrival;

typedef struct GameCommand {
    CommandKind kind;
    uint16_t slot; /* The caller chooses a free one to join. */
    Input input;   /* For the coming tick. */
    const Arrival *arrival;
} GameCommand;

/* NULL if the rules are wrong. Call v1_game_set_maze next. */
Game *v1_game_create(GameSettings settings, uint32_t round, Tick tick);
void v1_game_destroy(Game *game);

/* Returns false, and does nothing, if a join's slot is taken or another command's is empty. */
bool v1_game_apply(Game *game, const GameCommand *command);

void v1_game_step(Game *game);

/* The rest is for the rules' own use. */

static inline Tick game_tick(const Game *game) {
    return game->terrain.tick;
}

/* True once in each `period` ticks, at a different time for each `who`, which spreads slow work evenly. */
static inline bool game_is_turn(const Game *game, uint32_t who, uint32_t period) {
    return (uint64_t)(game_tick(game) + who) % period == 0;
}

EntityId v1_game_new_id(Game *game);
void v1_game_announce(const Game *game, const Player *player, EventKind kind, int64_t amount);

/* Clears away everything but the players, and makes `maze` the world. */
void v1_game_set_maze(Game *game, MazeDesc maze);

/* For an IdMap. */
static inline uint64_t cell_key(Cell cell) {
    return hash_add((uint64_t)cell.x << 32 | cell.y, cell.depth);
}
