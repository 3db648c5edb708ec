/* Draws and presents one frame of whichever screen shows. */
#pragma once

#include "client/desktop/app.h"

void paint_frame(App *app);

/* Lists the screen's items and places them, as they will be drawn. */
Canvas app_lay_out(App *app);
