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

/* `totals` holds the running sums of `count` weights. Returns `count` if they are all 0. */
static size_t choose_place(const uint32_t *totals, size_t count, uint64_t roll) {
    uint32_t total = totals[count - 1];
    uint64_t mark = total > 0 ? roll % total : 0;
    size_t place = 0;
    while (place < count && totals[place] <= mark) {
        place++;
    }
    return place;
}

static ThingKind choose(Mode mode, RowTest *test, int argument, int depth, uint64_t roll) {
    uint32_t totals[THING_KIND_COUNT] = {0};
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        const ThingRow *row = thing_row(kind);
        bool appears = row->spawn.weight && test(row, argument);
        totals[kind] = totals[kind - 1] + (appears ? mode_weight_at_depth(mode, row, depth) : 0);
    }
    size_t place = choose_place(totals, THING_KIND_COUNT, roll);
    return place < THING_KIND_COUNT ? (ThingKind)place : THING_NONE;
}

ThingKind mode_choose_ghost(Mode mode, int depth, uint64_t roll) {
    static const ThingKind ghosts[] = {
#define GHOST(id, ...) THING_##id,
#include "common/content/ghosts.def"
#undef GHOST
    };
    uint32_t totals[COUNT_OF(ghosts)];
    uint32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(ghosts); i++) {
        const ThingRow *row = thing_row(ghosts[i]);
        total += row->spawn.weight ? mode_weight_at_depth(mode, row, depth) : 0;
        totals[i] = total;
    }
    size_t place = choose_place(totals, COUNT_OF(ghosts), roll);
    return place < COUNT_OF(ghosts) ? ghosts[place] : THING_NONE;
}

ThingKind mode_choose_thing(Mode mode, RowTest *test, int argument, uint64_t roll) {
    return choose(mode, test, argument, INT32_MAX, roll);
}

ThingKind mode_choose_at_depth(Mode mode, RowTest *test, int depth, uint64_t roll) {
    return choose(mode, test, depth, depth, roll);
}
