/* The vaults that players have come to: what they hold, what is left of it, and their doors. */
#pragma once

#include "server/migrations/game_v1/player.h"

/* A vault that has been left alone this long is forgotten, and so is full again for the next to come. */
#define REFILL_TICKS TICKS_FROM_MS(10 * 60 * 1000)

#define SPRING_REFILL_TICKS TICKS_FROM_MS(90000)

typedef struct Room {
    EntityId id;   /* Of its item. */
    bool revealed; /* A door into it has begun to open. Until then clients are told nothing of it. */
    bool spent;    /* Its item is taken, or its trap is harmless. */
    bool noticed;  /* Its trap. */
    uint8_t guards_slain;
    uint8_t guards_posted; /* Alive and in the world. */
    Tick dry_until;        /* Its spring. */
} Room;

struct Vault {
    VaultLayout layout;
    VaultFilling filling;
    VaultDoors doors;
    bool sealed; /* No filling was found, so the gate stays shut. */
    EntityId hole_id;
    Tick last_visit;
    Room rooms[VAULT_MAX_ROOMS];
};

/* NULL if nobody has come to that sector's vault, or it has none. */
Vault *v1_vault_find(const Game *game, Cell sector);

/* Takes a vault into the game, with its doors shut and nothing in it. The sector must have one. */
Vault *v1_vault_add(Game *game, Cell sector);

/* Fills the vault of a sector. NULL if another was filled in this tick. */
Vault *v1_vault_awaken(Game *game, Cell sector);

/* Starts to open the doors of a player's room that they are near. */
void v1_vault_open_doors(Game *game, const Player *player);

/* Whether a place is in a vault that has been refilled since anyone walked there. */
bool v1_vault_has_closed_on(Game *game, Position position);

/* A DoorFinder, whose owner is the game. */
const VaultDoors *v1_vault_find_doors(const void *game, Cell sector);

void v1_vaults_step(Game *game);
