/* Puts events, goals and deaths into words. */
#pragma once

#include "client/core/view.h"
#include "client/desktop/draw/palette.h"
#include "common/protocol/server_message.h"
#include "common/world/depth_plan.h"

typedef struct Wording {
    char text[128]; /* Empty if there is nothing to say. */
    Colour colour;
    char title[24]; /* Not empty if it is a turning point, which is shown large and for longer. */
} Wording;

/* If it happened to a mate, the text follows their name. */
Wording wording_of_event(const Event *event, const Rules *rules);

/* What the vault's gate needs, as in "light 3 beacons to open the vault". */
Wording wording_of_demand(const DepthPlan *plan);

/* For a viewer who faces a locked door. */
const char *wording_of_lock(const View *view);

/* As in "a brute" or "the Gloam". */
Wording wording_of_thing(ThingKind kind);

/* As in "Killed by a brute at depth 3". */
Wording wording_of_death(ThingKind cause, Depth depth);
