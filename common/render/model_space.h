/* Builds models out of solids and glows. A ModelSpace is the coordinate frame of a model or a joint: x is to
 * its right, y up and z the way it faces. */
#pragma once

#include "common/render/breakup.h"

typedef struct ModelSpace {
    Plan *plan;
    Lens lens;
    Vec origin, right, up, ahead; /* In view space. The last three are one long. */
    float scale;
    float flash;   /* 0 to 1: whitens every solid. */
    float petrify; /* 0 to 1: turns every solid to grey stone. */
    float sheer;   /* 0 to 1: the share of every solid that is seen through. */
    bool held;
    const Breakup *breakup; /* If not NULL, its solids have come apart, and its glows and lamps are out. */
} ModelSpace;

/* A glow's looks: see Glow. */
typedef struct Mist {
    Vec rim, core;
    float opacity, density;
    bool soft;
    float waver, taper, phase;
    bool flat;
} Mist;

/* Stands on the floor. */
ModelSpace space_at(Plan *plan, Position position, float heading);

ModelSpace space_moved(ModelSpace space, Vec by);
ModelSpace space_scaled(ModelSpace space, float factor);

/* In radians: to its right, forward and down, and over to its right. */
ModelSpace space_turned(ModelSpace space, float angle);
ModelSpace space_tipped(ModelSpace space, float angle);
ModelSpace space_rolled(ModelSpace space, float angle);

/* Turned about its upright so that it faces the viewer. */
ModelSpace space_facing_viewer(ModelSpace space);

/* False if nothing within `radius` of its upright can show, so that building it would be wasted. */
bool space_is_seen(const ModelSpace *space, float radius);

/* Whether it is near enough for its small parts to be worth drawing. */
bool space_is_close(const ModelSpace *space);

/* In view space. */
Vec space_point(const ModelSpace *space, Vec point);

void add_ovoid(const ModelSpace *space, Vec centre, Vec radii, Paint paint);
void add_ball(const ModelSpace *space, Vec centre, float radius, Paint paint);
void add_box(const ModelSpace *space, Vec centre, Vec half_sides, Paint paint);
void add_cone(const ModelSpace *space, Vec from, Vec to, float from_radius, float to_radius, Paint paint);

/* An ovoid that reaches a little past both points: a limb or a muscle. */
void add_spindle(const ModelSpace *space, Vec from, Vec to, float radius, Paint paint);

/* A shaft that opens at `mouth`. Its walls fade into `paint.glow` of the colour `abyss`. */
void add_pit(const ModelSpace *space, Vec mouth, Vec bottom, float radius, Paint paint, uint32_t abyss);

void add_glow(const ModelSpace *space, Vec centre, float width, float height, Mist mist);
void add_halo(const ModelSpace *space, Vec centre, float radius, Vec colour);
void add_shadow(const ModelSpace *space, float radius);

/* `base` is where it meets its fuel. */
void add_flame(const ModelSpace *space, Vec base, float size, float phase);

/* The pool of colour around something that glows. The rules do not count it, so in the dark it is small and
 * faint. */
void add_lamp(const ModelSpace *space, Vec point, float reach, Vec colour);

/* The light that the rules give a thing, if any. */
void add_light(const ModelSpace *space, const SceneThing *thing, Vec colour);

/* A point of light that can be made out from afar, and is gone from close by. */
void add_glint(const ModelSpace *space, Vec point, float size, Vec colour);
