/* How a bot changes its play to get the good of its perks. */
#pragma once

#include "client/bot/combat.h"
#include "client/bot/goal.h"

/* All zero is a torch that has never been shuttered. */
typedef struct RelicPlay {
    bool is_shuttered;
    Tick changed_at;
} RelicPlay;

/* Follows from further off, if it does better apart. */
void relic_play_bend_goal(const View *view, BotGoal *goal);

/* Whether the shutter should be closed, given what a bot with no perks would do. */
bool relic_play_shutter(RelicPlay *play, const View *view, const Aim *aim, bool otherwise);

/* Charges at its target, if that does harm. */
void relic_play_charge(const View *view, const Aim *aim, Intent *intent);

/* Whether it would rather leave oil lying, to keep its torch low. */
bool relic_play_spurns_oil(const View *view);
