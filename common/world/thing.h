/* What the server places in the maze, as far as a client can see it. Ghosts and walls need no placing. */
#pragma once

typedef enum ThingKind {
    THING_PLAYER,
    THING_HUNTER,
    THING_POTION,
    THING_SPRING,
    THING_KEY,
    THING_CHEST,
    THING_TRAP,
    THING_HOLE,     /* In the floor: the way down. */
    THING_SKYLIGHT, /* In the ceiling: where a party came down. */
    THING_MARKER,   /* A place that a party member pointed out. */
    THING_KIND_COUNT,
} ThingKind;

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
