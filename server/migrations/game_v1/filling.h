/* What the rooms of one vault hold, under a host's rules. No clock, socket or file is involved. */
#pragma once

#include "server/migrations/game_v1/shared.h"

#include <stddef.h>

#define ROOM_MAX_MONSTERS 4

typedef enum RoomKind {
    ROOM_EMPTY,
    ROOM_GUARDS,
    ROOM_TRAP,
    ROOM_POTION,
    ROOM_SPRING,
    ROOM_KEY,
    ROOM_CHEST,
    ROOM_KIND_COUNT,
} RoomKind;

typedef struct RoomContent {
    RoomKind kind;
    int16_t health;   /* What the room is expected to cost, if negative, or what it heals. */
    uint8_t monsters; /* For guards, from 1 to ROOM_MAX_MONSTERS. */
    uint16_t value;   /* A chest's treasure. */
    uint8_t content;  /* Its place among the rules file's contents. */
} RoomContent;

typedef struct VaultFilling {
    RoomContent rooms[VAULT_MAX_ROOMS];
    uint64_t locked; /* By passage. */
} VaultFilling;

typedef struct VaultRules VaultRules;

#define VAULT_RULES_LIMIT ((size_t)64 * 1024)

/* For the caller to free. NULL if the text is not a rules file. */
VaultRules *v1_rules_read(const char *text);

/* Takes a bounded number of steps, and gives the same for the same arguments. `refills` counts how often this
 * vault was filled before. Returns false if no filling was found, and the vault then stays shut. */
bool v1_vault_fill(const VaultRules *rules, const VaultLayout *layout, uint64_t seed, uint32_t refills,
                   VaultFilling *filling);
