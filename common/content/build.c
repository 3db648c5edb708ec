#include "common/content/build.h"

#include <string.h>

bool build_has(const Build *build, ThingKind kind) {
    return memchr(build->kinds, (int)kind, build_count(build)) != NULL;
}

size_t build_count_of(const Build *build, Category category) {
    size_t count = 0;
    for (size_t i = build_count(build); i-- > 0;) {
        count += thing_is(build->kinds[i], category);
    }
    return count;
}

uint32_t build_styles(const Build *build) {
    uint32_t styles = 0;
    for (size_t i = build_count(build); i-- > 0;) {
        styles |= thing_row(build->kinds[i])->styles;
    }
    return styles;
}

ThingKind build_giver(const Build *build, Perk perk) {
    for (size_t i = 0; i < BUILD_SIZE && build->kinds[i] != THING_NONE; i++) {
        if (thing_row(build->kinds[i])->perks.amounts[perk] != 0) {
            return build->kinds[i];
        }
    }
    return THING_NONE;
}

bool build_add(Build *build, ThingKind kind) {
    size_t count = build_count(build);
    if (kind == THING_NONE || count == BUILD_SIZE || build_has(build, kind)) {
        return false;
    }
    build->kinds[count] = (uint8_t)kind;
    return true;
}

void build_remove(Build *build, ThingKind kind) {
    Build rest = {0};
    for (size_t i = 0; i < BUILD_SIZE; i++) {
        if (build->kinds[i] != kind) {
            build_add(&rest, build->kinds[i]);
        }
    }
    *build = rest;
}
