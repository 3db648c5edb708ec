/* Noticing enemies, shooting at them and avoiding them, no better than an ordinary player does. */
#pragma once

#include "client/bot/steering.h"
#include "client/core/view.h"

/* All zero is aiming at nothing. */
typedef struct Aim {
    bool is_clumsy;
    EntityId target; /* A hunter, a ghost's entity id, or 0. */
    Position position;
    Offset velocity; /* Of the target, in cells a tick. */
    Tick seen_at;
    Fixed radius;
    bool is_by_ear;      /* There is no light on the target. */
    bool awaits_opening; /* The target is behind its shield, so it holds its fire. */
    Tick reacts_at;
    bool is_in_fight; /* The target came straight after another. */
    Tick error_until;
    int32_t error; /* In Angle steps. */
} Aim;

/* Picks the most pressing enemy that can be seen or heard. */
void aim_choose(Aim *aim, const View *view, Random *random);

/* There is a target, and there has been time to react to it. */
static inline bool aim_is_engaged(const Aim *aim, const View *view) {
    return aim->target != 0 && view->terrain.tick >= aim->reacts_at;
}

/* Looks at the target, and pulls the trigger if it seems to be in the sights. */
void aim_track(Aim *aim, const View *view, Random *random, Intent *intent);

/* Sets `walk` and returns true if a ghost is about to burst or touch, or, if `minds_hunters`, one of those is
 * close. */
bool dodge_evade(const View *view, bool minds_hunters, Offset *walk);

/* A circle to keep out of. Its clearance is 0 if there is none. */
typedef struct Hazard {
    Position place;
    Fixed clearance;
} Hazard;

/* The nearest of the things close by that have any of these traits, unless it is spent. */
Hazard dodge_find_hazard(const View *view, Traits traits);

/* Bends a walk round it. */
Offset dodge_hazard(const View *view, Hazard hazard, Offset walk);
