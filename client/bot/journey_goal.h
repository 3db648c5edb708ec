/* What a bot wants in an expedition, from one camp to the next, enemies aside. */
#pragma once

#include "client/bot/habit.h"
#include "client/bot/perception.h"
#include "client/bot/vault_goal.h"

/* All zero at each new camp or depth. */
typedef struct JourneyMemory {
    SeenMap seen;
    ThingMemory things;
    Bells bells;
    VaultMemory vault;
    Goal target;        /* Where the compass, or a bell, has sent it. */
    uint32_t fires_lit; /* When it chose that. */
    Tick settles_at;    /* Until then it follows the compass wherever that swings. */
    bool has_split;     /* Its half of the party has a beacon of its own. */
    EntityId detour;    /* A thing that it has set out for... */
    Tick detour_until;  /* ...and when it will give that up. */
    EntityId abandoned; /* The last that it gave up. */
    uint32_t weighed;   /* A bit for each shrine whose bargains it has heard, by the lowest bits of its id. */
    EntityId passed_over; /* The last weapon that its person stood by. */
    Position leader_was;  /* Where the mate whom it follows last made headway... */
    Tick leader_moved_at; /* ...and when. */
} JourneyMemory;

/* Filters the view, and notes what is left. Call it before any of the others. */
void journey_goal_observe(JourneyMemory *memory, View *view, BotHabit habit);

/* Buys what oil it can, and is then ready or not. */
BotGoal journey_goal_in_camp(const View *view, bool is_ready);

/* Helps its mates, gathers what it needs, opens the gate and goes down. It keeps with `person` if there is
 * one who stands, and leaves the choices to them. */
BotGoal journey_goal_in_depth(JourneyMemory *memory, const View *view, BotHabit habit,
                              const ViewEntity *person);

/* Keeps its little light beside a mate. */
BotGoal journey_goal_as_wisp(const View *view);
