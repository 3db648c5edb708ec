/* When a bot uses its calling's ability. It goes by what the ability does. */
#pragma once

#include "client/bot/goal.h"
#include "client/bot/route.h"
#include "client/bot/steering.h"

/* What the bot has settled on in this thought. */
typedef struct Situation {
    const BotGoal *goal;
    const Route *route;
    const SeenMap *seen;
    const Aim *aim; /* NULL unless it is fighting. */
} Situation;

/* Sets `intent->ability`. For a step through a wall it may also change where the bot looks and walks. */
void ability_use_consider(const View *view, Situation situation, Intent *intent);
