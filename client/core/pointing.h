/* What a player points at when they mark. */
#pragma once

#include "client/core/view.h"

/* The thing as it seems: a disguise is kept up. */
Mark pointing_at(const ViewEntity *thing);

/* The thing nearest to the crosshair that can be seen, or else the door or the place that it rests on. */
Mark pointing_at_aim(const View *view);
