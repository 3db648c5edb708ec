/* The visible properties of a thing. */
#pragma once

#include "common/content/things.h"

#define LOOK_FULL_HEALTH 100

/* A player's colour is their index in the party, modulo this. */
#define PLAYER_COLOUR_COUNT 8

#define POSES(X)                                                                                             \
    X(POSE_READY, "ready")           /* Up and about, or calm, full, shut or armed. */                       \
    X(POSE_SPENT, "spent")           /* A dead enemy, a dry spring, an open chest, a harmless trap. */       \
    X(POSE_ASLEEP, "asleep")         /* An enemy that has seen nobody. */                                    \
    X(POSE_WINDING_UP, "winding-up") /* An enemy about to strike. */                                         \
    X(POSE_STRIKING, "striking")                                                                             \
    X(POSE_FALLEN, "fallen")       /* A player who can still be revived. */                                  \
    X(POSE_PROTECTED, "protected") /* A player who has just arrived. */                                      \
    X(POSE_SWELLING, "swelling")   /* These four are a ghost's. */                                           \
    X(POSE_BURSTING, "bursting")                                                                             \
    X(POSE_BANISHED, "banished")                                                                             \
    X(POSE_REGENERATING, "regenerating")                                                                     \
    X(POSE_FROZEN, "frozen") /* An enemy that light holds still. */

typedef enum Pose {
#define AS_POSE(pose, name) pose,
    POSES(AS_POSE)
#undef AS_POSE
        POSE_COUNT
} Pose;

/* A Look holds lengths in these. */
#define LOOK_STEP (FIXED_ONE / 8)

/* What lies beyond a door. Recordings hold these numbers, so a new one goes last. */
typedef enum Rune {
    RUNE_QUIET,
    RUNE_FIGHT,
    RUNE_TRAP,
    RUNE_HEALING,
    RUNE_OIL,
    RUNE_TREASURE,
    RUNE_KEY,
    RUNE_WAY_DOWN,
    RUNE_DEATH, /* No way on from there is one that the party should expect to survive. */
    RUNE_COUNT,
} Rune;

/* As saves and reports write them. */
extern const char *const rune_names[RUNE_COUNT];

/* What a field's number stands for. Whatever is stored names things and poses, and never numbers them. */
typedef enum LookForm { LOOK_NUMBER, LOOK_THING, LOOK_POSE } LookForm;

/* It has no padding, so two can be compared by their bytes. */
typedef struct Look {
#define LOOK(field, form, highest) uint8_t field;
#include "common/content/look.def"
} Look;

_Static_assert(THING_KIND_COUNT <= UINT8_MAX + 1, "a Look holds a kind in one byte");

static inline uint8_t look_health(int health, int full) {
    return (uint8_t)MIN((health * LOOK_FULL_HEALTH + full - 1) / full, LOOK_FULL_HEALTH);
}

/* How far it lights the maze. */
static inline Fixed look_light(Look look) {
    return look.pose == POSE_SPENT ? 0 : MAX(thing_row(look.kind)->light, look.light * LOOK_STEP);
}

static inline bool look_is_disguised(Look look) {
    return look.pose == POSE_ASLEEP && thing_has(look.kind, DISGUISED);
}

/* A living enemy, unless it is stone or has dived. */
static inline bool look_can_be_shot(Look look) {
    return thing_is(look.kind, CATEGORY_ENEMY) && look.pose != POSE_SPENT && look.pose != POSE_BANISHED &&
           !(look.pose == POSE_ASLEEP && thing_has(look.kind, SLEEPS_AS_STONE));
}
