/* The weapon that the use key would take up. */
#pragma once

#include "client/core/view.h"

/* The nearest one at hand of a kind that the viewer lacks, or THING_NONE. */
ThingKind lying_weapon_at_hand(const View *view);
