/* The game of release 0.1.0, frozen, since only its rules can play its recordings. Change no result here.
 *
 * This header is all that it takes from the live code: plumbing, and the first version of the generator. */
#pragma once

#include "common/base/fixed.h"
#include "common/base/hash.h"
#include "common/base/id_map.h"
#include "common/base/list.h"
#include "common/base/text.h"
#include "common/world/ghost_path.h"
#include "common/world/maze.h"

/* The live game has numbers of the same meaning, and is free to change them. */
#define V1_GENERATOR_VERSION 1
#define V1_NAME_SIZE 49
#define V1_DEPTH_MAX 9999
#define V1_VIEW_DISTANCE (16 * FIXED_ONE)
#define V1_NOTICE_TICKS TICKS_FROM_MS(300)
#define V1_GHOSTS_NEAR_MAX 128
#define V1_GHOST_SPEED_LIMIT FIXED_RATIO(15, 10 * TICKS_PER_SECOND)
