/* Enemies that walk: appearing, waking, being hit and being removed. */
#pragma once

#include "server/game/core/state.h"
#include "server/game/core/vault.h"

#define TRAIL_TICKS 32
#define PATH_STEPS 8

_Static_assert(TRAIL_TICKS > REWIND_MAX_TICKS, "the trail must reach as far back as a shot");

/* The low bits of a position, in Fixed steps. */
typedef struct Footprint {
    uint32_t x, y;
} Footprint;

typedef struct Hunter {
    EntityId id;
    Look look;
    Position position;
    Angle heading;
    Tick pose_tick;
    int16_t health, full_health, damage;
    Fixed speed;
    bool is_staged;
    Afflictions afflictions;

    Vault *vault; /* That posted it, and counts it among a room's guards. */
    int room;     /* Where it appeared, or -1 in the corridors. */

    EntityId prey;  /* Once dead, its killer. */
    Cell prey_cell; /* Where the prey was when the path was found. */
    Tick last_seen;

    /* It walks from the middle of one cell to the middle of the next, and holds both against other hunters.
     */
    Cell cell, next;
    uint8_t path[PATH_STEPS]; /* Sides, the next one last. */
    uint8_t path_length;
    uint8_t widenings; /* Of its search window. */
    Tick next_search;

    Tick next_attack; /* See the reload_ticks of its row. */
    bool is_leaping;  /* And has caught nobody yet. */

    Fixed slide; /* How far a blow has yet to carry it. */
    Angle slide_heading;

    Footprint trail[TRAIL_TICKS];
} Hunter;

static inline const EnemyRow *hunter_row(const Hunter *hunter) {
    return &thing_row(hunter->look.kind)->enemy;
}

static inline bool hunter_can_leap(const Game *game, const Hunter *hunter) {
    return game->rules->hunters_have_tactics && hunter_row(hunter)->leap_range > 0 && hunter->speed > 0;
}

/* Asleep, and as strong as its row says for that menace. NULL if another hunter holds the cell. */
Hunter *hunter_spawn(Game *game, ThingKind kind, Cell cell, int menace);

/* Frees the one at that place in the game's list. Nothing may look for hunters again before hunters_index. */
void hunter_remove(Game *game, size_t index);

/* The same for all of a vault's guards. */
void hunters_dismiss(Game *game, const Vault *vault);

/* Brings the game's hunter_grid up to date. */
void hunters_index(Game *game);

void hunter_set_pose(const Game *game, Hunter *hunter, Pose pose);
void hunter_wake(const Game *game, Hunter *hunter, const Player *prey);

/* The rules go through harm_deal. `shooter` may be NULL. */
void hunter_hit(Game *game, Hunter *hunter, Player *shooter, int damage);

/* A guard keeps to its room. */
bool hunter_may_enter(const Game *game, const Hunter *hunter, Cell cell);

/* Asleep in a way that a neighbour or a passing player can end. */
bool hunter_is_dozing(const Hunter *hunter);

/* With no wall between them. */
bool hunter_is_within(const Game *game, const Hunter *hunter, const Player *player, Fixed range);

/* Notes where it is in this tick. */
void hunter_leave_trail(const Game *game, Hunter *hunter);

/* For a tick that is on its trail: at most REWIND_MAX_TICKS ago. */
Position hunter_position_at(const Hunter *hunter, Tick tick);
