/* The visible properties of a thing. */
#pragma once

#include "common/content/things.h"

#define LOOK_FULL_HEALTH 100

/* A player's colour is their seat in the party, modulo this. */
#define PLAYER_COLOUR_COUNT 8

#define POSES(X)                                                                                             \
    X(POSE_READY, "ready")           /* Up and about, or calm, full, shut or armed. */                       \
    X(POSE_SPENT, "spent")           /* A dead enemy, a dry spring, an open chest, a harmless trap. */       \
    X(POSE_ASLEEP, "asleep")         /* An enemy that has seen nobody. */                                    \
    X(POSE_WINDING_UP, "winding-up") /* An enemy about to strike. */                                         \
    X(POSE_STRIKING, "striking")                                                                             \
    X(POSE_FALLEN, "fallen")       /* A player who can still be revived. */                                  \
    X(POSE_PROTECTED, "protected") /* A player who has just arrived. */                                      \
    X(POSE_SWELLING, "swelling")   /* The rest are a ghost's. */                                             \
    X(POSE_BURSTING, "bursting")                                                                             \
    X(POSE_BANISHED, "banished")                                                                             \
    X(POSE_REGENERATING, "regenerating")

typedef enum Pose {
#define AS_POSE(pose, name) pose,
    POSES(AS_POSE)
#undef AS_POSE
        POSE_COUNT
} Pose;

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

/* A living enemy, unless it is stone. */
static inline bool look_can_be_shot(Look look) {
    return thing_is(look.kind, CATEGORY_ENEMY) && look.pose != POSE_SPENT &&
           !(look.pose == POSE_ASLEEP && thing_has(look.kind, SLEEPS_AS_STONE));
}
