/* The rules. A game changes only through game_apply and game_step, so the same calls give the same game. */
#pragma once

#include "common/base/id_map.h"
#include "common/base/list.h"
#include "common/protocol/entity.h"
#include "common/protocol/event.h"
#include "common/world/flood.h"
#include "server/game/grid.h"
#include "server/game/hero.h"
#include "server/vault/filling.h"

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

typedef struct GameDesc {
    GameSettings settings;
    const char *rules_name;    /* For messages. */
    uint32_t earlier_rounds;   /* Played under other settings. */
    Tick tick;                 /* Where the clock starts. */
    uint32_t expected_players; /* Sizes a cache, and changes no result. */
} GameDesc;

struct Game {
    GameSettings settings;
    char *rules_text;
    VaultRules *rules;
    uint32_t cached_sectors;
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
    char name[NAME_SIZE];
    char party[NAME_SIZE]; /* Empty for the hero's own, or any open one. */
    bool has_hero;
    Hero hero;
} Arrival;

typedef struct GameCommand {
    CommandKind kind;
    uint16_t slot; /* The caller chooses a free one to join. */
    Input input;   /* For the coming tick. */
    const Arrival *arrival;
} GameCommand;

/* NULL if the rules are wrong. */
Game *game_create(const GameDesc *desc, Problem *problem);
void game_destroy(Game *game);

/* Vaults that are filled already stay as they are. Call it only before a recording starts. Returns false, and
 * does nothing, if the rules are wrong. */
bool game_set_rules(Game *game, const char *text, const char *name, Problem *problem);

/* Returns false, and does nothing, if a join's slot is taken or another command's is empty. */
bool game_apply(Game *game, const GameCommand *command);

void game_step(Game *game);

/* The rest is for the rules' own use. */

static inline Tick game_tick(const Game *game) {
    return game->terrain.tick;
}

/* True once in each `period` ticks, at a different time for each `who`, which spreads slow work evenly. */
static inline bool game_is_turn(const Game *game, uint32_t who, uint32_t period) {
    return (uint64_t)(game_tick(game) + who) % period == 0;
}

EntityId game_new_id(Game *game);
void game_announce(const Game *game, const Player *player, EventKind kind, int64_t amount);

/* Clears away everything but the players, and makes `maze` the world. */
void game_set_maze(Game *game, MazeDesc maze);

/* For an IdMap. */
static inline uint64_t cell_key(Cell cell) {
    return hash_add((uint64_t)cell.x << 32 | cell.y, cell.depth);
}
