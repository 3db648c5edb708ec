/* A gaunt shade that light turns to ash, and a stooped keeper with the seal on its staff. */
#include "common/render/models.h"

/* Long fingers, fanned along the line from the elbow to the wrist. */
static void claw(const ModelSpace *space, Vec elbow, Vec wrist, Paint paint) {
    Vec way = vec_scale(vec_unit(vec_sub(wrist, elbow)), 0.13F);
    for (int i = -1; i <= 1; i++) {
        Vec tip = vec_add(vec_add(wrist, way), VEC(i * 0.045, -0.02 * i * i, 0.03));
        add_cone(space, wrist, tip, 0.01F, 0, paint);
    }
}

static void shade_head(const ModelSpace *head, Stance stance, Paint rags, Paint skin) {
    add_ovoid(head, VEC(0, 0.01, -0.015), VEC(0.058, 0.085, 0.06), rags);
    add_ovoid(head, VEC(0, -0.005, 0.022), VEC(0.04, 0.072, 0.04), skin);
    add_ovoid(head, VEC(0, -0.04, 0.05), VEC(0.013, 0.02F + 0.014F * stance.raised, 0.012), paint_void);
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        add_ovoid(head, VEC(out * 0.018F, 0.014, 0.052), VEC(0.014, 0.018, 0.01), paint_void);
        add_ball(head, VEC(out * 0.018F, 0.012, 0.06), 0.0042F, stance.eyes);
        if (stance.rest == 0) {
            add_glint(head, VEC(out * 0.022F, 0.012, 0.09), 0.016F, rgb(stance.eyes.colour));
        }
        Vec fork = VEC(out * 0.075F, 0.125, -0.02);
        add_cone(head, VEC(out * 0.03F, 0.06, -0.01), fork, 0.014F, 0.008F, rags);
        add_cone(head, fork, VEC(out * 0.06F, 0.2, 0), 0.008F, 0, rags);
        add_cone(head, fork, VEC(out * 0.14F, 0.165, -0.02), 0.008F, 0, rags);
    }
}

void model_shade(ModelSpace space, const SceneThing *enemy) {
    Stance stance;
    if (!begin_enemy(&space, enemy, 0xd8c8ff, &stance)) {
        return;
    }
    bool is_frozen = enemy->look.pose == POSE_FROZEN;
    float seconds = is_frozen ? 0 : space.plan->view.seconds + chance(enemy->id, 0);
    Paint rags = paint_striped(paint_of(SUBSTANCE_CLOTH, is_frozen ? 0x8088a0 : 0x242438), VEC(3, 0, 0.5));
    Paint skin = {.colour = is_frozen ? 0xb8c0d8 : 0x606088, .gloss = 0.2F};
    /* It has no legs to fall from, and sinks into a heap. */
    space = space_moved(space, VEC(0, -0.42F * stance.fallen - 0.14F * stance.rest, 0.12F * stance.lunge));
    for (uint64_t i = 0; i < 7; i++) {
        ModelSpace tatter = space_turned(space, (float)i * TURN_RADIANS / 7);
        float sway = 0.03F * wave(seconds * 0.8F + (float)i * 0.3F);
        add_cone(&tatter, VEC(0, 0.44, 0.015), VEC(sway, 0.1F * chance(5, i), 0.11F + sway), 0.04F, 0.003F,
                 rags);
    }
    float lean =
        is_frozen ? -0.22F : 0.25F + 0.35F * stance.lunge - 0.4F * stance.raised + 0.8F * stance.rest;
    ModelSpace trunk = space_tipped(space_moved(space, VEC(0, 0.42, 0)), lean);
    add_cone(&trunk, VEC(0, -0.02, 0), VEC(0, 0.22, 0), 0.04F, 0.085F, rags);
    add_ovoid(&trunk, VEC(0, 0.14, 0.035), VEC(0.052, 0.075, 0.042), paint_striped(skin, VEC(0, 3.5, 0)));
    add_ovoid(&trunk, VEC(0, 0.225, 0), VEC(0.125, 0.035, 0.06), rags);
    ModelSpace head = space_rolled(space_tipped(space_moved(trunk, VEC(0, 0.315, 0.03)), -lean),
                                   is_frozen ? 0.4F : 0.18F * wave(seconds * 0.3F));
    shade_head(&head, stance, rags, skin);
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        Vec elbow = stance_point(stance, VEC(out * 0.19F, 0.04, 0.02), VEC(out * 0.26F, 0.26, 0.02),
                                 VEC(out * 0.16F, 0.2, 0.16));
        Vec wrist = stance_point(stance, VEC(out * 0.18F, -0.12, 0.14F + 0.03F * out * stance.stride),
                                 VEC(out * 0.25F, 0.42, 0.1), VEC(out * 0.07F, 0.2, 0.3));
        if (is_frozen) {
            /* Caught warding off the light. */
            elbow = VEC(out * 0.22F, 0.16F + 0.06F * out, 0.1);
            wrist = VEC(out * 0.14F - 0.04F, 0.3F + 0.07F * out, 0.17);
        }
        add_cone(&trunk, VEC(out * 0.1F, 0.22, 0), elbow, 0.024F, 0.014F, rags);
        add_spindle(&trunk, elbow, wrist, 0.014F, skin);
        claw(&trunk, elbow, wrist, skin);
    }
    if (!is_frozen && stance.fallen == 0) {
        add_glow(&space, VEC(0, 0.16, 0), 0.22F, 0.3F,
                 (Mist){VEC(0.02, 0.01, 0.04), .opacity = 0.7F, .density = 1, .waver = 0.3F, .taper = 0.5F,
                        .phase = seconds});
    }
}

