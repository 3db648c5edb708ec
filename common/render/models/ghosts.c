/* Ghosts, and the sparks of a shot. */
#include "common/render/models.h"

#define PATH_TICKS (4 * TICKS_PER_SECOND)
#define PATH_STEPS 24
#define PATH_RANGE 11.0F

/* Two hollow eyes and a mouth that opens as it swells. They are drawn where the body's front is. */
static void face(const ModelSpace *space, float anger, float presence) {
    Mist hollow = {.opacity = 0.92F * presence, .density = 1.4F, .taper = -0.5F};
    for (int side = -1; side <= 1; side += 2) {
        add_glow(space, VEC(side * 0.25, 0.16, 0.6), 0.16F, 0.23F - 0.08F * anger, hollow);
        add_halo(space, VEC(side * 0.23, 0.16, 0.66), 0.06F + 0.03F * anger,
                 vec_scale(VEC(2, 1.5, 0.7), presence));
    }
    hollow.taper = -0.7F;
    hollow.waver = 0.2F;
    hollow.phase = space->plan->view.seconds;
    add_glow(space, VEC(0, -0.3, 0.62), 0.12F + 0.1F * anger, 0.2F + 0.08F * anger, hollow);
}

void model_drifter(ModelSpace space, const SceneThing *ghost) {
    if (ghost->look.pose == POSE_BANISHED || !(ghost->radius > 0.005F)) {
        return;
    }
    float radius = ghost->radius;
    float phase = space.plan->view.seconds * 0.35F + chance(ghost->id, 0);
    float presence = ghost->look.pose == POSE_REGENERATING ? 0.35F : 1;
    bool attacking = ghost->look.pose == POSE_SWELLING || ghost->look.pose == POSE_BURSTING;
    float anger = attacking ? 0.5F + 0.5F * ease(0.25F, 0.6F, radius) : 0;
    float flash = space.flash;
    space = space_facing_viewer(space_moved(space, VEC(0, GHOST_HEIGHT, 0)));
    add_lamp(&space, VEC(0, 0, 0), 1.7F + radius, vec_scale(VEC(1, 0.09, 0.07), (1.3F + anger) * presence));
    if (!space_is_seen(&space, radius * 1.7F)) {
        return;
    }
    space = space_scaled(space, radius);

    /* The trimmings go once it is large or near, where only its reach matters. */
    float distance = vec_length(space.origin) / radius;
    float small = ease(0.8F, 0.4F, radius) * ease(1.6F, 2.6F, distance);
    for (int i = -1; i <= 1 && small > 0; i++) {
        Mist wisp = {vec_scale(VEC(0.42, 0.02, 0.04), small * presence),
                     {0, 0, 0},
                     0.3F * small * presence,
                     1,
                     false,
                     0.9F,
                     -0.9F,
                     phase * 2 + (float)i * 0.3F,
                     false};
        add_glow(&space, VEC(i * 0.42, -0.85 + 0.15 * i * i, 0), 0.36F, 0.8F, wisp);
    }

    float breath = 1 + 0.09F * wave(phase) * ease(1.5F, 0.4F, radius);
    /* From inside it stays thin enough to find the way out, and in the dark not to dazzle. */
    float body = presence * mix(space.plan->darkness.is_dark ? 0.26F : 0.62F, 1, ease(0.7F, 1.6F, distance));
    Vec core = vec_mix(vec_mix(VEC(0.4, 0.06, 0.05), VEC(0.45, 0.2, 0.08), anger * ease(0.8F, 2, distance)),
                       VEC(0.6, 0.85, 0.8), flash);
    Mist mist = {vec_scale(VEC(0.5, 0.02, 0.05), body),
                 vec_scale(core, body),
                 0.97F * body,
                 1,
                 false,
                 0.08F * small,
                 -0.22F * small,
                 phase * 2,
                 false};
    add_glow(&space, VEC(0, 0, 0), 1 / sqrtf(breath), 1.08F * breath, mist);

    float features = presence * ease(1.05F, 1.6F, distance);
    if (features > 0) {
        /* The face stops growing, so that it stays between floor and ceiling. */
        float size = least(1, 0.55F / radius);
        ModelSpace front = space_scaled(space_moved(space, VEC(0, 0, 0.6F * (1 - size))), size);
        face(&front, anger, features);
    }
}

/* It sinks to just above the floor, since at the height of the eye every path would be the same level line.
 */
void model_ghost_path(Plan *plan, const SceneThing *ghost) {
    ModelSpace eye = space_at(plan, plan->view.position, plan->view.heading);
    Vec from = view_point(&plan->view, ghost->position, 0);
    float sight = plan->darkness.night_sight * ease(PATH_RANGE, PATH_RANGE - 3, vec_length(from));
    from.y = GHOST_HEIGHT - 0.2F;
    Ghost path = {.anchor = ghost->anchor, .key = ghost->id};
    for (int i = 1; i <= PATH_STEPS && sight > 0; i++) {
        float share = (float)i / PATH_STEPS;
        Vec to = view_point(&plan->view,
                            ghost_place(&path, ghost->shove, plan->tick + i * PATH_TICKS / PATH_STEPS), 0);
        to.y = mix(from.y, 0.04F, 0.3F);
        /* A ripple runs along it, which tells the way that the ghost will go. */
        float ripple = plan->no_flashes ? 1 : 1 + 0.3F * wave(share * 4 - plan->view.seconds);
        Paint thread = {.colour = 0xff6878, .glow = 0.11F + sight * ripple * mix(0.6F, 0.16F, share)};
        /* Never under a pixel wide, or it would break into dots. */
        float radius = most(0.0022F * sight, 0.6F * most(from.z, to.z) / eye.lens.focal);
        add_cone(&eye, from, to, radius, radius, thread);
        if (i % (PATH_STEPS * TICKS_PER_SECOND / PATH_TICKS) == 0) {
            add_halo(&eye, to, 0.05F, vec_scale(VEC(0.9, 0.25, 0.3), sight * (1.2F - share)));
        }
        from = to;
    }
}
