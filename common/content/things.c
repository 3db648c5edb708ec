#include "common/content/modes.h"

#include <string.h>

const ThingRow thing_rows[THING_KIND_COUNT] = {
    [THING_NONE] = {.name = "", .title = ""},
#define THING(group, id, text, model, sounds, behaviour, ...) {.category = group, .name = text, __VA_ARGS__},
#include "common/content/things.def"
};

const char barred_calling_names[] =
#define THING(...)
#define CALLING(id, name, ...) "|" name
#include "common/content/callings.def"
#undef CALLING
#undef THING
    ;

ThingKind calling_at(int place) {
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        if (thing_is(kind, CATEGORY_CALLING) && place-- == 0) {
            return kind;
        }
    }
    return THING_NONE;
}

bool thing_lasts(ThingKind kind) {
    return memcmp(&thing_rows[kind].perks, &thing_rows[THING_NONE].perks, sizeof(Perks)) != 0;
}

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
