/* What a game holds. The rules change it, and the rest of the server only reads it. */
#pragma once

#include "common/base/id_map.h"
#include "common/base/list.h"
#include "common/content/board.h"
#include "common/protocol/entity.h"
#include "common/protocol/event.h"
#include "common/world/depth_plan.h"
#include "common/world/hall.h"
#include "common/world/path_search.h"
#include "server/game/core/fight_state.h"
#include "server/game/core/grid.h"
#include "server/game/core/hero.h"
#include "server/game/core/perk_state.h"
#include "server/vault/filling.h"

#define PLAYER_SLOTS 4096

/* How often a player's surroundings are looked over for what is not urgent. */
#define SCAN_TICKS TICKS_FROM_MS(250)

#define NEAR_GHOSTS_MAX 8

typedef struct Game Game;
typedef struct Party Party;
typedef struct Seat Seat;
typedef struct Vault Vault;
typedef struct Item Item;

typedef struct Marker {
    EntityId id;
    Position position;
    Tick until;
    ThingKind target; /* THING_MARKER for a place. */
    EntityId quarry;  /* A hunter that it follows, or 0. */
} Marker;

/* A hero while its player is in the world. */
typedef struct Player {
    Hero hero;
    Game *game;
    EntityId id;
    uint16_t slot;
    uint16_t party_index;
    uint8_t colour; /* No squad mate has the same. */
    Party *party;
    Seat *seat;
    char name[NAME_SIZE];

    Input input;   /* Used again, without its buttons, until another comes. */
    Vitals vitals; /* Its health and flask are the hero's, and are filled in only when it is sent. */
    Goal goal;
    Cell goal_sector; /* Of the vault that the compass leads to. */
    Marker marker;
    Tick shot_view_tick;
    uint8_t shots;

    Ghost near_ghosts[NEAR_GHOSTS_MAX]; /* Those that could touch before the next scan. */
    uint8_t near_ghost_count;
    Tick next_ghost_hurt, next_threat_hurt;
    Tick drained_at;   /* When a ghost last drank from the torch. */
    Tick dimmed_until; /* The torch, by whatever swarms about it. */
    uint8_t dimming;   /* In percent. It follows that by degrees. */
    bool sees_veiled;  /* A ghost that needs a second light, as of the last scan. */
    Tick next_roamer;
    Position items_found_from; /* Where the player was when the game's near items were last listed. */

    ThingKind carried; /* In both hands. It is put down when the player leaves. */
    Item *planted_torch;
    HandAction action;
    int action_ticks;  /* For which the use key has been held on it. */
    bool must_release; /* The use key does nothing more until it has been let go. */
    bool is_ready, is_sheltered;
    Tick tended_at; /* While fallen: when a mate last worked at a revival. */
    PerkState perks;
    Tick gives_up_until;
    Tick last_input;
    Tick last_active; /* When an input last differed from the one before. */

    Vault *vault; /* Of the sector that the player is in, once it has been filled. */
    int room;     /* In that vault, or -1. */
} Player;

/* What a party remembers of somebody, in the world or not. */
struct Seat {
    uint64_t owner; /* See Arrival. */
    char name[NAME_SIZE];
    Player *player; /* NULL while they are away. */
    bool is_admitted, is_removed;
    Tick next_follow; /* By the party's clock. */

    /* The rest describes their latest leaving. */
    bool has_hero;
    Hero hero;
    EntityId last_id;
    Tick awaited_until;
    Tick left_at;        /* By the party's clock. */
    bool is_left_behind; /* The party has gone on from where the hero is. */
    ThingKind carried;   /* Only in a save, and put down when that is loaded. */
};

/* Where there are camps it lasts as long as its world. Otherwise it ends a while after its last member goes.
 */
struct Party {
    char name[NAME_SIZE]; /* An open party's is a # and a number. */
    Player **members;     /* With gaps, so that squads hold when somebody leaves. */
    size_t capacity;      /* A whole number of squads. */
    size_t member_count;
    EntityId skylight_id; /* 0 until the party has descended in this round. */
    Position skylight;

    List seats;      /* Of Seat, from the earliest to join. */
    Tick clock;      /* Counts the ticks in which it has played, and was not waiting. */
    Tick kept_until; /* Nobody is awaited beyond this. */
    bool is_locked;
    bool has_set_out; /* From a camp, ever. */
    bool is_unlocked; /* By its leader, since it set out. */
};

/* Something that happened to a player. It outlasts them, and so holds all that its readers need. */
typedef struct GameEvent {
    EventKind kind;
    Tick tick;
    int64_t amount;
    ThingKind thing;
    EntityId player;
    char name[NAME_SIZE];
    EntityId squad[SQUAD_SIZE]; /* The player's, with 0 in the gaps. */
    uint64_t maze_seed;
    uint32_t world_number;
} GameEvent;

typedef struct GameEvents {
    GameEvent *events;
    size_t count, capacity;
} GameEvents;

/* How far the game's one party has got, where there are camps. Its clocks stand still while nobody is there.
 */
