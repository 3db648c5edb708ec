/* How hard an expedition is. Each tier is a row that adds a rule, and code asks only for the rule. */
#pragma once

#include <stdbool.h>

typedef enum Tier {
#define TIER(id, ...) TIER_##id,
#include "common/content/tiers.def"
#undef TIER
    TIER_COUNT
} Tier;

/* The numbers that --tier takes. Every one between them has a row. */
#define TIER_EASIEST (-1)
#define TIER_HARDEST 5

typedef enum TierRule {
    NO_TIER_RULE,
    CAMPS_FORGIVE,
    FIRES_CALL_HUNTERS,
    CAMPS_GIVE_NO_OIL,
    WOUNDS_SNUFF_TORCHES,
    FALLS_LEAVE_SCARS,
    GATES_WAKE_THE_GLOAM,
} TierRule;

typedef struct TierRow {
    const char *name, *title;
    int number;
    TierRule rule;
    const char *words; /* That rule, as players read it. */
} TierRow;

const TierRow *tier_row(Tier tier);

/* Whether `tier` plays by the rule that `other` adds. */
bool tier_includes(Tier tier, Tier other);
bool tier_has(Tier tier, TierRule rule);

/* TIER_COUNT if there is none. */
Tier tier_named(const char *name);
Tier tier_numbered(int number);
