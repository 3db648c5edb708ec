/* A chest that breathes, and then stands up on the arms of those who reached into it. */
#include "common/render/models.h"

#define MIMIC_LIGHT 0xffe020

/* All that gives it away is its breath, the tips of two teeth and a thread of spittle. */
static void disguise(ModelSpace space, const SceneThing *enemy) {
    float seconds = space.plan->view.seconds + chance(enemy->id, 0);
    space =
        space_tipped(space_scaled(space, 1 + 0.035F * wave(seconds * 0.4F)), 0.025F * wave(seconds * 0.4F));
    model_chest(space, &(SceneThing){.look.kind = THING_CHEST, .position = enemy->position, .id = enemy->id});
    if (space_is_seen(&space, 0.3F)) {
        add_cone(&space, VEC(-0.07, 0.16, 0.128), VEC(-0.068, 0.115, 0.13), 0.009F, 0, paint_bone);
        add_cone(&space, VEC(0.085, 0.16, 0.128), VEC(0.082, 0.125, 0.13), 0.008F, 0, paint_bone);
        add_cone(&space, VEC(0.05, 0.15, 0.13), VEC(0.05, 0.13F - 0.12F * fraction(seconds * 0.4F), 0.132),
                 0.002F, 0.005F, paint_of(SUBSTANCE_CRYSTAL, 0xb0c0a0));
    }
}

/* Along the rim of a jaw whose hinge is at the origin. `up` is 1 for the lower one. */
static void teeth(const ModelSpace *jaw, float up) {
    for (uint64_t i = 0; i < 13; i++) {
        float across = bound(((float)i - 6) * 0.044F, -0.175F, 0.175F);
        float back = 0.07F * most(fabsf((float)i - 6) - 4, 0);
        Vec root = VEC(across, 0, 0.225F - back);
        add_cone(jaw, root, vec_add(root, VEC(0, up * (0.04F + 0.06F * chance(i, up > 0)), 0.012)), 0.016F, 0,
                 paint_bone);
    }
}

static void limb(const ModelSpace *space, Vec shoulder, Vec elbow, Vec hand) {
    Paint skin = paint_of(SUBSTANCE_HIDE, 0xb89c8c);
    add_cone(space, shoulder, elbow, 0.026F, 0.018F, skin);
    add_ball(space, elbow, 0.021F, skin);
    add_cone(space, elbow, hand, 0.02F, 0.012F, skin);
    for (int finger = -1; finger <= 2; finger++) {
        add_cone(space, hand, VEC(hand.x + 0.026F * (float)finger - 0.013F, hand.y - 0.03F, hand.z + 0.075F),
                 0.009F, 0.004F, skin);
    }
}

void model_mimic(ModelSpace space, const SceneThing *enemy) {
    if (look_is_disguised(enemy->look)) {
        disguise(space, enemy);
        return;
    }
    Stance stance;
    if (!begin_enemy(&space, enemy, MIMIC_LIGHT, &stance)) {
        return;
    }
    float seconds = space.plan->view.seconds + chance(enemy->id, 0);
    float height = 0.24F * (1 - stance.fallen) + 0.08F * stance.raised;
    for (int side = -1; side <= 1; side += 2) {
        for (int end = -1; end <= 1; end += 2) {
            float out = (float)side;
            float along = (float)end;
            float step = stance.stride * out * along * 0.07F;
            limb(&space, VEC(out * 0.16F, height + 0.04F, along * 0.07F),
                 VEC(out * 0.32F, 0.06F + 0.36F * (1 - stance.fallen), along * 0.12F),
                 VEC(out * (0.3F + 0.12F * stance.fallen), 0.04F + most(step, 0), along * 0.2F + step));
        }
    }
    ModelSpace box =
        space_rolled(space_moved(space, VEC(0, height, 0.2F * stance.lunge)), 0.1F * stance.stride);
    box = space_tipped(box, 0.3F * (1 - stance.fallen));
    Paint wood = paint_of(SUBSTANCE_WOOD, 0x9c5428);
    Paint gums = paint_of(SUBSTANCE_HIDE, 0x8c1820);
    gums.glow = 0.15F * (1 - stance.fallen);
    add_box(&box, VEC(0, 0.08, 0), VEC(0.19, 0.08, 0.12), paint_striped(wood, VEC(0, 1.5, 0)));
    add_ovoid(&box, VEC(0, 0.158, 0), VEC(0.19, 0.02, 0.12), gums);
    add_ovoid(&box, VEC(0, 0.18, -0.08), VEC(0.1, 0.07, 0.035), paint_void);
    ModelSpace jaw = space_moved(box, VEC(0, 0.16, -0.12));
    teeth(&jaw, 1);
    float gape = (0.95F + 0.1F * wave(seconds * 1.5F) + 0.7F * stance.raised) * (1 - 0.85F * stance.lunge);
    ModelSpace lid = space_tipped(jaw, -mix(gape, 0.3F, stance.fallen));
    add_box(&lid, VEC(0, 0.012, 0.12), VEC(0.196, 0.012, 0.124), paint_gold);
    add_ovoid(&lid, VEC(0, 0.03, 0.12), VEC(0.2, 0.075, 0.125), paint_striped(wood, VEC(0, 0, 2.5)));
    add_ovoid(&lid, VEC(0, -0.01, 0.12), VEC(0.18, 0.042, 0.11), paint_striped(gums, VEC(0, 0, 3)));
    teeth(&lid, -1);
    for (int i = -1; i <= 1; i++) {
        add_box(&box, VEC(i * 0.13, 0.078, 0), VEC(0.016, 0.079 - 0.04 * (i == 0), 0.125), paint_gold);
        part_eye(&lid, stance, VEC(i * 0.075, -0.05, 0.15 - 0.04 * i * i), VEC(0.014, 0.012, 0.018));
    }
    Vec root = VEC(0, 0.17, -0.02);
    for (int i = 1; i <= 4; i++) {
        float along = (float)i / 4;
        Vec tip = VEC(0.07F * along * wave(seconds * (1 - stance.fallen) - along * 0.6F),
                      0.17F + 0.07F * wave(along * 0.7F) - 0.12F * along * along, 0.27F * along);
        add_spindle(&box, root, tip, 0.042F - 0.024F * along, gums);
        root = tip;
    }
}
