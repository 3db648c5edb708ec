/* A starved crier, bent under the church bell that has been riveted over its head. */
#include "common/render/models.h"

#define BELLMAN_LIGHT 0x50f0b0

/* It hangs from the origin, with a mouth as wide as it is long. */
static void bell(const ModelSpace *space, Paint bronze) {
    add_ovoid(space, VEC(0, -0.22, 0), VEC(0.27, 0.22, 0.27), bronze);
    add_cone(space, VEC(0, -0.2, 0), VEC(0, -0.72, 0), 0.27F, 0.37F, bronze);
    add_cone(space, VEC(0, -0.7, 0), VEC(0, -0.95, 0), 0.36F, 0.55F, bronze);
    add_cone(space, VEC(0, -0.93, 0), VEC(0, -1, 0), 0.57F, 0.57F, paint_brass);
    add_cone(space, VEC(0, -1, 0), VEC(0, -1.01, 0), 0.5F, 0.5F, paint_void);
    add_box(space, VEC(0, 0.05, 0), VEC(0.12, 0.08, 0.03), paint_iron);
}

static void bellman_head(ModelSpace head, Stance stance, float swing, Paint skin) {
    Paint bronze = paint_of(SUBSTANCE_BRASS, 0x4c7c68);
    bronze.glow = 0.35F * stance.raised;
    /* The jaw hangs out below the rim, with the clapper for a tongue. */
    add_ovoid(&head, VEC(0, -0.02, 0.05), VEC(0.04, 0.06, 0.04), skin);
    add_ovoid(&head, VEC(0, -0.03, 0.08), VEC(0.024, 0.034, 0.016), paint_void);
    Vec clapper = VEC(-0.09F * swing, -0.16, 0.11);
    add_cone(&head, VEC(0, -0.02, 0.085), clapper, 0.008F, 0.008F, paint_iron);
    add_ball(&head, clapper, 0.026F, paint_iron);
    ModelSpace hung = space_rolled(space_moved(head, VEC(0, 0.3, 0.02)), 0.3F * swing);
    /* It looks out through a crack. */
    add_cone(&hung, VEC(0.02, -0.08, 0.085), VEC(0.035, -0.17, 0.1), 0.002F, 0.016F, paint_void);
    add_cone(&hung, VEC(0.035, -0.17, 0.1), VEC(0.01, -0.28, 0.158), 0.016F, 0.004F, paint_void);
    part_eye(&hung, stance, VEC(0.035, -0.168, 0.114), VEC(0.009, 0.011, 0.006));
    hung = space_scaled(hung, 0.3F);
    bell(&hung, bronze);
}

/* The toll, as a ring that spreads from the bell. */
static void ripple(const ModelSpace *space, float progress) {
    for (int i = 0; i < 20; i++) {
        float turn = (float)i / 20;
        float radius = 0.2F + 0.45F * progress;
        add_halo(space, VEC(radius * wave(turn), 0.62F + 0.6F * radius * wave(turn + 0.25F), 0.1), 0.07F,
                 vec_scale(rgb(BELLMAN_LIGHT), 1 - progress));
    }
}

void model_bellman(ModelSpace space, const SceneThing *enemy) {
    Stance stance;
    if (!begin_enemy(&space, enemy, BELLMAN_LIGHT, &stance)) {
        return;
    }
    if (enemy->look.pose == POSE_STRIKING) {
        ripple(&space, enemy->progress);
    }
    float swing = enemy->look.pose == POSE_WINDING_UP ? enemy->progress * wave(3 * enemy->progress)
                                                      : 0.3F * stance.stride + stance.lunge;
    Paint skin = paint_of(SUBSTANCE_HIDE, 0x9c9880);
    Paint sack = paint_striped(paint_of(SUBSTANCE_CLOTH, 0x40382c), VEC(4, 0, 0));
    space = space_tipped(space_moved(space, VEC(0, 0.13F * stance.fallen, -0.3F * stance.fallen)),
                         1.45F * stance.fallen);
    float hip = 0.32F - 0.16F * (stance.rest - stance.fallen);
    ModelSpace trunk = space_tipped(space_moved(space, VEC(0, hip, -0.04)), 0.35F - 0.4F * stance.raised);
    add_cone(&trunk, VEC(0, -0.1, 0), VEC(0, 0.03, 0), 0.085F, 0.045F, sack);
    add_ovoid(&trunk, VEC(0, 0.12, 0), VEC(0.066, 0.11, 0.052), paint_striped(skin, VEC(0, 5, 0)));
    add_cone(&trunk, VEC(0, 0.015, 0), VEC(0, 0.035, 0), 0.056F, 0.054F, paint_leather);
    bellman_head(space_tipped(space_moved(trunk, VEC(0, 0.24, 0)), -0.3F), stance, swing, skin);
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        Vec foot = VEC(out * 0.11F, 0.014, out * stance.stride * 0.09F);
        Vec knee = VEC(out * (0.045F + 0.08F * stance.rest), 0.17, 0.06F + foot.z / 2);
        add_cone(&space, VEC(out * 0.04F, hip - 0.04F, -0.04), knee, 0.022F, 0.015F, skin);
        add_ball(&space, knee, 0.022F, skin);
        add_cone(&space, knee, foot, 0.016F, 0.01F, skin);
        add_ovoid(&space, vec_add(foot, VEC(0, 0, 0.03)), VEC(0.022, 0.014, 0.055), skin);
        /* Its arms trail their hammers, and lift them to the bell. */
        Vec elbow = stance_point(stance, VEC(out * 0.19F, 0.08, -0.02), VEC(out * 0.27F, 0.2, 0),
                                 VEC(out * 0.25F, 0.16, 0.03));
        Vec hand = stance_point(stance, VEC(out * 0.23F, -0.08, 0.08), VEC(out * 0.33F, 0.37, 0.02),
                                VEC(out * 0.24F, 0.3, 0.04));
        Vec hammer = stance_point(stance, VEC(out * 0.27F, -0.2, 0.16), VEC(out * 0.36F, 0.52, 0.02),
                                  VEC(out * 0.16F, 0.4, 0.04));
        add_cone(&trunk, VEC(out * 0.06F, 0.19, 0), elbow, 0.018F, 0.012F, skin);
        add_cone(&trunk, elbow, hand, 0.013F, 0.01F, skin);
        add_cone(&trunk, hand, hammer, 0.008F, 0.008F, paint_wood);
        add_cone(&trunk, vec_add(hammer, VEC(-0.04, 0, 0)), vec_add(hammer, VEC(0.04, 0, 0)), 0.026F, 0.026F,
                 paint_iron);
    }
}
