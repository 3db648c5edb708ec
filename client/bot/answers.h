/* What a practised player does about each kind of enemy, going by its row and by what shows of it. */
#pragma once

#include "client/core/view.h"

/* How much less pressing a target is than its distance says, in percent. 0 for one not worth a shot. */
int answers_target_percent(const View *view, const ViewEntity *hunter);

/* Whether its shield is toward the viewer, and it is near enough to lower it soon. */
bool answers_awaits_opening(const View *view, const ViewEntity *hunter);

/* Whether something that feeds on an open flame is after the viewer's. */
bool answers_hides_flame(const View *view);

/* Sets `walk` and returns true if an arrow or a leap is aimed at the viewer, or a slam is about to fall. */
bool answers_sidestep(const View *view, Offset *walk);

/* Whether to stand still in place of walking that way: for a procession's beat, or because a ghost's thread
 * shows that it will soon have drifted clear. */
bool answers_waits_for_ghosts(const View *view, Offset walk);
