/* The kernel's steps. Every file in this folder is compiled once for each instruction set. */
#pragma once

#include "common/render/plan.h"

#define JOIN_NAME(name, isa) name##_##isa
#define EXPAND_NAME(name, isa) JOIN_NAME(name, isa)
#define ISA_NAME(name) EXPAND_NAME(name, KERNEL_ISA)

/* The most tiles over which the light on floor and ceiling is blended. */
#define STRETCH_MAX 8

void ISA_NAME(walls_measure)(Plan *plan);
void ISA_NAME(walls_light)(Plan *plan);
void ISA_NAME(solids_light)(Plan *plan);

/* In the order in which they draw. */
void ISA_NAME(planes_draw)(const Plan *plan, const Band *band);
void ISA_NAME(walls_draw)(const Plan *plan, const Band *band);
void ISA_NAME(decals_draw)(const Plan *plan, const Band *band);
void ISA_NAME(solids_draw)(const Plan *plan, const Band *band);
void ISA_NAME(glows_draw)(const Plan *plan, const Band *band);
void ISA_NAME(grade_band)(const Plan *plan, const Band *band);

/* For each row of a band: the sample row above it, and the weights of that and the next. */
typedef struct SampleBlend {
    _Alignas(64) int32_t above[TILE];
    uint32_t weights[2][TILE];
} SampleBlend;

/* For walls_draw. A strip is sampled once its light is known, for all the bands that share that. */
void ISA_NAME(close_walls_measure)(const Plan *plan, const Band *band, SampleBlend *blend);
void ISA_NAME(close_walls_sample)(const Plan *plan, const Band *band, int tile);
void ISA_NAME(close_walls_draw)(const Plan *plan, const Band *band, const SampleBlend *blend, int tile);

/* The ray through the middle of a row climbs this much for each cell of depth. */
static inline float row_slope(const Lens *lens, int row) {
    return (lens->horizon - (float)row - 0.5F) / lens->focal;
}

static inline bool wall_fills_band(const Strip *strip, const Band *band) {
    float first = (float)band->top + 0.5F;
    return first >= strip->lowest_top && first + (TILE - 1) < strip->highest_bottom;
}
