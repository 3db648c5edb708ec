/* What passes through walls: the wisp of a dead player, and the Gloam. */
#include "common/render/models.h"

void part_cold_flame(const ModelSpace *space, Vec base, float size, Vec colour, float phase) {
    ModelSpace fire = space_facing_viewer(space_scaled(space_moved(*space, base), size));
    phase += space->plan->view.seconds * 1.1F;
    fire.scale *= ease(1, 2.6F, hypotf(fire.origin.x, fire.origin.z) / fire.scale);
    add_halo(&fire, VEC(0, 0.8, 0), 2.6F, vec_scale(colour, 0.55F));
    add_glow(&fire, VEC(0, 1.15, 0), 0.82F, 1.5F + 0.1F * wave(phase * 2),
             (Mist){vec_scale(colour, 0.75F), VEC(0.2, 0.25, 0.2), 0.5F, 1, .waver = 0.65F, .taper = 0.85F,
                    .phase = phase});
    add_glow(&fire, VEC(0, 0.65, 0.1), 0.52F, 0.85F,
             (Mist){vec_scale(colour, 0.3F), VEC(0.5, 0.45, 0.4), 0.2F, 1, .waver = 0.4F, .taper = 0.7F,
                    .phase = phase * 2});
}

void model_wisp(ModelSpace space, const SceneThing *wisp) {
    if (!begin_item(&space, wisp, pixel_of(vec_scale(WISP_LIGHT, 255)), 0)) {
        return;
    }
    float phase = chance(wisp->id, 0);
    Vec colour = vec_mix(WISP_LIGHT, rgb(player_colour(wisp->look.colour)), 0.4F);
    space = space_moved(space, VEC(0, 0.48F + 0.025F * wave(space.plan->view.seconds * 0.5F + phase), 0));
    part_cold_flame(&space, VEC(0, 0, 0), 0.085F, colour, phase);
    part_motes(&space, 0.13F, 0.05F, -0.35F, colour);
    ModelSpace face = space_facing_viewer(space);
    for (int side = -1; side <= 1; side += 2) {
        add_glow(&face, VEC(side * 0.022, 0.06, 0.06), 0.012F, 0.02F,
                 (Mist){.opacity = 0.9F, .density = 1.8F});
    }
    /* The ring says whose it is. */
    ModelSpace ring = space_hovering(space, wisp, 0.02F);
    for (int i = 0; i < 5; i++) {
        ModelSpace bead = space_turned(ring, (float)i * TURN_RADIANS / 5);
        add_ovoid(&bead, VEC(0, 0, 0.12), VEC(0.022, 0.006, 0.006),
                  paint_shining(player_colour(wisp->look.colour)));
    }
}

static void gloam_face(const ModelSpace *face, float hunger) {
    Paint pale = {.colour = 0xc8b0ff, .glow = 0.9F};
    for (int side = -1; side <= 1; side += 2) {
        ModelSpace eye = space_rolled(space_moved(*face, VEC(side * 0.105, 0.09, 0)), (float)side * -0.45F);
        add_ovoid(&eye, VEC(0, 0, 0), VEC(0.062, 0.008F + 0.005F * hunger, 0.01), pale);
        add_halo(&eye, VEC(0, 0, 0.02), 0.12F, VEC(0.35, 0.2, 0.7));
        add_glint(&eye, VEC(0, 0, 0.02), 0.04F, VEC(0.6, 0.45, 1));
    }
    Paint teeth = {.colour = 0x584880, .glow = 0.15F + 0.5F * hunger};
    for (int i = -3; i <= 3; i++) {
        float x = (float)i * 0.036F;
        float lip = -0.05F - 2.4F * x * x;
        float jaw = -0.2F - 0.14F * hunger + 3 * x * x;
        add_cone(face, VEC(x, lip, 0), VEC(x * 0.9F, lip - 0.05F - 0.09F * chance(1, (uint64_t)i), 0), 0.008F,
                 0, teeth);
        add_cone(face, VEC(x * 0.8F + 0.014F, jaw, 0),
                 VEC(x * 0.8F + 0.014F, jaw + 0.03F + 0.06F * chance(2, (uint64_t)i), 0), 0.007F, 0, teeth);
    }
}

/* Black on black would be nothing, so a bruised light fringes it. It is a hole in whatever is behind. */
void model_gloam(ModelSpace space, const SceneThing *gloam) {
    (void)gloam;
    space = space_facing_viewer(space_moved(space, VEC(0, 0.5, 0)));
    add_lamp(&space, VEC(0, 0, 0), 3, VEC(0.4, 0.14, 0.9));
    float seconds = space.plan->view.seconds;
    float distance = vec_length(space.origin);
    /* It draws back from an eye that runs into it. */
    space = space_moved(space, VEC(0, 0, -most(0.95F - distance, 0)));
    /* Shrunk toward the eye it looks the same, but comes out of a wall that would hide it from its prey. */
    float shrink = mix(1, 0.25F, ease(3, 1.2F, distance));
    space = space_scaled(space, shrink);
    space.origin = vec_scale(space.origin, shrink);
    Vec fringe = VEC(0.2, 0.07, 0.42);
    add_glow(&space, VEC(0, 0, -0.1), 0.62F, 0.72F,
             (Mist){fringe, .opacity = 0.5F, .density = 1.15F, .soft = true});
    for (int i = -3; i <= 3; i++) {
        float out = (float)i * 0.14F;
        Mist tendril = {VEC(0.03, 0.01, 0.07), .opacity = 1,
                        .density = 1.7F,       .waver = 1,
                        .taper = -0.9F,        .phase = seconds * 0.45F + (float)i * 0.37F};
        add_glow(&space, VEC(out, -0.22F + out * out * 0.5F, 0), 0.085F, 0.36F, tendril);
        tendril.taper = 0.95F;
        add_glow(&space, VEC(out * 0.8F, 0.3F - out * out * 0.7F, 0), 0.06F, 0.28F, tendril);
    }
    add_glow(&space, VEC(0, 0.04, 0), 0.38F, 0.4F,
             (Mist){.opacity = 1, .density = 1.9F, .waver = 0.08F, .taper = -0.25F, .phase = seconds * 0.4F});
    ModelSpace face = space_scaled(space_moved(space, VEC(0, 0.03, 0.39)), 0.8F);
    gloam_face(&face, ease(4, 1, distance));
}
