/* Which materials and colours a place has. */
#pragma once

#include "common/render/materials.h"
#include "common/render/vec.h"

typedef struct Theme {
    Material wall, floor, ceiling;
    Vec tint; /* Of the walls. */
} Theme;

/* `region` is from maze_region. */
Theme theme_of_region(Stratum stratum, uint32_t region, Depth depth);
Theme theme_of_vault(Stratum stratum, Depth depth);
Theme theme_of_camp(void);

/* The cold light that is there without any torch. */
Vec theme_gloom(Stratum stratum, Depth depth);

/* What the air does to the colour of the viewer's own light. */
Vec theme_air(Stratum stratum);
