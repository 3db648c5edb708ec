/* Routes the window's events to the screen that shows. */
#pragma once

#include "client/desktop/app.h"

void events_read(App *app);

/* Acts on one event, as if it had come from SDL's queue. */
void events_take(App *app, const SDL_Event *event);
