/* The wayside shrine. */
#include "common/render/models.h"

#define SHRINE_LIGHT VEC(0.62, 0.36, 1)

/* A hooded idol that holds out a pair of scales. They hang level and dark once it has had its bargain. */
void model_wayside_shrine(ModelSpace space, const SceneThing *shrine) {
    bool is_awake = shrine->look.pose != POSE_SPENT;
    if (!begin_item(&space, shrine, 0x9060ff, 3)) {
        return;
    }
    float seconds = space.plan->view.seconds;
    Paint stone = paint_of(SUBSTANCE_STONE, 0x6c6478);
    space = space_facing_viewer(space);
    add_shadow(&space, 0.34F);
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.05, 0), 0.24F, 0.22F, stone);
    add_cone(&space, VEC(0, 0.05, -0.04), VEC(0, 0.5, -0.04), 0.15F, 0.075F,
             paint_striped(stone, VEC(3.5, 0, 0)));
    add_ovoid(&space, VEC(0, 0.48, -0.04), VEC(0.125, 0.06, 0.08), stone);
    add_ovoid(&space, VEC(0, 0.585, -0.025), VEC(0.07, 0.09, 0.075), stone);
    add_ovoid(&space, VEC(0, 0.57, 0.015), VEC(0.046, 0.058, 0.042), paint_void);
    add_cone(&space, VEC(0, 0.3, 0.13), VEC(0, 0.46, 0.13), 0.012F, 0.007F, paint_brass);
    ModelSpace beam =
        space_rolled(space_moved(space, VEC(0, 0.45, 0.13)), is_awake ? 0.16F * wave(seconds * 0.23F) : 0);
    add_box(&beam, VEC(0, 0, 0), VEC(0.2, 0.006, 0.006), paint_brass);
    for (int side = -1; side <= 1; side += 2) {
        add_spindle(&space, VEC(side * 0.105, 0.45, -0.03), VEC(side * 0.02, 0.33, 0.12), 0.03F, stone);
        ModelSpace pan = space;
        pan.origin = space_point(&beam, VEC(side * 0.19, 0, 0));
        add_cone(&pan, VEC(0, 0, 0), VEC(0, -0.17, 0), 0.003F, 0.003F, paint_iron);
        add_cone(&pan, VEC(0, -0.19, 0), VEC(0, -0.165, 0), 0.02F, 0.062F, paint_brass);
        if (is_awake) {
            add_ball(&space, VEC(side * 0.017, 0.578, 0.052), 0.007F, paint_shining(0xc8a0ff));
            part_cold_flame(&pan, VEC(0, -0.165, 0), 0.035F, side < 0 ? VEC(1, 0.2, 0.2) : SHRINE_LIGHT,
                            (float)side * 0.3F);
        }
    }
    if (is_awake) {
        add_glint(&space, VEC(0, 0.58, 0.08), 0.08F, SHRINE_LIGHT);
        part_motes(&space, 0.3F, 0.05F, 0.8F, SHRINE_LIGHT);
    }
}
