/* Where a bot wants to be, enemies aside. */
#pragma once

#include "client/core/view.h"

typedef struct BotGoal {
    Position place;
    Fixed near_enough;     /* It stops at this distance, if it can see the place. */
    bool is_urgent;        /* It keeps walking through a fight. */
    Traits avoided_traits; /* The traits of what not to tread on. */
    HandAction action;     /* To do whenever it is on offer. */
    bool is_hurried;       /* Worth a sprint. */
    bool is_following;     /* A mate finds the way. */
    bool must_fight;       /* The way on depends on an enemy's death. */
    bool wants_light;      /* Its person has their torch open. */
    bool holds_fire;
    ThingKind weapon; /* That lies there to be taken up. */
} BotGoal;

/* By a way that keeps off whatever hurts, leads down or looses the Gloam. */
BotGoal bot_goal_at(Position place, Fixed near_enough);

/* Counting the flask. */
int bot_goal_health_percent(const View *view);

/* A squad mate at the viewer's depth who is neither fallen nor dead. */
bool bot_goal_is_standing_mate(const View *view, const ViewEntity *thing);

/* Of those. NULL if none is within range. */
const ViewEntity *bot_goal_nearest_mate(const View *view, Fixed range);

/* Near `leader`, but out of their line of sight. */
BotGoal bot_goal_beside(const View *view, const ViewEntity *leader);

/* What a bot that plays to win remembers. All zero at each new maze or depth. */
typedef struct BotProgress {
    bool has_looted;
    bool has_found_hole;
    EntityId item; /* That it has set out for. */
} BotProgress;

/* Revives, heals, loots, finds the key, and goes down. */
BotGoal bot_goal_to_win(BotProgress *progress, const View *view);

/* Revives, and otherwise keeps near `leader`, which may be NULL, but out of their line of sight. */
BotGoal bot_goal_to_escort(const View *view, const ViewEntity *leader);

/* A place outside any vault, near the squad's first living member or, if given, a gathering place. */
BotGoal bot_goal_to_wander(const View *view, const Cell *gathering, Random *random);

/* The squad mate whose colour comes first, if that is before the viewer's own. */
const ViewEntity *bot_goal_first_mate(const View *view, bool must_live);
