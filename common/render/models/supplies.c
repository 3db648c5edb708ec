/* What an expedition finds and carries: oil, the seal, a dead mate's lantern, and a hoard. */
#include "common/render/models.h"

static const Paint paint_oil = {.colour = 0xe89820, .gloss = 1.4F, .glow = 0.38F};

/* A squat can with a spout, where a potion is a round flask. */
void model_oil(ModelSpace space, const SceneThing *item) {
    if (!begin_item(&space, item, 0xc07818, 1.3F)) {
        return;
    }
    add_shadow(&space, 0.13F);
    add_glint(&space, VEC(0, 0.2, 0), 0.075F, VEC(1, 0.65, 0.18));
    space = space_turned(space_facing_viewer(space), 0.5F * wave(space.plan->view.seconds * 0.15F));
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.025, 0), 0.085F, 0.08F, paint_gold);
    add_cone(&space, VEC(0, 0.025, 0), VEC(0, 0.135, 0), 0.075F, 0.06F, paint_oil);
    add_cone(&space, VEC(0, 0.135, 0), VEC(0, 0.18, 0), 0.067F, 0.018F, paint_gold);
    add_ball(&space, VEC(0, 0.19, 0), 0.016F, paint_gold);
    add_cone(&space, VEC(0.055, 0.06, 0), VEC(0.17, 0.21, 0), 0.018F, 0.006F, paint_gold);
    add_spindle(&space, VEC(-0.05, 0.145, 0), VEC(-0.125, 0.14, 0), 0.008F, paint_gold);
    add_spindle(&space, VEC(-0.125, 0.14, 0), VEC(-0.08, 0.035, 0), 0.008F, paint_gold);
    for (int i = 0; i < 6; i++) {
        ModelSpace strap = space_turned(space, (float)i * TURN_RADIANS / 6);
        add_cone(&strap, VEC(0, 0.02, 0.076), VEC(0, 0.138, 0.06), 0.005F, 0.005F, paint_iron);
    }
    float drip = fraction(space.plan->view.seconds * 0.6F);
    add_ovoid(&space, VEC(0.175, 0.2F * (1 - drip * drip * drip), 0), VEC(0.006, 0.01, 0.006),
              paint_shining(0xffb838));
}

/* A barrel on trestles, with its tap toward the room. */
void model_cask(ModelSpace space, const SceneThing *cask) {
    if (!begin_item(&space, cask, 0xc07818, 1.6F)) {
        return;
    }
    add_shadow(&space, 0.36F);
    space = space_turned(space, TURN_RADIANS / 16);
    Paint staves = paint_striped(paint_of(SUBSTANCE_WOOD, 0x845c38), VEC(3.5, 0, 0));
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        add_cone(&space, VEC(0, 0.3, 0), VEC(0, 0.3, out * 0.24F), 0.2F, 0.165F, staves);
        add_cone(&space, VEC(0, 0.3, out * 0.06F), VEC(0, 0.3, out * 0.085F), 0.197F, 0.194F, paint_iron);
        add_cone(&space, VEC(0, 0.3, out * 0.2F), VEC(0, 0.3, out * 0.23F), 0.177F, 0.173F, paint_iron);
        add_cone(&space, VEC(-0.19, 0, out * 0.14F), VEC(0.12, 0.17, out * 0.14F), 0.02F, 0.02F, paint_wood);
        add_cone(&space, VEC(0.19, 0, out * 0.14F), VEC(-0.12, 0.17, out * 0.14F), 0.02F, 0.02F, paint_wood);
    }
    add_cone(&space, VEC(0, 0.2, 0.23), VEC(0, 0.2, 0.31), 0.014F, 0.012F, paint_gold);
    add_cone(&space, VEC(0, 0.235, 0.3), VEC(0, 0.16, 0.3), 0.008F, 0.012F, paint_gold);
    add_cone(&space, VEC(0, 0.16, 0.3), VEC(0, 0.05, 0.3), 0.004F, 0.003F, paint_shining(0xffb838));
    add_cone(&space, VEC(0, 0, 0.31), VEC(0, 0.06, 0.31), 0.04F, 0.06F, paint_gold);
    add_ovoid(&space, VEC(0, 0.06, 0.31), VEC(0.05, 0.005, 0.05), paint_oil);
    /* A drop on its head says what it holds. */
    add_ovoid(&space, VEC(0, 0.32, 0.24), VEC(0.038, 0.038, 0.008), paint_oil);
    add_cone(&space, VEC(0, 0.335, 0.228), VEC(0, 0.41, 0.243), 0.032F, 0, paint_oil);
}

/* The sun of a vault's gate. */
void part_seal(ModelSpace space) {
    Paint gold = {.colour = 0xffc850, .gloss = 1.2F, .glow = 0.6F, .substance = SUBSTANCE_BRASS};
    add_cone(&space, VEC(0, 0, -0.01), VEC(0, 0, 0.01), 0.075F, 0.075F, gold);
    add_ovoid(&space, VEC(0, 0, 0), VEC(0.045, 0.045, 0.024),
              (Paint){.colour = 0x3868e0, .gloss = 1.5F, .glow = 0.7F, .substance = SUBSTANCE_CRYSTAL});
    for (int i = 0; i < 12; i++) {
        ModelSpace ray = space_rolled(space, (float)i * TURN_RADIANS / 12);
        add_cone(&ray, VEC(0, 0.07, 0), VEC(0, i % 2 ? 0.115 : 0.145, 0), 0.015F, 0, gold);
    }
    add_halo(&space, VEC(0, 0, 0), 0.26F, VEC(0.4, 0.28, 0.06));
    add_glint(&space, VEC(0, 0, 0), 0.14F, VEC(1, 0.75, 0.3));
}

