/* What the rooms of one vault hold, under a host's rules. No clock, socket or file is involved. */
#pragma once

#include "common/base/problem.h"
#include "common/content/look.h"
#include "common/content/modes.h"
#include "common/world/vault_layout.h"

#include <stddef.h>

typedef struct RoomContent {
    ThingKind item;   /* THING_NONE for an empty room, or one of guards. */
    int16_t health;   /* What the room is expected to cost the whole party, if negative, or what it heals. */
    uint8_t monsters; /* For guards, from 1 to GUARDS_PER_ROOM_MAX. */
    uint16_t value;   /* A chest's treasure. */
    ThingKind holds;  /* Inside a chest, besides its treasure. */
    ThingKind guard_kinds[GUARDS_PER_ROOM_MAX]; /* THING_NONE for one that its cost is to choose. */
    Rune rune;                                  /* Over each door into it. */
    uint16_t oil;                               /* The seconds that a flask gives. */
    uint8_t content;                            /* Its place among the rules file's contents. */
} RoomContent;

/* Its kind, as a rules file spells it. */
const char *room_kind_name(RoomContent content);

typedef struct VaultFilling {
    RoomContent rooms[VAULT_MAX_ROOMS];
    uint64_t locked; /* By passage. */
    uint64_t plated; /* Those that need both plates of the room before them held. */
} VaultFilling;

/* Those for whom a vault is filled, where there are camps. */
typedef struct VaultParty {
    int size;
    int health, oil_seconds; /* Of an average member. */
} VaultParty;

/* A larger party counts as this many. */
#define VAULT_PARTY_MAX 8

/* A rules file, read for one mode. It never changes, so any number of games and threads may share it. */
typedef struct VaultRules VaultRules;

#define VAULT_RULES_LIMIT ((size_t)64 * 1024)

/* The text of a mode's built-in rules file. */
const char *vault_rules_default_text(Mode mode);

/* Reads rules and tries them on sample layouts. NULL if they are wrong or cannot be met. */
VaultRules *vault_rules_create(Mode mode, const char *text, size_t size, const char *name, Problem *problem);

/* Returns the same rules, with one more holder. Each holder destroys them, and the last frees them. */
VaultRules *vault_rules_share(VaultRules *rules);
void vault_rules_destroy(VaultRules *rules);

Mode vault_rules_mode(const VaultRules *rules);

/* The same for files that differ only in comments, case, spacing and line endings. Not for storing. */
uint64_t vault_rules_digest(const VaultRules *rules);

/* The health that the rules suppose a hero enters with. */
int32_t vault_rules_start_health(const VaultRules *rules);

/* A content's name in the file, as valid UTF-8 that lasts as long as the rules. NULL past the last. */
const char *vault_rules_content_name(const VaultRules *rules, uint32_t content);

/* The share of sample vaults that stayed shut, at the worst depth. Worth a warning if it is not 0. */
int32_t vault_rules_shut_percent(const VaultRules *rules);

/* Takes a bounded number of steps, and gives the same for the same arguments. `refills` counts how often this
 * vault was filled before. `party` is NULL for the hero that the rules suppose. A party always has a
 * survivable path, and every path that passes no RUNE_DEATH is one. Returns false if no filling was found,
 * and gives empty rooms. */
bool vault_fill(const VaultRules *rules, const VaultLayout *layout, uint64_t seed, uint32_t refills,
                const VaultParty *party, VaultFilling *filling);
