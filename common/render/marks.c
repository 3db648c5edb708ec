#include "common/render/marks.h"

#include "common/render/outline.h"

/* A step on the map, in view space. */
static Vec toward(const Viewport *view, Side side) {
    Vec east = {-view->ahead_y, 0, view->ahead_x};
    Vec south = {view->ahead_x, 0, view->ahead_y};
    return vec_scale(side == SIDE_EAST || side == SIDE_WEST ? east : south,
                     side == SIDE_EAST || side == SIDE_SOUTH ? 1 : -1);
}

static Side turned(Side side, unsigned quarters) {
    return (Side)((side + quarters) % SIDE_COUNT);
}

static void plan_mark(Plan *plan, const SceneMark *mark) {
    const Viewport *view = &plan->view;
    bool is_on_wall = mark->height > 0 && mark->height < 1;
    Side along = turned(mark->facing, 1);
    Decal decal = {.centre = view_point(view, mark->position, mark->height),
                   .normal = is_on_wall ? toward(view, mark->facing) : VEC(0, 1 - 2 * mark->height, 0),
                   .across = toward(view, along),
                   .up = is_on_wall ? VEC(0, 1, 0) : toward(view, mark->facing)};
    float radius = mark->radius;
    float squarely = -vec_dot(decal.normal, vec_unit(decal.centre));
    float pixels = 2 * radius * view->lens.focal / most(decal.centre.z, radius);
    decal.bounds =
        outline_of_ovoid(view, &view->lens, decal.centre, radius, is_on_wall ? radius : radius * 0.02F);
    if (squarely <= 0 || pixels < 2 || !outline_trim(plan, &decal.bounds, decal.centre.z - radius)) {
        return;
    }
    decal.across_from = -least(mark->room[turned(along, 2)], radius);
    decal.across_to = least(mark->room[along], radius);
    decal.up_from = is_on_wall ? -radius : -least(mark->room[turned(mark->facing, 2)], radius);
    decal.up_to = is_on_wall ? radius : least(mark->room[mark->facing], radius);
    decal.stamp = stamp_level(mark->stamp, pixels * sqrtf(squarely) * 1.4F);
    float texels = (float)decal.stamp.size / (2 * radius);
    decal.cosine = cosf(mark->turn) * texels;
    decal.sine = sinf(mark->turn) * texels;
    decal.absorbed = vec_scale(vec_sub(VEC(1, 1, 1), rgb(mark->tint)), mark->strength);
    decal.lightening = mark->strength;
    decal.glow = vec_scale(rgb(mark->glow),
                           mark->heat * ease(VIEW_CELLS, VIEW_CELLS * 0.55F, vec_length(decal.centre)));
    band_list_add(plan->band_decals, view, plan->decal_count, decal.bounds);
    plan->decals[plan->decal_count++] = decal;
}

void marks_plan(Plan *plan, const Scene *scene) {
    plan->decal_count = 0;
    for (size_t i = 0; i < scene->mark_count; i++) {
        plan_mark(plan, &scene->marks[i]);
    }
}