void model_seal(ModelSpace space, const SceneThing *item) {
    if (begin_item(&space, item, 0xffd060, 0)) {
        add_shadow(&space, 0.12F);
        space = space_facing_viewer(space_hovering(space, item, 0.32F));
        part_seal(space_turned(space, 0.6F * wave(space.plan->view.seconds * 0.3F)));
    }
}

void model_lantern(ModelSpace space, const SceneThing *item) {
    if (!begin_item(&space, item, 0x70b0ff, 0)) {
        return;
    }
    add_shadow(&space, 0.13F);
    add_box(&space, VEC(0, 0.012, 0), VEC(0.075, 0.012, 0.075), paint_steel);
    add_box(&space, VEC(0, 0.2, 0), VEC(0.075, 0.008, 0.075), paint_steel);
    add_cone(&space, VEC(0, 0.205, 0), VEC(0, 0.265, 0), 0.075F, 0.014F, paint_steel);
    for (int i = 0; i < 4; i++) {
        ModelSpace corner = space_turned(space, (float)i * TURN_RADIANS / 4);
        add_box(&corner, VEC(0.062, 0.11, 0.062), VEC(0.007, 0.09, 0.007), paint_iron);
    }
    for (int i = 0; i < 6; i++) {
        ModelSpace link = space_rolled(space_moved(space_facing_viewer(space), VEC(0, 0.295, 0)),
                                       (float)i * TURN_RADIANS / 6);
        add_ovoid(&link, VEC(0, 0.03, 0), VEC(0.022, 0.006, 0.006), paint_steel);
    }
    part_cold_flame(&space, VEC(0, 0.04, 0), 0.052F, WISP_LIGHT, chance(item->id, 0));
    add_glint(&space, VEC(0, 0.12, 0), 0.12F, WISP_LIGHT);
}

static void crown(ModelSpace space) {
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.035, 0), 0.055F, 0.062F, paint_gold);
    for (int i = 0; i < 6; i++) {
        ModelSpace point = space_turned(space, (float)i * TURN_RADIANS / 6);
        add_cone(&point, VEC(0, 0.03, 0.05), VEC(0, 0.095, 0.068), 0.016F, 0, paint_gold);
    }
}

/* Once it is taken, only a scatter of coins is left. */
void model_hoard(ModelSpace space, const SceneThing *item) {
    if (!begin_item(&space, item, 0xc09028, 1.6F)) {
        return;
    }
    add_shadow(&space, 0.48F);
    for (uint64_t i = 0; i < 16; i++) {
        ModelSpace spoke = space_turned(space, (float)i * 2.4F);
        float out = 0.3F + 0.14F * chance(6, i);
        float height = item->look.pose != POSE_SPENT && i % 3 == 0 ? 0.04F + 0.07F * chance(7, i) : 0.007F;
        add_cone(&spoke, VEC(0, 0, out), VEC(0, height, out), 0.024F, 0.024F,
                 paint_striped(paint_gold, VEC(0, 0, height * 50)));
    }
    if (item->look.pose == POSE_SPENT) {
        return;
    }
    static const uint32_t gems[] = {0xe02838, 0x30d070, 0x3870f0};
    /* Its plates read as coins. */
    Paint heap = {.colour = 0xb88428, .gloss = 0.8F, .substance = SUBSTANCE_CHITIN};
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.22, 0), 0.33F, 0.05F, heap);
    for (uint64_t i = 0; i < 36; i++) {
        float up = chance(8, i) * 0.9F;
        ModelSpace spot = space_moved(space_turned(space, (float)i * 2.4F),
                                      VEC(0, 0.22F * up + 0.006F, mix(0.33F, 0.05F, up)));
        if (i % 6 == 0) {
            add_ball(
                &spot, VEC(0, 0, 0), 0.02F,
                (Paint){.colour = gems[i / 6 % 3], .gloss = 2, .glow = 0.5F, .substance = SUBSTANCE_CRYSTAL});
        } else {
            add_cone(&spot, VEC(0, 0, 0), VEC(0.005F * (chance(9, i) - 0.5F), 0.006, 0.008F * chance(10, i)),
                     0.026F, 0.026F, paint_gold);
        }
    }
    crown(space_rolled(space_moved(space, VEC(0, 0.215, 0)), 0.25F));
    ModelSpace sword = space_rolled(space_moved(space, VEC(-0.14, 0.1, 0.05)), -0.4F);
    add_box(&sword, VEC(0, 0.12, 0), VEC(0.016, 0.14, 0.004), paint_steel);
    add_box(&sword, VEC(0, 0.26, 0), VEC(0.055, 0.008, 0.009), paint_gold);
    add_spindle(&sword, VEC(0, 0.27, 0), VEC(0, 0.34, 0), 0.011F, paint_leather);
    part_motes(&space, 0.3F, 0.1F, 0.55F, VEC(1, 0.8, 0.3));
}
