/* The camera as one frame needs it. View space has x to the right, y up and z ahead, from the eye. */
#pragma once

#include "common/render/vec.h"

#define VIEW_CELLS ((float)VIEW_DISTANCE / FIXED_ONE)

/* The ray through a point of the frame is ((x - centre_x) / focal, (horizon - y) / focal, 1). */
typedef struct Lens {
    float focal, centre_x, horizon;
} Lens;

typedef struct Viewport {
    int width, height;
    Lens lens;
    Position position;
    float heading;
    float ahead_x, ahead_y; /* On the map. To the right is (-ahead_y, ahead_x). */
    float pitch;
    float blur; /* Textures lose detail finer than this many texels. At least 0.5. */
    bool filters_walls;
    float plane_light; /* Scales the light on floor and ceiling. */
    float eye_height;  /* Kept between floor and ceiling. */
    /* Wraps each hour, so motions at whole hundredths of a turn a second never jump. */
    float seconds;
} Viewport;

Viewport view_of(const Scene *scene, int width, int height);

Lens lens_of(int width, int height, float field_of_view, float pitch);

/* In view space. */
Vec view_point(const Viewport *view, Position position, float height);
