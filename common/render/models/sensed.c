/* What second sight shows. Each thing is shrunk toward the eye until it is nearer than any wall, which leaves
 * its place and size in the picture as they were. */
#include "common/render/models.h"
#include "common/world/ghost_path.h"

#define SENSED_DEPTH 0.13F
#define NEAREST_SENSED 0.4F
#define GHOST_RANGE 10.0F
#define PATH_TICKS (4 * TICKS_PER_SECOND)
#define PATH_STEPS 16
#define PATH_HEIGHT 0.04F

static Vec drawn_near(Vec point) {
    return vec_scale(point, SENSED_DEPTH / point.z);
}

/* As something held, it lights nothing and is not taken for a part that has hit the eye. */
static ModelSpace space_drawn_near(ModelSpace space) {
    space.scale *= SENSED_DEPTH / space.origin.z;
    space.origin = drawn_near(space.origin);
    space.held = true;
    return space;
}

void model_sensed_enemy(ModelSpace space, const SceneThing *enemy) {
    Plan *plan = space.plan;
    if (space.origin.z < NEAREST_SENSED) {
        return;
    }
    float strength = plan->darkness.second_sight * mix(0.45F, 1, ease(VIEW_CELLS, 3, space.origin.z));
    bool is_awake = enemy->look.pose != POSE_ASLEEP;
    Vec tint = vec_scale(is_awake ? VEC(0.74, 0.42, 1) : VEC(0.36, 0.4, 0.8), strength);
    int first = plan->solid_count;
    model_of(enemy->look.kind)(space_drawn_near(space), enemy);
    for (Solid *solid = plan->solids + first; solid < plan->solids + plan->solid_count; solid++) {
        /* Its pale and dark parts stay apart, so that it is more than a blot. */
        float lightness = vec_dot(vec_add(solid->colour, solid->glow), VEC(0.3, 0.55, 0.15));
        solid->glow = vec_scale(tint, 0.4F + 0.8F * least(lightness, 1));
        solid->colour = VEC(0, 0, 0);
        solid->gloss = 0;
    }
}

void model_sensed_ghost(Plan *plan, const SceneThing *ghost) {
    ModelSpace eye = space_at(plan, plan->view.position, plan->view.heading);
    eye.held = true;
    Vec from = view_point(&plan->view, ghost->position, 0);
    float sight = plan->darkness.second_sight * ease(GHOST_RANGE, GHOST_RANGE - 3, vec_length(from));
    Vec floor = eye.origin;
    eye.origin = VEC(0, 0, 0);
    from = vec_add(floor, VEC(from.x, GHOST_HEIGHT, from.z));
    if (sight > 0 && from.z > 2 * NEAREST_SENSED && ghost->is_sensed) {
        float radius = ghost->radius * SENSED_DEPTH / from.z;
        add_glow(&eye, drawn_near(from), radius, radius,
                 (Mist){.rim = vec_scale(VEC(0.5, 0.13, 0.2), sight), .density = 1.6F});
    }
    Ghost path = {.anchor = ghost->anchor, .key = ghost->id};
    for (int i = 1; i <= PATH_STEPS && sight > 0; i++) {
        float share = (float)i / PATH_STEPS;
        Vec to = view_point(&plan->view, ghost_position(&path, plan->tick + i * PATH_TICKS / PATH_STEPS), 0);
        to.y = mix(from.y, floor.y + PATH_HEIGHT, 0.35F);
        if (least(from.z, to.z) > NEAREST_SENSED) {
            float ripple = plan->no_flashes ? 1 : 1 + 0.3F * wave(share * 4 - plan->view.seconds);
            float radius = SENSED_DEPTH * most(0.006F / to.z, 0.7F / eye.lens.focal);
            add_cone(&eye, drawn_near(from), drawn_near(to), radius, radius,
                     (Paint){.colour = 0xff6878, .glow = 0.11F + sight * ripple * mix(0.8F, 0.3F, share)});
        }
        from = to;
    }
}
