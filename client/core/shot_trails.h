/* The beams and streaks that show where shots go. */
#pragma once

#include "client/core/view.h"

/* The viewer's, and those of the other players in view. */
void shot_trails_show(const View *view, Scene *scene);
