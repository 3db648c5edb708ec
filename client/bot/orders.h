/* What a companion has been asked to do, in the phrases of the quick-chat wheel. */
#pragma once

#include "client/bot/goal.h"
#include "common/content/phrases.h"

/* All zero is none. An order about where to be and one about the torch hold side by side. */
typedef struct Orders {
    Ask errand, torch;
    Tick errand_until, torch_until;
    EntityId asker;
    Position post; /* To wait at. */
} Orders;

/* Returns what to answer, or NULL. `asker` may be NULL. */
const char *orders_take(Orders *orders, const View *view, Phrase phrase, const ViewEntity *asker);

/* A rescue, or a flight from the Gloam, comes before any order. */
void orders_bend_goal(Orders *orders, const View *view, BotGoal *goal);

/* Whether to shutter the torch, given what it would do unasked. */
bool orders_shutter(const Orders *orders, const View *view, bool would);
