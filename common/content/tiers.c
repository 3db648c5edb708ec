#include "common/content/tiers.h"

#include <string.h>

static const TierRow rows[TIER_COUNT] = {
#define TIER(id, text, ...) {.name = text, __VA_ARGS__},
#include "common/content/tiers.def"
#undef TIER
};

const TierRow *tier_row(Tier tier) {
    return &rows[tier];
}

bool tier_includes(Tier tier, Tier other) {
    return tier == other || (rows[other].number > 0 && rows[other].number < rows[tier].number);
}

bool tier_has(Tier tier, TierRule rule) {
    Tier giver = 0;
    while (giver < TIER_COUNT && rows[giver].rule != rule) {
        giver++;
    }
    return giver < TIER_COUNT && tier_includes(tier, giver);
}

Tier tier_named(const char *name) {
    Tier tier = 0;
    while (tier < TIER_COUNT && strcmp(rows[tier].name, name) != 0) {
        tier++;
    }
    return tier;
}

Tier tier_numbered(int number) {
    Tier tier = 0;
    while (tier < TIER_COUNT && rows[tier].number != number) {
        tier++;
    }
    return tier;
}
