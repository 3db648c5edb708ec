/* Plays one case of expeditions, and prints how they went. */
#pragma once

#include "tests/bench/games/expedition_trial.h"

/* The games' seeds count on from the one in `desc`. */
void expedition_report(ExpeditionDesc desc, size_t games, bool prints_each);
