/* The rules. A game changes only through game_apply and game_step, so the same calls give the same game.
 *
 * This folder holds what happens in each tick. It calls on behaviours/, which the rows of content name, and
 * both work with the state and the actions in core/. */
#pragma once

#include "server/game/core/state.h"

typedef struct GameDesc {
    GameSettings settings;
    const char *vault_rules_name; /* For messages. */
    uint32_t earlier_rounds;      /* Played under other settings. */
    Tick tick;                    /* Where the clock starts. */
    uint32_t expected_players;    /* Sizes a cache, and changes no result. */
} GameDesc;

typedef enum CommandKind {
    COMMAND_INPUT,
    COMMAND_JOIN, /* Its order, if any, names the colour wished for. */
    COMMAND_LEAVE,
    COMMAND_RESTART,
    COMMAND_MARK, /* Its order, if any, is a MarkOrder's text. */
    COMMAND_NEW_ROUND,
    COMMAND_STAGE,
    COMMAND_SETTLE, /* Comes before a leave by choice. See run_settle. */
    COMMAND_DROP,   /* A leave by a link that failed. */
    COMMAND_FOLLOW, /* See arrival_follow. */
    COMMAND_LEAD,   /* Its order is a LeaderOrder's text. */
    COMMAND_CHOOSE, /* Its order is the name of a thing on offer. */
    COMMAND_GIVE_UP,
    COMMAND_KIND_COUNT,
} CommandKind;

typedef struct GameCommand {
    CommandKind kind;
    uint16_t slot; /* The caller chooses a free one to join. */
    Input input;   /* For the coming tick. */
    const Arrival *arrival;
    const char *order; /* To stage: see staging.h. The slot may be empty if the order needs no hero. */
    uint32_t world;    /* For a join where each party has a world: its number, or 0 for a new one. */
} GameCommand;

/* NULL if the vault rules are wrong. */
Game *game_create(const GameDesc *desc, Problem *problem);
void game_destroy(Game *game);

/* A party's world. It has the settings and the tick of `common`, which must outlast it. */
Game *game_create_beside(Game *common, uint32_t number, uint32_t round, MazeDesc maze);

/* Gives back what memory a party's world can do without while nobody is in it. */
void game_sleep(Game *game);

/* Brings a game that has not been stepped up to `now`, and puts off all that was due by as much. */
void game_wake(Game *game, Tick now);

/* `text` is NULL for the built-in rules. Vaults that are filled already stay as they are. Call it only before
 * a recording starts. Returns false, and does nothing, if the rules are wrong. */
bool game_set_vault_rules(Game *game, const char *text, const char *name, Problem *problem);

/* Returns false, and does nothing, if a join's slot is taken, another command's is empty, or an order is
 * refused. */
bool game_apply(Game *game, const GameCommand *command);

void game_step(Game *game);

/* What has happened since the last call, in order. It lasts until the game next changes. */
GameEvents game_take_events(Game *game);

/* Covers the heroes and all that is in the world. It is the same on every compiler and CPU. */
uint64_t game_hash(const Game *game);
