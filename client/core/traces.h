/* What a fight has left in the maze: impacts, marks and remains. Each list has a fixed size, and a full one
 * forgets its oldest. Times are in seconds, on any clock that never goes back. */
#pragma once

#include "common/render/scene.h"
#include "common/world/shot.h"

/* Nothing is kept for longer than a mark. */
#define MARK_SECONDS 40
#define REMAINS_SECONDS 25
#define REMAINS_MAX 16

typedef struct KeptImpact {
    SceneImpact shown;
    double at;
} KeptImpact;

typedef struct KeptMark {
    SceneMark shown;
    double at;
    float hot_seconds;
    float spreading_seconds; /* For a pool. */
    bool is_on_door;
    Cell door_cell;
    Side door_side;
} KeptMark;

typedef struct Remains {
    SceneThing shown;
    double at;
} Remains;

/* All zero is empty. The lists run from the oldest. */
typedef struct Traces {
    size_t impact_count, mark_count, remains_count;
    KeptImpact impacts[SCENE_IMPACTS_MAX];
    KeptMark marks[SCENE_MARKS_MAX];
    Remains remains[REMAINS_MAX];
} Traces;

/* Where and when something happened. */
typedef struct Occasion {
    const Terrain *terrain;
    double at;
    uint32_t seed;
} Occasion;

void traces_add_impact(Traces *traces, Occasion occasion, SceneImpact impact);

/* If the shot ends at a wall, a door, the floor or the ceiling, adds its impact and its mark there. */
bool traces_add_miss(Traces *traces, Occasion occasion, const Shot *shot, Impact impact);

/* Marks the floor as that impact would, and whatever walls the mark reaches. */
void traces_add_scorch(Traces *traces, Occasion occasion, Position place, Impact impact, float radius);

/* What a wounded body spills, on the wall behind it if one is near, and otherwise on the floor. */
void traces_add_spatter(Traces *traces, Occasion occasion, Position body, Angle push, uint32_t tint);

void traces_add_pool(Traces *traces, Occasion occasion, Position body, float radius, uint32_t tint);

/* For a body that is dead. If it is known already, only its place changes. */
void traces_keep_remains(Traces *traces, double died_at, SceneThing body);

/* Adds them all to a scene. Remains take the place of the body that they came from. */
void traces_show(const Traces *traces, double now, Scene *scene);
