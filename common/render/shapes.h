/* The solids and glows that everything but the maze is built from, as the kernel draws them. */
#pragma once

#include "common/render/skins.h"
#include "common/render/viewport.h"

/* In its own space, each solid reaches from -1 to 1 on every axis. Cones and pits stand along z. */
typedef enum Shape { SHAPE_OVOID, SHAPE_BOX, SHAPE_CONE, SHAPE_PIT } Shape;

/* In pixels. The right and bottom are just outside. */
typedef struct Bounds {
    int left, top, right, bottom;
} Bounds;

typedef struct Paint {
    uint32_t colour;
    float gloss;
    float glow;  /* How much of its colour it shows unlit. */
    Vec stripes; /* How many folds, ribs or planks lie along each axis, from the middle to the edge. */
    Substance substance;
} Paint;

/* A quantity that changes evenly over the frame: at + x * per_x + y * per_y. */
typedef struct Ramp {
    float at, per_x, per_y;
} Ramp;

/* Where rays meet a solid, as nearness: 1 / depth, which for a plane is a ramp. */
typedef struct SolidSetup {
    /* A curved side is at `middle` + `bulge` * the root of (`spread` + xx * x^2 + xy * x * y + yy * y^2). */
    Ramp middle, spread;
    float bulge, xx, xy, yy;
    /* The flat face that is toward the eye on each axis is at ray * face_scale + face_lift. */
    Vec face_scale, face_lift;
    float end_from;   /* Allows for rounding: where a cone's z is beyond this, it is on an end. */
    float end_radius; /* Of a cone's flat end, or 0 if neither is toward the eye. */
} SolidSetup;

/* The share of the light that the floor leaves to a point is at_eye + (per_depth + y * per_row) * depth. */
typedef struct FloorShade {
    float at_eye, per_depth, per_row;
} FloorShade;

typedef struct Solid {
    Shape shape;
    Bounds bounds;
    float nearest; /* No part of it has a smaller depth. */
    Vec centre;    /* In view space. */
    /* In its own space: the eye, and the ray through pixel (x, y), `ray + x * ray_x + y * ray_y`, where x and
     * y count from the top left of the bounds. */
    Vec eye, ray, ray_x, ray_y;
    SolidSetup setup;       /* With x and y counted in the same way. */
    Vec normal_scale;       /* Undoes the stretching of normals. */
    Vec to_light, to_rim;   /* Unit vectors along its own axes. */
    float radius, widening; /* A cone's radius is radius + widening * z. */
    /* It also lies between two slanting lines: x - slant * y is from `slant_left` to `slant_right`. */
    float slant, slant_left, slant_right;
    float end_top, end_bottom; /* The rows between which a cone's nearer end lies. */
    Vec colour, glow, stripes;
    float gloss;
    bool held; /* Part of the weapon, which is right beside the torch. */
    bool striped;
    uint8_t holes;    /* How many of every 16 pixels are left out, so that what is behind shows. */
    SkinLevel skin;   /* Its texels are NULL if it is smooth. */
    Vec texels;       /* How many lie along each axis, from the middle to the edge. */
    float skin_shift; /* In texels. It keeps neighbouring parts from looking alike. */
    Vec edge_widths;  /* How many widths of a worn edge lie along each axis. */
    FloorShade floor_shade;
    /* Its colour in the viewer's torch and in all other light. The kernel sets these. */
    Vec key, fill, glint;
} Solid;

/* Does once, from a solid's shape, eye and rays, what every ray that meets it would otherwise repeat. */
SolidSetup solid_setup_of(const Solid *solid);

/* A stamp on whatever wall, floor or ceiling lies in its plane. */
typedef struct Decal {
    Bounds bounds;
    Vec centre, normal, across, up;               /* In view space. */
    float across_from, across_to, up_from, up_to; /* It is cut off outside these. */
    SkinLevel stamp;
    float cosine, sine; /* Of its turn, times the texels in a cell. */
    Vec absorbed;       /* The share of each colour that it takes where it covers. */
    float lightening;
    Vec glow;
} Decal;

/* An upright ovoid of shining or dark mist. Where a ray passes through a share s of its diameter, and
 * k = min(s * density, 1), it hides opacity * k^2 of what is behind, and adds rim * k + core * k^4. */
typedef struct Glow {
    Bounds bounds;
    Lens lens;
    Vec centre;
    float width, height; /* Radii. */
    Vec rim, core;
    float opacity, density;
    bool flat;   /* A halo: it faces the viewer and only adds light, which is much quicker to draw. */
    bool soft;   /* Uses k^4 for k, which leaves no edge. */
    float waver; /* How far its rows sway, as a share of its width. */
    float taper; /* How much narrower it is at the top; negative for the bottom. */
    float phase; /* Of the swaying, in turns. */
} Glow;
