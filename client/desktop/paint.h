/* Draws and presents one frame of whichever screen shows. */
#pragma once

#include "client/desktop/app.h"

void paint_frame(App *app);
