/* What a vault's doors tell of how far it has been explored. */
#pragma once

#include "common/world/terrain.h"

typedef struct VaultSearch {
    uint64_t revealed;  /* Rooms that a door has been opened into. */
    uint64_t reachable; /* Rooms that no lock bars. */
    bool has_frontier;
    Cell frontier; /* Just before the nearest door that would reveal another room. */
} VaultSearch;

/* As seen from `room`. `doors` is NULL if all are shut. */
VaultSearch vault_search_survey(const VaultLayout *layout, const VaultDoors *doors, int room);
