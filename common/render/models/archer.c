/* A blindfolded skeleton with a bow as tall as itself, and the arrows of others still in its back. */
#include "common/render/models.h"

#define ARCHER_LIGHT 0xff5030

/* It lies along z, with its point at the origin. */
static void arrow(const ModelSpace *space, float heat) {
    add_cone(space, VEC(0, 0, -0.42), VEC(0, 0, -0.04), 0.005F, 0.005F, paint_wood);
    add_cone(space, VEC(0, 0, -0.06), VEC(0, 0, 0), 0.016F, 0,
             heat > 0 ? paint_shining(ARCHER_LIGHT) : paint_iron);
    add_ovoid(space, VEC(0, 0, -0.38), VEC(0.022, 0.003, 0.045), paint_of(SUBSTANCE_FUR, 0x802020));
    add_ovoid(space, VEC(0, 0, -0.38), VEC(0.003, 0.022, 0.045), paint_of(SUBSTANCE_FUR, 0x802020));
    if (heat > 0) {
        add_halo(space, VEC(0, 0, 0.02), 0.03F + 0.07F * heat, vec_scale(rgb(ARCHER_LIGHT), 2 * heat));
    }
}

void model_arrow(ModelSpace space, const SceneThing *thing) {
    (void)thing;
    add_lamp(&space, VEC(0, 0.45, 0), 1.2F, rgb(ARCHER_LIGHT));
    if (space_is_seen(&space, 0.45F) && hypotf(space.origin.x, space.origin.z) > 0.2F) {
        space = space_moved(space, VEC(0, 0.44, 0));
        arrow(&space, 1);
    }
}

/* The grip is at the origin. Returns where the string is held. */
static Vec bow(const ModelSpace *space, float drawn) {
    Vec nock = VEC(0, 0, -0.08F - 0.22F * drawn);
    Paint horn = paint_of(SUBSTANCE_WOOD, 0x4c3020);
    for (int side = -1; side <= 1; side += 2) {
        float up = (float)side;
        Vec belly = VEC(0, up * 0.18F, -0.01F - 0.02F * drawn);
        Vec bend = VEC(0, up * (0.33F - 0.02F * drawn), -0.08F - 0.06F * drawn);
        add_cone(space, VEC(0, 0, 0), belly, 0.016F, 0.014F, horn);
        add_cone(space, belly, bend, 0.014F, 0.009F, horn);
        add_cone(space, bend, vec_add(bend, VEC(0, up * 0.08F, 0.04)), 0.01F, 0, paint_bone);
        add_cone(space, bend, nock, 0.003F, 0.003F, paint_bone);
    }
    return nock;
}

static void archer_head(const ModelSpace *head, Stance stance, Paint rags) {
    add_ovoid(head, VEC(0, 0.005, 0), VEC(0.044, 0.052, 0.05), paint_bone);
    add_ovoid(head, VEC(0, -0.036, 0.026), VEC(0.026, 0.016, 0.024), paint_striped(paint_bone, VEC(4, 0, 0)));
    add_ovoid(head, VEC(0.006, -0.075F - 0.015F * stance.raised, 0.02), VEC(0.024, 0.012, 0.026), paint_bone);
    add_ovoid(head, VEC(0, -0.014, 0.046), VEC(0.006, 0.01, 0.005), paint_void);
    /* The blindfold has slipped from one eye. */
    ModelSpace band = space_rolled(*head, 0.45F);
    add_cone(&band, VEC(0, 0.002, 0), VEC(0, 0.026, 0), 0.052F, 0.05F, rags);
    add_cone(head, VEC(0.03, 0.01, -0.04), VEC(0.09, -0.16, -0.09), 0.014F, 0.002F, rags);
    add_ovoid(head, VEC(-0.02, 0.002, 0.042), VEC(0.014, 0.014, 0.01), paint_void);
    part_eye(head, stance, VEC(-0.02, 0.002, 0.05), VEC(0.006, 0.006, 0.005));
}

