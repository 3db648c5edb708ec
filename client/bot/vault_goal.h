/* The way through an expedition's vault, from door to door, by its runes. */
#pragma once

#include "client/bot/goal.h"
#include "client/bot/seen_map.h"

/* All zero at each new depth. */
typedef struct VaultMemory {
    uint64_t entered; /* Rooms that the bot or a mate has chosen to enter. */
    uint64_t read;    /* Rooms whose rune it has seen. */
    uint8_t runes[VAULT_MAX_ROOMS];
    uint8_t newest; /* The room that was entered last. */
    Tick on_plate_since;
} VaultMemory;

/* `layout` is that of the viewer's sector. */
void vault_goal_observe(VaultMemory *memory, const View *view, const VaultLayout *layout, bool reads_runes);

/* Returns true, with the plate to stand on, if somebody else holds down the other of a pair. */
bool vault_goal_second_plate(const View *view, BotGoal *goal);

/* For a viewer who is in one of its rooms. */
BotGoal vault_goal_onward(VaultMemory *memory, const SeenMap *seen, const View *view,
                          const VaultLayout *layout);
