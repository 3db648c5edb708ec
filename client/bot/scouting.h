/* What a wisp points out to those who still stand. */
#pragma once

#include "client/core/view.h"

/* The nearest of what matters most: a hunter on the move, a lantern to fetch, and then oil. Its target is
 * THING_NONE if there is nothing, or the wisp's own marker already stands there. */
Mark scouting_find(const View *view);
