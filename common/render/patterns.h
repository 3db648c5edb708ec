/* What each material looks like. */
#pragma once

#include "common/render/masonry.h"

Dab pattern_dab(Material material, Spot spot);
