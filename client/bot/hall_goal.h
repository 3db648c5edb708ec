/* How a bot fights a warden. It goes by the threats in its View and by what the rows say of them, and like a
 * person it is late to some and misses a few. */
#pragma once

#include "client/bot/goal.h"
#include "client/bot/steering.h"

typedef struct HallFighter {
    uint64_t seed; /* Decides which threats it overlooks. */
    bool is_novice;
    bool is_companion;
    const ViewEntity *person; /* Whom a companion follows. May be NULL. */
} HallFighter;

/* For a view that is in a hall. */
BotGoal hall_goal_choose(const HallFighter *fighter, const View *view);

/* Amends an intent for the threats at hand: where not to step, when to stand still and when to shutter. */
void hall_goal_react(const HallFighter *fighter, const View *view, bool is_aiming, Intent *intent);
