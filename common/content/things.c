#include "common/content/modes.h"

#include <string.h>

const ThingRow thing_rows[THING_KIND_COUNT] = {
    [THING_NONE] = {.name = "", .title = ""},
#define THING(group, id, text, model, sounds, behaviour, ...) {.category = group, .name = text, __VA_ARGS__},
#include "common/content/things.def"
};

ThingKind thing_named(const char *name) {
    ThingKind kind = THING_KIND_COUNT - 1;
    while (kind > THING_NONE && strcmp(thing_rows[kind].name, name) != 0) {
        kind--;
    }
    return kind;
}

Fixed thing_greatest(Category category, size_t offset) {
    Fixed greatest = 0;
    for (const ThingRow *row = thing_rows; row < thing_rows + THING_KIND_COUNT; row++) {
        Fixed value;
        memcpy(&value, (const char *)row + offset, sizeof value);
        greatest = row->category == category ? MAX(greatest, value) : greatest;
    }
    return greatest;
}
