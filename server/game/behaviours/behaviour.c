#include "server/game/behaviours/behaviour.h"

// NOLINTBEGIN(readability-redundant-declaration): rows share behaviours.
#define THING(category, id, name, model, sounds, behaviour, ...) extern const Behaviour behaviour_##behaviour;
#include "common/content/things.def"
// NOLINTEND(readability-redundant-declaration)

const Behaviour behaviour_none = {0};

const Behaviour *behaviour_of(ThingKind kind) {
    static const Behaviour *const behaviours[THING_KIND_COUNT] = {
        &behaviour_none,
#define THING(category, id, name, model, sounds, behaviour, ...) &behaviour_##behaviour,
#include "common/content/things.def"
    };
    return behaviours[kind];
}