void model_archer(ModelSpace space, const SceneThing *enemy) {
    Stance stance;
    if (!begin_enemy(&space, enemy, ARCHER_LIGHT, &stance)) {
        return;
    }
    bool draws = enemy->look.pose == POSE_WINDING_UP;
    float aims = draws                               ? stance.raised
                 : enemy->look.pose == POSE_STRIKING ? ease(1, 0.6F, enemy->progress)
                                                     : 0;
    Paint rags = paint_of(SUBSTANCE_CLOTH, 0x70241c);
    float hip = 0.44F - 0.26F * stance.rest - 0.1F * stance.fallen - 0.04F * aims;
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        Vec foot = VEC(out * (0.07F + 0.06F * aims), 0.012, out * stance.stride * 0.11F);
        Vec knee = VEC(out * 0.085F, 0.23, foot.z / 2 + 0.04F + 0.14F * stance.rest);
        add_cone(&space, VEC(out * 0.04F, hip, 0), knee, 0.015F, 0.011F, paint_bone);
        add_ball(&space, knee, 0.019F, paint_bone);
        add_cone(&space, knee, foot, 0.012F, 0.008F, paint_bone);
        add_ovoid(&space, vec_add(foot, VEC(0, 0, 0.03)), VEC(0.018, 0.011, 0.05), paint_bone);
        add_cone(&space, VEC(out * 0.03F, hip, 0.02), VEC(out * 0.05F, hip - 0.2F + 0.04F * out, 0.04), 0.04F,
                 0.004F, rags);
    }
    ModelSpace trunk = space_tipped(space_moved(space, VEC(0, hip, 0)),
                                    0.2F * (1 - aims) + 0.5F * stance.rest + 0.8F * stance.fallen);
    add_ovoid(&trunk, VEC(0, 0, 0), VEC(0.058, 0.028, 0.036), paint_bone);
    add_cone(&trunk, VEC(0, 0, -0.015), VEC(0, 0.3, -0.015), 0.012F, 0.01F,
             paint_striped(paint_bone, VEC(0, 0, 7)));
    add_ovoid(&trunk, VEC(0, 0.17, 0), VEC(0.05, 0.07, 0.036), paint_void);
    for (int rib = 0; rib < 4; rib++) {
        float width = 0.05F + 0.022F * wave(0.08F + 0.11F * (float)rib);
        add_ovoid(&trunk, VEC(0, 0.115 + 0.031 * rib, 0.005), VEC(width, 0.008, 0.048), paint_bone);
    }
    add_cone(&trunk, VEC(0, 0.21, -0.015), VEC(0, 0.28, -0.015), 0.11F, 0.03F, rags);
    for (uint64_t i = 0; i < 4; i++) {
        ModelSpace stuck = space_moved(trunk, VEC(0, 0.14 + 0.02 * (double)i, 0));
        stuck = space_scaled(space_tipped(space_rolled(stuck, 0.45F * (float)i - 0.35F), 1.1F), 0.75F);
        arrow(&stuck, 0);
    }
    ModelSpace head = space_rolled(space_moved(trunk, VEC(0, 0.35, 0.02)), 0.3F - 0.55F * aims);
    archer_head(&head, stance, rags);

    /* It holds the bow slanted, so that its curve shows from in front. */
    Vec grip = vec_mix(VEC(-0.2, 0.04, 0.08), VEC(-0.03, 0.16, 0.3), aims);
    ModelSpace held =
        space_turned(space_rolled(space_moved(trunk, grip), 0.1F + 0.6F * aims), -1.2F * (1 - aims));
    Vec nock = bow(&held, draws ? aims : 0);
    if (draws) {
        ModelSpace nocked = space_moved(held, vec_add(nock, VEC(0, 0, 0.42)));
        arrow(&nocked, 0.2F + enemy->progress);
    }
    Vec hand = vec_mix(VEC(0.13, -0.06, 0.05), vec_add(grip, nock), aims);
    Vec elbow = vec_mix(VEC(0.14, 0.08, -0.02), VEC(0.2, 0.24, -0.06), aims);
    Vec bow_elbow = vec_mix(VEC(-0.15, 0.11, 0), VEC(-0.08, 0.19, 0.15), aims);
    add_cone(&trunk, VEC(0.09, 0.22, 0), elbow, 0.012F, 0.009F, paint_bone);
    add_cone(&trunk, elbow, hand, 0.01F, 0.007F, paint_bone);
    add_cone(&trunk, VEC(-0.09, 0.22, 0), bow_elbow, 0.012F, 0.009F, paint_bone);
    add_cone(&trunk, bow_elbow, grip, 0.01F, 0.008F, paint_bone);
}
