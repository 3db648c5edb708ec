/* The kinds of event, pose and hunter. */
#pragma once

typedef enum EventKind {
    EVENT_JOINED,
    EVENT_LEFT,
    EVENT_HIT,
    EVENT_DAMAGE,
    EVENT_KILL,
    EVENT_BANISH,
    EVENT_LEVEL,
    EVENT_FALL,
    EVENT_REVIVAL,
    EVENT_DEATH,
    EVENT_RESTART,
    EVENT_ROUND,
    EVENT_POTION,
    EVENT_SPRING,
    EVENT_KEY,
    EVENT_CHEST,
    EVENT_TRAP_NOTICED,
    EVENT_TRAP_DISARMED,
    EVENT_TRAP_SPRUNG,
    EVENT_DESCENT,
    EVENT_MARK,
    EVENT_KIND_COUNT,
} EventKind;

typedef enum Pose {
    POSE_READY,      /* Up and about, or full, shut or armed. */
    POSE_SPENT,      /* A dead hunter, a dry spring, an open chest, a harmless trap. */
    POSE_ASLEEP,     /* A stalker that has seen nobody, or a guard that is still a statue. */
    POSE_WINDING_UP, /* A hunter about to strike. */
    POSE_STRIKING,
    POSE_FALLEN,    /* A player who can still be revived. */
    POSE_PROTECTED, /* A player who has just arrived. */
    POSE_COUNT,
} Pose;

typedef enum Breed {
    BREED_STALKER, /* Roams the corridors. */
    BREED_GUARD,   /* Keeps to its room. */
    BREED_BRUTE,   /* A strong guard. */
    BREED_COUNT,
} Breed;

/* A player's colour is their seat in the party, modulo this. */
#define PLAYER_COLOUR_COUNT 8
