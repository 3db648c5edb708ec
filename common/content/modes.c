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

ThingKind mode_choose_thing(Mode mode, RowTest *test, int argument, uint64_t roll) {
    uint32_t totals[THING_KIND_COUNT] = {0};
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        const ThingRow *row = thing_row(kind);
        bool appears = row->spawn.weight && row->spawn.modes >> mode & 1 && test(row, argument);
        totals[kind] = totals[kind - 1] + (appears ? row->spawn.weight : 0);
    }
    uint32_t total = totals[THING_KIND_COUNT - 1];
    ThingKind kind = THING_NONE;
    while (total > 0 && totals[kind] <= roll % total) {
        kind++;
    }
    return kind;
}