typedef struct Expedition {
    JourneyPhase phase;
    Depth depth;    /* That the party is in, or is camped before. */
    DepthPlan plan; /* Of that depth. */
    DepthPlan next; /* Of the one below, once somebody has gone down to its camp. */
    int countdown_ticks;
    int elapsed_ticks; /* Since the landing. */
    int gloam_at;      /* In those ticks. */
    int sight_ticks;   /* For which the party still has second sight. */
    uint32_t fires_lit;
    bool is_gate_open;
    Position keeper;   /* Where the one who holds the seal is. Its depth is 0 if there is none. */
    EntityId gloam_id; /* 0 until it has come. */
    Position gloam;
    Angle gloam_heading;
    uint16_t ready, awaited; /* See Journey. */
    Fight fight;
} Expedition;

/* What a host chooses. */
typedef struct GameSettings {
    Mode mode;
    MazeDesc maze; /* Of the first round. */
    uint16_t party_size;
    char *vault_rules; /* The text of a host's own rules file, or NULL for the built-in rules. */
    Tier tier;         /* A party's world keeps the one at which its run began. */
    Day day;           /* If not 0, every run is in the first maze, which is that day's. */
} GameSettings;

/* What the games of one server have between them, so that none has to be sized for all of it. */
typedef struct GameShared {
    Player *slots[PLAYER_SLOTS];
    List players;
    IdMap player_by_id;
    EntityId last_id;
    GameEvents events;
    const GameSettings *host_settings; /* The common game's. */
} GameShared;

struct Game {
    uint32_t number; /* Of a party's world, which borrows `shared` and `path_search`. Otherwise 0. */
    bool is_changed; /* Since it was last saved. */
    GameShared *shared;
    GameSettings settings;
    const Rules *rules;
    VaultRules *vault_rules;
    uint32_t cached_sectors;
    bool is_staged, is_peaceful, has_staged_hazard; /* See staging.h. */
    uint64_t staged_ghost;                          /* The key of one that takes no part in the peace. */

    Expedition expedition;

    uint32_t round;
    uint32_t common_round; /* Of a party's world: the server's round when it last took a maze from there. */
    uint64_t world;        /* Names this round's maze. */
    Terrain terrain;       /* Holds the current tick. */
    Random random;
    uint32_t starts;       /* Far-apart starting places, or parties' worlds, handed out this round. */
    uint32_t open_parties; /* Ever formed. */

    Player **slots; /* The shared ones, so a slot may hold another game's player. */
    List players, parties, hunters, active_ghosts, vaults, projectiles, effects;
    List items;      /* Those that belong to no room. */
    List near_items; /* Of those, at least the ones within anybody's reach. See touching_find_near_items. */
    IdMap player_by_id, party_by_name, hunter_by_cell, ghost_by_key, vault_by_sector;
    Grid player_grid; /* Indexes `players`, during a step only. */
    Grid hunter_grid; /* Indexes `hunters`. */

    PathSearch *path_search;
    int32_t search_budget; /* Cells that hunters may still search this tick. */
    size_t first_hunter;   /* Whose turn it is to search first. */
    Tick shoves_end;       /* From then on, every ghost is on its path. */
    Tick last_fill;        /* When a vault was last solved. */
};

static inline Tick game_tick(const Game *game) {
    return game->terrain.tick;
}

/* Of this round's maze. */
static inline uint64_t game_seed(const Game *game) {
    return maze_desc(game->terrain.maze).seed;
}

static inline bool game_tier_has(const Game *game, TierRule rule) {
    return tier_has(game->settings.tier, rule);
}

static inline Board game_board(const Game *game) {
    return (Board){game->settings.mode, game->settings.tier, game->settings.day};
}

/* True once in each `period` ticks, at a different time for each `who`, which spreads slow work evenly. */
static inline bool game_is_turn(const Game *game, uint32_t who, uint32_t period) {
    return (uint64_t)(game_tick(game) + who) % period == 0;
}

static inline Position player_position(const Player *player) {
    return player->hero.body.position;
}

static inline bool player_is_alive(const Player *player) {
    return player->hero.life == LIFE_ALIVE;
}

/* Alive, or could yet be revived. */
static inline bool player_has_run(const Player *player) {
    return player_is_alive(player) || player->hero.life == LIFE_FALLEN;
}

/* Moves by its player's inputs. */
static inline bool player_is_moving(const Player *player) {
    return player_is_alive(player) || player->hero.life == LIFE_WISP;
}

/* SQUAD_SIZE places, of which `player` has one. Others may be NULL. */
static inline Player *const *player_squad(const Player *player) {
    return player->party->members + player->party_index / SQUAD_SIZE * SQUAD_SIZE;
}

/* For an IdMap. */
static inline uint64_t cell_key(Cell cell) {
    return hash_add((uint64_t)cell.x << 32 | cell.y, cell.depth);
}

EntityId game_new_id(Game *game);
void game_announce(Game *game, const Player *player, EventKind kind, int64_t amount, ThingKind thing);
void game_announce_to_all(Game *game, EventKind kind, int64_t amount, ThingKind thing);

/* Picks a row for the game's mode and a depth. It takes nothing from the game's random numbers, so a row that
 * is added for one place changes nothing in another. */
ThingKind game_choose_thing(const Game *game, RowTest *test, int depth);

/* Clears away everything but the players and the maze. */
void game_clear_world(Game *game);

/* The same, and then makes `maze` the world. */
void game_set_maze(Game *game, MazeDesc maze);
