/* What the keys, the mouse and a gamepad do to a recording that is open. */
#pragma once

#include "client/desktop/viewer/timeline.h"

/* `pointer` is in the units of `canvas`, which has its normal size. Returns whether the event was used. */
bool viewer_take_event(Viewer *viewer, const SDL_Event *event, Press press, const Canvas *canvas,
                       Point pointer);

/* Follows a drag, and whatever is held down to wind. Call it once a frame. Returns whether either is going
 * on. */
bool viewer_follow_held(Viewer *viewer, const Inputs *inputs, const Canvas *canvas, Micros elapsed);
