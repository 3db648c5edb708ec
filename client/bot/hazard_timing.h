/* Timing a stratum's hazards, from the warnings that a person would see or hear. */
#pragma once

#include "client/core/view.h"

/* Holds a walk back from a hazard that has given its warning, or leads out of one. Whoever `is_heedless`
 * notices only the strike itself. */
Offset hazard_timing_walk(const View *view, Offset walk, bool is_heedless);

/* The way to dry ground next to a viewer who is wading. Zero if there is none, or no need. */
Offset hazard_timing_way_ashore(const View *view);
