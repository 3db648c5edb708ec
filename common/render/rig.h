/* Builds models out of solids and glows. A rig is a model's own space, or a joint's: x is to its right, y up
 * and z the way it faces. */
#pragma once

#include "common/render/plan.h"

typedef struct Rig {
    Plan *plan;
    Lens lens;
    Vec origin, right, up, ahead; /* In view space. The last three are one long. */
    float scale;
    float flash;   /* 0 to 1: whitens every solid. */
    float petrify; /* 0 to 1: turns every solid to grey stone. */
    bool held;
} Rig;

/* A glow's looks: see Glow. */
typedef struct Mist {
    Vec rim, core;
    float opacity, density;
    bool soft;
    float waver, taper, phase;
    bool flat;
} Mist;

/* Stands on the floor. */
Rig rig_at(Plan *plan, Position position, float heading);

Rig rig_moved(Rig rig, Vec by);
Rig rig_scaled(Rig rig, float factor);

/* In radians: to its right, forward and down, and over to its right. */
Rig rig_turned(Rig rig, float angle);
Rig rig_tipped(Rig rig, float angle);
Rig rig_rolled(Rig rig, float angle);

/* Turned about its upright so that it faces the viewer. */
Rig rig_facing_viewer(Rig rig);

/* False if nothing within `radius` of its upright can show, so that building it would be wasted. */
bool rig_is_seen(const Rig *rig, float radius);

/* Whether it is near enough for its small parts to be worth drawing. */
bool rig_is_close(const Rig *rig);

/* In view space. */
Vec rig_point(const Rig *rig, Vec point);

void rig_ovoid(const Rig *rig, Vec centre, Vec radii, Paint paint);
void rig_ball(const Rig *rig, Vec centre, float radius, Paint paint);
void rig_box(const Rig *rig, Vec centre, Vec half_sides, Paint paint);
void rig_cone(const Rig *rig, Vec from, Vec to, float from_radius, float to_radius, Paint paint);

/* An ovoid that reaches a little past both points: a limb or a muscle. */
void rig_spindle(const Rig *rig, Vec from, Vec to, float radius, Paint paint);

/* A shaft that opens at `mouth`. Its walls fade into `paint.glow` of the colour `abyss`. */
void rig_pit(const Rig *rig, Vec mouth, Vec bottom, float radius, Paint paint, uint32_t abyss);

void rig_glow(const Rig *rig, Vec centre, float width, float height, Mist mist);
void rig_halo(const Rig *rig, Vec centre, float radius, Vec colour);
void rig_shadow(const Rig *rig, float radius);

/* `base` is where it meets its fuel. */
void rig_flame(const Rig *rig, Vec base, float size, float phase);

/* Lights the maze from a point. */
void rig_lamp(const Rig *rig, Vec point, float reach, Vec colour);
