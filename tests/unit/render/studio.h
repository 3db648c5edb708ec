/* Sets up scenes for the renderer's tests, and compares the frames. */
#pragma once

#include "common/render/ascii.h"

#define STUDIO_WIDTH 320
#define STUDIO_HEIGHT 180

typedef struct Studio {
    Renderer *renderer;
    Maze *maze;
    VaultDoors doors;
    Scene scene;
    Frame before, after;
} Studio;

/* cmocka's group fixtures. */
int studio_open(void **state);
int studio_close(void **state);

/* Each starts a scene that faces east, with no weapon. */

/* No walls at all for some way, from the middle of `cell`, which must be on a sector's first row. */
void studio_open_floor(Studio *studio, Cell cell);

/* A long straight wall stands half a cell ahead. */
void studio_facing_wall(Studio *studio);

/* An ordinary maze, looking down a few open cells. */
void studio_corridor(Studio *studio, Depth depth);

/* Faces a vault's gate from its doorstep. */
void studio_at_gate(Studio *studio);

Position studio_ahead(const Studio *studio, double ahead, double right);
SceneThing *studio_add_thing(Studio *studio, ThingKind kind, double ahead, double right);
SceneThing *studio_add_ghost(Studio *studio, double ahead, double right, double radius);

/* Turns the scene into an expedition's, with a torch that holds so many seconds of oil. */
void studio_darken(Studio *studio, int oil_seconds);

/* A corridor with a bit of everything in it. */
void studio_busy_scene(Studio *studio, Depth depth);

void studio_draw_before(Studio *studio);

/* Draws the scene again, and returns how many pixels have changed by more than `tolerance` in any channel. */
int studio_changes(Studio *studio, int tolerance);

/* From 0 to 255, over all three channels. */
float frame_brightness(Frame frame);

int pixel_difference(uint32_t a, uint32_t b);
int frame_changes(Frame a, Frame b, int tolerance);

static inline uint32_t pixel_at(Frame frame, int x, int y) {
    return frame.pixels[y * frame.stride + x];
}
