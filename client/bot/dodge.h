/* Keeping out of harm's way. */
#pragma once

#include "client/core/view.h"

/* Sets `walk` and returns true if a ghost is about to burst or touch, or, if `minds_hunters`, one of those is
 * close. */
bool dodge_evade(const View *view, bool minds_hunters, Offset *walk);

/* Bends a walk round the nearest of the things that have any of these traits, unless it is spent. */
Offset dodge_hazards(const View *view, uint32_t traits, Offset walk);
