#include "common/render/kernel/shading.h"

#define QUOTE(name) #name
#define QUOTED(name) QUOTE(name)

static void light(Plan *plan) {
    ISA_NAME(walls_light)(plan);
    ISA_NAME(solids_light)(plan);
}

static void draw_backcloth(const Plan *plan, const Band *band) {
    for (ptrdiff_t row = 0; row < TILE; row++) {
        for (int x = 0; x < plan->strip_count * TILE; x++) {
            band->pixels[row * band->stride + x] = plan->backcloth;
        }
    }
}

static void draw_band(const Plan *plan, Band *band) {
    const Viewport *view = &plan->view;
    for (int row = 0; row < TILE; row++) {
        float slope = row_slope(&view->lens, band->top + row);
        float height = slope > 0 ? 1 - view->eye_height : view->eye_height;
        band->slopes[row] = slope;
        band->plane_depths[row] = height / most(fabsf(slope), height / VIEW_CELLS);
        for (int i = 0; i < BLOCK_WIDTH; i++) {
            band->plane_nearness[row % 2][row / 2][i] = 1 / band->plane_depths[row];
        }
    }
    memset(band->has_depths, 0, (size_t)plan->strip_count * sizeof *band->has_depths);
    if (band->top % plan->light_rows == 0) {
        memset(band->has_light, 0, (size_t)plan->strip_count * sizeof *band->has_light);
    }
    ISA_NAME(planes_draw)(plan, band);
    ISA_NAME(walls_draw)(plan, band);
    ISA_NAME(decals_draw)(plan, band);
    if (plan->backcloth) {
        draw_backcloth(plan, band);
    }
    ISA_NAME(solids_draw)(plan, band);
    ISA_NAME(glows_draw)(plan, band);
    ISA_NAME(grade_band)(plan, band);
}

const Kernel ISA_NAME(kernel) = {QUOTED(KERNEL_ISA), ISA_NAME(walls_measure), light, draw_band};
