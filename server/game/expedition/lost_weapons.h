/* The weapons of those who came before. They lie by their bones, on side ways of each depth. */
#pragma once

#include "server/game/core/state.h"

/* For a depth that has just begun. A larger party finds more, and no two of a depth's are alike. */
void lost_weapons_lay(Game *game);