static void keeper_staff(const ModelSpace *space, Stance stance) {
    Vec hand = stance_point(stance, VEC(0.2, 0.33, 0.12), VEC(0.2, 0.46, 0.04), VEC(0.1, 0.34, 0.2));
    add_spindle(space, VEC(0.12, 0.4, 0.03), hand, 0.036F, paint_of(SUBSTANCE_CLOTH, 0x785828));
    add_ball(space, hand, 0.026F, paint_bone);
    ModelSpace staff = space_tipped(space_moved(*space, hand), 1.1F * stance.lunge - 0.7F * stance.raised);
    add_cone(&staff, VEC(0, -0.32, 0), VEC(0, 0.48, 0), 0.009F, 0.013F, paint_leather);
    add_spindle(&staff, VEC(0, 0.48, 0), VEC(-0.08, 0.54, 0), 0.012F, paint_leather);
    add_spindle(&staff, VEC(-0.08, 0.54, 0), VEC(-0.15, 0.5, 0), 0.01F, paint_leather);
    if (stance.fallen == 0) {
        ModelSpace hung = space_rolled(space_moved(staff, VEC(-0.15, 0.5, 0)), 0.25F * stance.stride);
        add_cone(&hung, VEC(0, 0, 0), VEC(0, -0.05, 0), 0.004F, 0.004F, paint_gold);
        part_seal(space_scaled(space_moved(hung, VEC(0, -0.12, 0)), 0.65F));
    }
}

void model_keeper(ModelSpace space, const SceneThing *enemy) {
    Stance stance;
    if (!begin_enemy(&space, enemy, 0xffd060, &stance)) {
        return;
    }
    space = space_rolled(
        space_moved(space, VEC(0.25F * stance.fallen, 0.12F * stance.fallen - 0.07F * stance.rest, 0)),
        0.07F * stance.stride - 1.45F * stance.fallen);
    space = space_tipped(space, 0.25F * stance.lunge + 0.2F * stance.rest - 0.15F * stance.raised);
    Paint robe = paint_striped(paint_of(SUBSTANCE_CLOTH, 0x785828), VEC(4, 0, 0));
    add_cone(&space, VEC(0, 0.05, 0), VEC(0, 0.38, 0), 0.19F, 0.13F, robe);
    add_cone(&space, VEC(0, 0.045, 0), VEC(0, 0.075, 0), 0.196F, 0.19F, paint_gold);
    add_ovoid(&space, VEC(0, 0.41, -0.02), VEC(0.16, 0.12, 0.16), robe);
    add_cone(&space, VEC(0, 0.24, 0), VEC(0, 0.27, 0), 0.163F, 0.158F, paint_leather);
    /* A strongbox on its back, a brimmed hat, and a beaked mask. */
    ModelSpace box = space_tipped(space_moved(space, VEC(0, 0.47, -0.17)), 0.4F);
    add_box(&box, VEC(0, 0, 0), VEC(0.13, 0.12, 0.07), paint_striped(paint_leather, VEC(0, 2, 0)));
    add_box(&box, VEC(0, 0.06, 0), VEC(0.135, 0.012, 0.075), paint_gold);
    add_ball(&space, VEC(0, 0.49, 0.11), 0.068F, paint_matte(0x282018));
    add_cone(&space, VEC(0, 0.485, 0.15), VEC(0, 0.39, 0.28), 0.036F, 0.002F, paint_bone);
    add_cone(&space, VEC(0, 0.535, 0.1), VEC(0, 0.575, 0.105), 0.18F, 0.05F, paint_leather);
    add_cone(&space, VEC(0, 0.56, 0.1), VEC(0, 0.65, 0.11), 0.062F, 0.045F, paint_leather);
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        part_eye(&space, stance, VEC(out * 0.036F, 0.505, 0.165), VEC(0.014, 0.014, 0.008));
        add_ovoid(&space, VEC(out * 0.07F, 0.025, 0.1F + out * stance.stride * 0.09F),
                  VEC(0.035, 0.026, 0.07), paint_iron);
    }
    for (int i = 0; i < 4; i++) {
        ModelSpace key = space_moved(space_turned(space, -0.25F - 0.28F * (float)i), VEC(0, 0.24, 0.175));
        key = space_rolled(key, 0.3F * stance.stride);
        add_cone(&key, VEC(0, 0, 0), VEC(0, -0.1, 0.02), 0.008F, 0.005F, paint_gold);
        add_box(&key, VEC(0.012, -0.088, 0.018), VEC(0.012, 0.009, 0.004), paint_gold);
    }
    add_spindle(&space, VEC(-0.13, 0.4, 0.03), VEC(-0.18, 0.27, 0.09), 0.036F, robe);
    keeper_staff(&space, stance);
}
