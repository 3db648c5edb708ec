#include "common/render/wounds.h"

#include "common/render/effect_looks.h"
#include "common/render/models.h"

/* For a body of this radius. A larger one moves less. */
#define USUAL_RADIUS 0.28F
#define FLINCH_LEAN 0.3F
#define FLINCH_SHOVE 0.06F

/* No body that lies on the floor is higher than this many of its radii. */
#define LYING_RADII 1.6F

static ModelSpace flinched(ModelSpace space, Vec push, float flinch) {
    Axes axes = {space.right, space.up, space.ahead, {0, 0, 0}};
    axes_rotate(&axes, vec_cross(VEC(0, 1, 0), push), FLINCH_LEAN * flinch);
    space.right = axes.x;
    space.up = axes.y;
    space.ahead = axes.z;
    space.origin = vec_add(space.origin, vec_scale(push, FLINCH_SHOVE * flinch));
    return space;
}

/* The body is built as it stood, with its clock stopped, so that each part starts from the same place in
 * every frame. */
static void build_broken(ModelSpace space, SceneThing thing, Vec push, const SubstanceLook *look) {
    Breakup breakup = {space.origin,
                       space.right,
                       space.ahead,
                       push,
                       thing.wound.dead_seconds,
                       thing.wound.decay,
                       look->bounce,
                       look->death == DEATH_DISSOLVES};
    if (breakup.dissolves && breakup.age >= DISSOLVING_SECONDS) {
        return;
    }
    Viewport *view = &space.plan->view;
    float seconds = view->seconds;
    space.breakup = &breakup;
    thing.progress = 0;
    view->seconds = 0;
    model_of(thing.look.kind)(space, &thing);
    view->seconds = seconds;
}

void wounds_build(ModelSpace space, const SceneThing *thing) {
    const SceneWound *wound = &thing->wound;
    const ThingRow *row = thing_row(thing->look.kind);
    if (wound->flinch > 0 || wound->dead_seconds > 0) {
        float bearing = wound->heading - space.plan->view.heading;
        Vec push = {sinf(bearing), 0, cosf(bearing)};
        const SubstanceLook *look = &substance_looks[row->made_of];
        if (wound->dead_seconds > 0 && look->death != DEATH_FALLS) {
            build_broken(space, *thing, push, look);
            return;
        }
        float radius = most(fixed_cells(row->radius), USUAL_RADIUS);
        space = flinched(space, push, wound->flinch * USUAL_RADIUS / radius);
        space.origin.y -= wound->decay * LYING_RADII * radius;
    }
    model_of(thing->look.kind)(space, thing);
}
