/* One bad habit in an otherwise ordinary bot. The benchmark measures what each costs in an expedition. */
#pragma once

typedef enum BotHabit {
    HABIT_NONE,
    HABIT_ALWAYS_LIT,
    HABIT_ALWAYS_SHUTTERED,
    HABIT_RUNS_PAST, /* Sprints on, and stops to fight only when the way depends on it. */
    HABIT_IGNORES_RUNES,
    HABIT_NEVER_HELPS,   /* Revives nobody, shares no oil and leaves lanterns lying. */
    HABIT_RANDOM_RELICS, /* Takes any of the relics on offer, though it plays to what it has. */
} BotHabit;
