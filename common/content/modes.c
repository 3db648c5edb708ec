#include "common/content/modes.h"

#include <string.h>

const Rules *mode_rules(Mode mode) {
    static const Rules rules[MODE_COUNT] = {
#define MODE(id, text, ...) {.name = text, __VA_ARGS__},
#include "common/content/modes.def"
#undef MODE
    };
    return &rules[mode];
}

const char barred_mode_names[] =
#define MODE(id, name, ...) "|" name
#include "common/content/modes.def"
#undef MODE
    ;

Mode mode_named(const char *name) {
    Mode mode = 0;
    while (mode < MODE_COUNT && strcmp(mode_rules(mode)->name, name) != 0) {
        mode++;
    }
    return mode;
}

uint32_t mode_weight_at_depth(Mode mode, const ThingRow *row, int depth) {
    static const uint8_t no_mix[SPAWN_MIXES];
    const SpawnRule *spawn = &row->spawn;
    if (!(spawn->modes >> mode & 1) || depth < spawn->from_depth) {
        return 0;
    }
    int stratum_depths = mode_rules(mode)->stratum_depths;
    int stratum = stratum_depths > 0 ? MAX(depth - 1, 0) / stratum_depths : SPAWN_MIXES;
    return stratum < SPAWN_MIXES && memcmp(spawn->mix, no_mix, sizeof no_mix) != 0 ? spawn->mix[stratum]
                                                                                   : spawn->weight;
}

static ThingKind choose(Mode mode, RowTest *test, int argument, int depth, uint64_t roll) {
    uint32_t totals[THING_KIND_COUNT] = {0};
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        const ThingRow *row = thing_row(kind);
        bool appears = row->spawn.weight && test(row, argument);
        totals[kind] = totals[kind - 1] + (appears ? mode_weight_at_depth(mode, row, depth) : 0);
    }
    uint32_t total = totals[THING_KIND_COUNT - 1];
    ThingKind kind = THING_NONE;
    while (total > 0 && totals[kind] <= roll % total) {
        kind++;
    }
    return kind;
}

ThingKind mode_choose_thing(Mode mode, RowTest *test, int argument, uint64_t roll) {
    return choose(mode, test, argument, INT32_MAX, roll);
}

ThingKind mode_choose_at_depth(Mode mode, RowTest *test, int depth, uint64_t roll) {
    return choose(mode, test, depth, depth, roll);
}
