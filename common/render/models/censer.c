/* A pierced bowl of coals, on a chain from a short rod. */
#include "common/render/models/weapon_parts.h"

#define CHAIN_LINKS 6
#define LINK_LENGTH 0.018F
#define INCENSE VEC(0.2, 0.3, 0.24)

static void bowl(const ModelSpace *bowl, float fanned) {
    Paint coals = {.colour = 0x80f0b0, .glow = 0.7F + 0.6F * fanned};
    add_cone(bowl, VEC(0, -0.012, 0), VEC(0, 0, 0), 0.012F, 0.005F, paint_brass);
    add_cone(bowl, VEC(0, -0.045, 0), VEC(0, -0.01, 0), 0.034F, 0.008F, paint_gold);
    add_ball(bowl, VEC(0, -0.07, 0), 0.043F, paint_gold);
    add_cone(bowl, VEC(0, -0.079, 0), VEC(0, -0.07, 0), 0.047F, 0.047F, paint_iron);
    add_cone(bowl, VEC(0, -0.105, 0), VEC(0, -0.135, 0), 0.018F, 0, paint_iron);
    for (int i = 0; i < 8; i++) {
        ModelSpace side = space_turned(*bowl, (float)i * TURN_RADIANS / 8);
        if (vec_dot(side.ahead, vec_unit(side.origin)) < 0.5F) {
            add_ovoid(&side, VEC(0, -0.053, 0.038), VEC(0.006, 0.012, 0.004), coals);
        }
        if (i % 2 == 0) {
            add_cone(&side, VEC(0, -0.075, 0.044), VEC(0, -0.075, 0.066), 0.009F, 0, paint_steel);
        }
    }
    add_halo(bowl, VEC(0, -0.06, 0), 0.09F + 0.08F * fanned, vec_scale(INCENSE, 0.7F + 2 * fanned));
}

void model_censer(ModelSpace rod, const SceneThing *thing) {
    static const WeaponHold hold = {.shift = {0.04F, 0.02F, 0}, .swing = 1};
    SceneWeapon motion;
    if (!begin_weapon(&rod, thing, &hold, &motion)) {
        return;
    }
    float seconds = rod.plan->view.seconds;
    Vec tip = VEC(-0.02, 0.17, 0.13);
    part_grip(&rod, paint_leather);
    add_cone(&rod, VEC(0, -0.03, -0.075), tip, 0.012F, 0.007F, paint_walnut);
    add_ball(&rod, VEC(0, -0.022, -0.068), 0.018F, paint_brass);
    add_ball(&rod, tip, 0.013F, paint_brass);
    /* The bowl is flung outward by a swing, trails behind it, and otherwise sways with the walk. */
    float flung = ease(1, 0.9F, motion.kick) * ease(0.15F, 0.6F, motion.kick);
    float sway = 0.08F * wave(seconds * 0.6F) + 0.25F * motion.bob * wave(motion.walk_phase - 0.2F);
    ModelSpace link = space_tipped(
        space_rolled(space_moved(rod, tip), sway + 0.5F * weapon_swing(motion.kick + 0.08F) * flung),
        -1.3F * flung);
    for (int i = 0; i < CHAIN_LINKS; i++) {
        add_ovoid(&link, VEC(0, -LINK_LENGTH / 2, 0),
                  i % 2 ? VEC(0.0025, 0.012, 0.007) : VEC(0.007, 0.012, 0.0025), paint_steel);
        link = space_moved(link, VEC(0, -LINK_LENGTH * (1 + 0.3F * flung), 0));
    }
    bowl(&link, flung);
    add_glow(&link, VEC(0, 0.04, 0), 0.035F, 0.11F,
             (Mist){INCENSE, .opacity = 0.15F, .density = 1, .soft = true, .waver = 0.9F, .taper = -0.5F,
                    .phase = seconds * 0.5F});
    for (int i = 1; flung > 0 && i <= 5; i++) {
        add_halo(&link, VEC(0.06F * (float)i, -0.06F + 0.006F * (float)(i * i), 0), 0.07F + 0.012F * (float)i,
                 vec_scale(INCENSE, 1.6F * flung / (float)i));
    }
}
