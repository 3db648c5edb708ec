/* Walking monsters: waking, striking, dying and being forgotten. */
#pragma once

#include "server/migrations/game_v1/player.h"

/* Cells a tick. A player can always just outrun one. */
#define HUNTER_SPEED_LIMIT (BODY_SPEED * 15 / 16)

/* With no player this near, a hunter is taken out of the world. */
#define HUNTER_KEEP_RANGE (24 * FIXED_ONE)

#define WIND_UP_TICKS TICKS_FROM_MS(700)
#define STRIKE_TICKS TICKS_FROM_MS(350)
#define CORPSE_TICKS TICKS_FROM_MS(4000)

#define TRAIL_TICKS 32
#define PATH_STEPS 8

_Static_assert(TRAIL_TICKS > REWIND_MAX_TICKS, "the trail must reach as far back as a shot");

typedef struct HunterDesc {
    Breed breed;
    Cell cell;
    int16_t health, damage;
    Fixed speed;
    Vault *vault; /* A guard's, with its room. */
    int room;
} HunterDesc;

/* The low bits of a position, in Fixed steps. */
typedef struct Footprint {
    uint32_t x, y;
} Footprint;

typedef struct Hunter {
    HunterDesc desc;
    EntityId id;
    Position position;
    Angle heading;
    Pose pose;
    Tick pose_tick;
    int16_t health;

    EntityId prey;  /* Once dead, its killer. */
    Cell prey_cell; /* Where the prey was when the path was found. */
    Tick last_seen;

    /* It walks from the middle of one cell to the middle of the next, and holds both against other hunters.
     */
    Cell cell, next;
    uint8_t path[PATH_STEPS]; /* Sides, the next one last. */
    uint8_t path_length;
    uint8_t margin; /* Of its search window. */
    Tick next_search;

    Footprint trail[TRAIL_TICKS];
} Hunter;

/* Asleep. NULL if another hunter holds the cell. */
Hunter *v1_hunter_spawn(Game *game, const HunterDesc *desc);

void v1_hunter_wake(Game *game, Hunter *hunter, const Player *prey);
void v1_hunter_hit(Game *game, Hunter *hunter, Player *shooter, int damage);

/* A guard that nobody has disturbed is stone: shots do nothing to it. */
static inline bool hunter_is_statue(const Hunter *hunter) {
    return hunter->pose == POSE_ASLEEP && hunter->desc.vault;
}

/* For a tick before the current one, and at most REWIND_MAX_TICKS before. */
Position v1_hunter_position_at(const Hunter *hunter, Tick tick);

void v1_hunters_step(Game *game);

/* Removes a vault's guards. Call v1_hunters_step before anything looks for hunters again. */
void v1_hunters_dismiss(Game *game, const Vault *vault);
