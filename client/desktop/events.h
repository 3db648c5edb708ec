/* Routes the window's events to the screen that shows. */
#pragma once

#include "client/desktop/app.h"

void events_read(App *app);
