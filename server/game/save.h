/* What outlasts the players: settings, the round, and what is left in the maze. Heroes are stored apart.
 * Hunters, disturbed ghosts and projectiles are not kept, and the first two come back by themselves. */
#pragma once

#include "server/game/core/vault.h"
#include "server/game/game.h"

/* A plain copy, which another thread can write out. It owns all that it points to. */
typedef struct SavedWorld {
    GameSettings settings;
    MazeDesc maze; /* Of this round. */
    uint32_t round;
    Tick tick;
    Random random;
    uint32_t starts, open_parties;
    bool is_staged, is_peaceful;
    Expedition expedition; /* Its plans are made again when it wakes. */
    List vaults;  /* Of Vault. Ids, places and layouts are made again on loading, but for the number of rooms.
                   */
    List items;   /* Of Item: those that belong to no room. */
    List parties; /* Of Party, with nobody present. */

    uint32_t number; /* Of a party's world, or 0. */
    uint32_t common_round;
    bool is_dropped; /* It holds only its number, and what is stored under that is to be deleted. */
} SavedWorld;

SavedWorld *game_save(const Game *game);

/* NULL if the world is one that no game could have saved. */
Game *game_load(const SavedWorld *world, uint32_t expected_players, Problem *problem);

/* The same for a party's world, which needs game_wake before anything else. See game_create_beside. */
Game *game_load_beside(Game *common, const SavedWorld *world);

SavedWorld *saved_world_copy(const SavedWorld *world);
void saved_world_destroy(SavedWorld *world);
