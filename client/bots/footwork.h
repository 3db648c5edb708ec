/* Keeping out of harm's way. */
#pragma once

#include "client/core/view.h"

/* Sets `walk` and returns true if a ghost is about to burst or touch, or, if `minds_hunters`, one of those is
 * close. */
bool footwork_evade(const View *view, bool minds_hunters, Offset *walk);

/* Bends a walk round the nearest of the things whose ThingKind bits are in `kinds`, unless it is spent. */
Offset footwork_skirt(const View *view, uint32_t kinds, Offset walk);
