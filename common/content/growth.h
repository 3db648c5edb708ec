/* A number that rises with a depth, a level or the like. */
#pragma once

#include "common/base/util.h"

typedef struct Growth {
    int32_t base;
    int32_t gain;
    int32_t every; /* Steps for each gain. 0 counts as 1. */
    int32_t most;  /* 0 for no limit. */
} Growth;

static inline int32_t growth_at(Growth growth, int32_t steps) {
    int32_t value = growth.base + growth.gain * steps / MAX(growth.every, 1);
    return growth.most ? MIN(value, growth.most) : value;
}
