/* The vaults that players have come to: what they hold, what is left of it, and their doors. */
#pragma once

#include "server/game/core/item.h"

typedef struct Room {
    Item item;
    bool revealed;       /* A door into it has begun to open. Until then clients are told nothing of it. */
    uint16_t guard_cost; /* The health that its guards are to take from an ordinary player. */
    uint8_t guards, guards_slain;
    ThingKind guard_kinds[GUARDS_PER_ROOM_MAX]; /* THING_NONE for one that its cost chooses. */
    Rune rune;
    uint8_t guards_posted; /* Alive and in the world. */
} Room;

struct Vault {
    VaultLayout layout;
    VaultDoors doors;
    bool sealed;             /* No filling was found, so the gate stays shut. */
    uint64_t plated;         /* Doors that stay barred until both plates of the room before them are held. */
    uint64_t plates_held[2]; /* By room, as of the last tick. */
    EntityId first_sign_id;  /* Of its runes and plates, which have one each. */
    EntityId hole_id;
    Tick last_visit;
    Room rooms[VAULT_MAX_ROOMS];
};

/* NULL if nobody has come to that sector's vault, or it has none. */
Vault *vault_find(const Game *game, Cell sector);

/* Takes a vault into the game, with its doors shut and nothing in it. The sector must have one. */
Vault *vault_add(Game *game, Cell sector);

void vault_stock(Vault *vault, int index, RoomContent content);

/* Fills one that has been added. `party` is NULL for the hero that the vault rules suppose. */
void vault_fill_for(Game *game, Vault *vault, const VaultParty *party);

/* Within which a room's item is touched. In the dark, a trap's wires leave only a way round by the walls. */
Fixed vault_item_radius(const Game *game, const Vault *vault, int room);

/* Where one of a room's two plates is. */
Position vault_plate(const Vault *vault, int room, int plate);

/* Whether a room has plates that are still to be held. */
bool vault_has_plates(const Vault *vault, int room);

/* Adds and fills the vault of a sector. NULL if another was filled in this tick. */
Vault *vault_awaken(Game *game, Cell sector);

/* Returns whether the door was shut and unlocked, and has begun to open for a player who is near it. */
bool vault_open_door(const Game *game, const Player *player, int door);

/* Whether a place is in a vault that has been refilled since anyone walked there. */
bool vault_has_closed_on(Game *game, Position position);

/* A DoorFinder, whose owner is the game. */
const VaultDoors *vault_find_doors(const void *game, Cell sector);
