/* Short-lived sights, such as a blast or the flames on a hunter. They are seen and recorded, but never saved.
 */
#pragma once

#include "server/game/core/state.h"

#define EFFECTS_MAX 96

typedef struct Effect {
    EntityId id;
    ThingKind kind;
    Position position;
    Angle heading;
    Fixed size;
    int ticks_left;
} Effect;

/* For half a second. Nothing is shown if there are too many already. */
void effect_show(Game *game, ThingKind kind, Position position, Fixed size);

/* The same, reaching from one place to another. */
void effect_show_between(Game *game, ThingKind kind, Position from, Position to);

/* For one that lasts as long as this is called in each tick. `id` starts as 0. */
void effect_keep(Game *game, EntityId *id, ThingKind kind, Position position);

void effects_step(Game *game);
