/* What each content of a rules file comes to, in the rules' mode, at one depth and for one party. */
#pragma once

#include "server/vault/rules.h"

/* The running sum of an average member's health. A path is survivable if it stays above `fatal`. */
typedef struct HealthBudget {
    int32_t start, ceiling, fatal;
} HealthBudget;

typedef struct ContentRow {
    RoomContent room;                 /* Without its rune, or what a chest holds. */
    int32_t health_each, oil_each;    /* What it adds to the sums of an average member. */
    int32_t scores[RULES_MAX_SCORES]; /* For path rules, which mean the same for every party. */
    uint16_t weight;
} ContentRow;

typedef struct ContentTable {
    HealthBudget health;
    int32_t oil_start; /* In seconds. */
    ContentRow rows[RULES_MAX_CONTENTS];
} ContentTable;

/* `party` is NULL for the hero that the rules suppose, who has a full torch. */
void content_table_build(ContentTable *table, const VaultRules *rules, Depth depth, const VaultParty *party);

/* Whether a thing can be met in a mode. A row that names no modes is in all of them. */
static inline bool thing_is_in_mode(ThingKind kind, Mode mode) {
    return thing_row(kind)->spawn.modes == 0 || thing_row(kind)->spawn.modes >> mode & 1;
}
