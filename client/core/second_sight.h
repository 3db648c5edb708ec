/* What second sight adds to the picture. */
#pragma once

#include "client/core/view.h"

/* For a scene that holds all its things. */
void second_sight_show(const View *view, Scene *scene);
