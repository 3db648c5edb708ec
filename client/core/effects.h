/* Gives fights their weight. It watches one view after another for shots, wounds, deaths and bursts, and adds
 * what they leave to the scene. The server knows nothing of it, and nothing in the game depends on it. */
#pragma once

#include "client/core/traces.h"
#include "client/core/view.h"

/* Things beyond this many get no effects. */
#define EFFECTS_WATCHED_MAX 192

/* What is remembered of one thing, to notice how it changes. */
typedef struct WatchedThing {
    EntityId id;
    Look look;
    Position position;
    Angle heading;
    float shot_age;
    /* The latest blow that was seen to reach it, which its next wound is put down to. */
    double struck_at;
    Angle push;
    Impact impact;
    double flinched_at;
    bool is_in_view;
} WatchedThing;

/* All zero has seen nothing. Times are in seconds on its own clock. */
typedef struct Effects {
    double now;
    double tick; /* Of the latest view. */
    uint64_t maze_seed;
    uint32_t arrivals;
    float shot_age; /* Of the viewer's own. */
    double jolted_at;
    float jolt;
    size_t watched_count;
    WatchedThing watched[EFFECTS_WATCHED_MAX];
    Traces traces;
} Effects;

/* Call it for every frame, or at least every few ticks. A view from well before the last one starts afresh.
 */
void effects_update(Effects *effects, const View *view);

/* For the scene of the latest view. */
void effects_show(const Effects *effects, Scene *scene);

/* How far the viewer's own shot, or a blast nearby, tips the camera up just now. It is a slope. */
float effects_camera_kick(const Effects *effects);
