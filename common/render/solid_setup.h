/* Does once for a solid what every ray that meets it would otherwise repeat. */
#pragma once

#include "common/render/shapes.h"

/* From its shape, its eye and its rays. */
SolidSetup solid_setup_of(const Solid *solid);
