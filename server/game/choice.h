/* Which party's world an arrival goes to. */
#pragma once

#include "server/game/worlds.h"

/* For GameCommand.world: that of the named party or the hero's own, or else an open one with room. */
uint32_t worlds_choose(const Worlds *worlds, const Arrival *arrival);
