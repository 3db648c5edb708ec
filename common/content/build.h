/* What a hero has gathered in a run: the rows whose perks are theirs. Both ends compute the same from it. */
#pragma once

#include "common/content/things.h"

#define BUILD_SIZE 48

/* It has no padding, so two can be compared by their bytes. */
typedef struct Build {
    uint8_t kinds[BUILD_SIZE]; /* Each once, in the order gained, and then THING_NONE. */
} Build;

static inline size_t build_count(const Build *build) {
    size_t count = 0;
    while (count < BUILD_SIZE && build->kinds[count] != THING_NONE) {
        count++;
    }
    return count;
}

static inline int build_perk(const Build *build, Perk perk) {
    int amount = 0;
    for (size_t i = 0; i < BUILD_SIZE && build->kinds[i] != THING_NONE; i++) {
        amount += thing_rows[build->kinds[i]].perks.amounts[perk];
    }
    return amount;
}

/* THING_NONE until one has been chosen. */
static inline ThingKind build_calling(const Build *build) {
    for (size_t i = 0; i < BUILD_SIZE && build->kinds[i] != THING_NONE; i++) {
        if (thing_is(build->kinds[i], CATEGORY_CALLING)) {
            return build->kinds[i];
        }
    }
    return THING_NONE;
}

bool build_has(const Build *build, ThingKind kind);
size_t build_count_of(const Build *build, Category category);

/* The Style bits of all its rows. */
uint32_t build_styles(const Build *build);

/* The first row that gives some of it, to be credited when it works. THING_NONE if there is none. */
ThingKind build_giver(const Build *build, Perk perk);

/* Returns false if it is there already, or there is no room. */
bool build_add(Build *build, ThingKind kind);

void build_remove(Build *build, ThingKind kind);
