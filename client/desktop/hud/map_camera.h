/* Which part of the maze the open map shows, and the keys, mouse and gamepad that move it. */
#pragma once

#include "client/desktop/draw/canvas.h"
#include "common/os/clock.h"

#include <SDL.h>

/* All zero is centred on the hero, at the usual scale. */
typedef struct MapCamera {
    Point offset; /* From the hero, in cells. */
    int zoom;     /* In steps from the usual scale. Positive is closer. */
    bool is_dragging;
    bool is_panning[4]; /* Right, down, left and up. */
} MapCamera;

/* The side of a cell, in units. */
float map_camera_scale(const MapCamera *camera);

/* Also lets go of whatever is held. */
void map_camera_centre(MapCamera *camera);

/* Returns whether the event was the map's alone. `units_per_point` converts the mouse's motion. */
bool map_camera_take_event(MapCamera *camera, const SDL_Event *event, float units_per_point);

bool map_camera_moves(const MapCamera *camera);
void map_camera_update(MapCamera *camera, Micros elapsed);
