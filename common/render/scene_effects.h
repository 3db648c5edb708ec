/* What a fight adds to a scene. It is decoration, which client/core/effects.h keeps and the rules never see.
 * Units are those of scene.h, and ages are in seconds. */
#pragma once

#include "common/content/substance.h"
#include "common/world/position.h"

#define SCENE_IMPACTS_MAX 96
#define SCENE_MARKS_MAX 160

/* By this age, the last of an impact's debris has gone. */
#define IMPACT_SECONDS 4.0F

/* How a body takes its latest blow. */
typedef struct SceneWound {
    float heading;      /* The way that the blow pushed. */
    float flinch;       /* 0 to 1. */
    float dead_seconds; /* 0 while it lives. */
    float decay;        /* 0 to 1, as its remains sink away. */
} SceneWound;

/* The flash, dust and debris where something was struck. */
typedef struct SceneImpact {
    Position position;
    float height;
    float age;
    float heading, rise; /* The way that debris is thrown. A rise of 1 is straight up. */
    float size;          /* 1 for an ordinary one. */
    Impact impact;
    Substance struck;
    uint32_t seed;
} SceneImpact;

typedef enum Stamp { STAMP_HOLE, STAMP_GOUGE, STAMP_SCORCH, STAMP_SPLASH, STAMP_POOL, STAMP_COUNT } Stamp;

/* A decal. At a height of 0 it is on the floor, at 1 on the ceiling, and between them on a wall. */
typedef struct SceneMark {
    Position position;
    float height;
    Side facing; /* Of its wall. */
    Stamp stamp;
    float radius, turn;
    float room[SIDE_COUNT]; /* How far it may spread each way before a wall stops it. */
    uint32_t tint;          /* Multiplies what it covers. */
    uint32_t glow;          /* Of its hot parts. */
    float strength, heat;   /* 0 to 1. */
} SceneMark;
