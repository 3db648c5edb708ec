/* What is left of an adventurer who got this far. */
#include "common/render/models.h"

void model_remains(ModelSpace space, const SceneThing *remains) {
    if (!space_is_seen(&space, 0.6F)) {
        return;
    }
    space = space_turned(space, chance(remains->id, 0) * TURN_RADIANS);
    add_shadow(&space, 0.36F);
    add_ovoid(&space, VEC(0.01, 0.004, -0.02), VEC(0.15, 0.014, 0.24), paint_of(SUBSTANCE_CLOTH, 0x483c50));
    ModelSpace skull = space_rolled(space_tipped(space_moved(space, VEC(0.02, 0.058, 0.24)), -0.9F), 0.5F);
    add_ovoid(&skull, VEC(0, 0, 0), VEC(0.046, 0.05, 0.052), paint_bone);
    add_box(&skull, VEC(0, -0.048, 0.02), VEC(0.024, 0.014, 0.022), paint_striped(paint_bone, VEC(6, 0, 0)));
    add_cone(&space, VEC(0, 0.022, -0.08), VEC(0, 0.028, 0.19), 0.011F, 0.009F, paint_bone);
    add_ovoid(&space, VEC(0, 0.025, -0.085), VEC(0.06, 0.02, 0.032), paint_bone);
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i;
        add_ball(&skull, VEC(side * 0.019F, -0.004, 0.041), 0.014F, paint_void);
        for (int rib = 0; rib < 4; rib++) {
            float along = 0.04F + 0.033F * (float)rib;
            Vec flank = VEC(side * 0.068F, 0.05, along);
            add_cone(&space, VEC(side * 0.03F, 0.015, along), flank, 0.006F, 0.006F, paint_bone);
            add_cone(&space, flank, VEC(side * 0.018F, 0.09, along - 0.012F), 0.006F, 0.004F, paint_bone);
        }
        Vec knee = VEC(side * 0.09F + 0.03F, 0.02F + most(side, 0) * 0.06F, -0.21);
        add_cone(&space, VEC(side * 0.04F, 0.022, -0.1), knee, 0.012F, 0.01F, paint_bone);
        add_spindle(&space, knee, VEC(side * 0.08F, 0.025, -0.34), 0.024F, paint_leather);
        Vec elbow = VEC(side * 0.16F, 0.015, 0.11);
        add_cone(&space, VEC(side * 0.07F, 0.025, 0.17), elbow, 0.009F, 0.008F, paint_bone);
        add_cone(&space, elbow, VEC(side * 0.22F, 0.012, 0.11F + side * 0.1F), 0.008F, 0.006F, paint_bone);
    }
    /* The torch that ran out. */
    add_cone(&space, VEC(0.2, 0.012, 0.15), VEC(0.28, 0.02, 0.3), 0.008F, 0.012F, paint_leather);
    add_cone(&space, VEC(0.28, 0.02, 0.3), VEC(0.295, 0.024, 0.33), 0.013F, 0.024F, paint_iron);
}
