/* A low, many-legged stalker, a tall armoured guard, and a broad horned brute. */
#include "common/render/models.h"

static Stance stance_of(const SceneThing *hunter, uint32_t eye_colour) {
    float progress = bound(hunter->progress, 0, 1);
    Stance stance = {.stride = wave(hunter->walk_phase), .eyes = paint_shining(eye_colour)};
    if (hunter->look.pose == POSE_WINDING_UP) {
        stance.raised = ease(-0.2F, 0.6F, progress);
        stance.eyes = paint_shining(0xfff4d0);
    } else if (hunter->look.pose == POSE_STRIKING) {
        stance.raised = ease(0.3F, 0, progress);
        stance.lunge = ease(0, 0.3F, progress) * ease(1, 0.5F, progress);
    } else if (hunter->look.pose == POSE_FROZEN) {
        stance.stride = 0;
    } else if (hunter->look.pose == POSE_ASLEEP || hunter->look.pose == POSE_SPENT) {
        stance = (Stance){.rest = 1, .eyes = paint_void};
        stance.fallen = hunter->look.pose == POSE_SPENT ? ease(0, 1, progress) : 0;
    }
    return stance;
}

bool begin_enemy(ModelSpace *space, const SceneThing *enemy, uint32_t eye_colour, Stance *stance) {
    Look look = enemy->look;
    *stance = stance_of(enemy, eye_colour);
    add_light(space, enemy, rgb(eye_colour));
    if (look.pose == POSE_WINDING_UP) {
        add_lamp(space, VEC(0, 0.5, 0), 1.5F, vec_scale(VEC(1, 0.45, 0.1), stance->raised));
    }
    if (!space_is_seen(space, 0.65F)) {
        return false;
    }
    add_shadow(space, 0.3F);
    if (look.pose == POSE_ASLEEP && thing_has(look.kind, SLEEPS_AS_STONE)) {
        space->petrify = 1;
    } else if (look.pose != POSE_SPENT && look.pose != POSE_FROZEN) {
        float breath = wave(space->plan->view.seconds * 0.5F + chance(enemy->id, 0));
        float stoop = 0.16F * (1 - (float)look.health / LOOK_FULL_HEALTH);
        *space = space_tipped(space_scaled(*space, 1 + 0.012F * breath), stoop);
    }
    return true;
}

Vec stance_point(Stance stance, Vec ready, Vec raised, Vec struck) {
    return vec_mix(vec_mix(ready, raised, stance.raised), struck, stance.lunge);
}

void part_eye(const ModelSpace *space, Stance stance, Vec centre, Vec radii) {
    add_ovoid(space, centre, radii, stance.eyes);
    if (stance.rest == 0) {
        add_halo(space, vec_add(centre, VEC(0, 0, 0.012)), 0.045F, vec_scale(rgb(stance.eyes.colour), 0.7F));
    }
}

void model_stalker(ModelSpace space, const SceneThing *enemy) {
    Stance stance;
    if (!begin_enemy(&space, enemy, 0xb8ff40, &stance)) {
        return;
    }
    Paint shell = paint_of(SUBSTANCE_CHITIN, 0x587060);
    Paint sinew = paint_of(SUBSTANCE_HIDE, 0x8c9878);
    space = space_moved(space, VEC(0, -0.17F * stance.rest, 0.14F * stance.lunge));
    if (stance.fallen > 0) {
        space = space_moved(space_rolled(space_moved(space, VEC(0, 0.27, 0)), 2.9F * stance.fallen),
                            VEC(0, -0.31, 0));
    }
    ModelSpace trunk =
        space_tipped(space_moved(space, VEC(0, 0.3, 0)), 0.25F * stance.lunge - 0.55F * stance.raised +
                                                             0.75F * stance.rest * (1 - stance.fallen));
    add_ovoid(&space, VEC(0, 0.32, -0.15), VEC(0.115, 0.105, 0.15), paint_striped(shell, VEC(0, 0.8, 3)));
    add_spindle(&trunk, VEC(0, 0, -0.02), VEC(0, 0.14, 0.09), 0.075F, paint_striped(sinew, VEC(0, 0, 4)));
    add_ovoid(&trunk, VEC(0, 0.2, 0.15), VEC(0.062, 0.052, 0.085), paint_of(SUBSTANCE_BONE, 0xa8a888));
    add_ovoid(&trunk, VEC(0, 0.162, 0.185), VEC(0.036, 0.022F + 0.02F * stance.raised, 0.045),
              paint_matte(0x500c10));
    for (int i = 0; i < 3; i++) {
        float back = -0.07F - 0.07F * (float)i;
        add_cone(&space, VEC(0, 0.39, back), VEC(0, 0.54 - 0.035 * i, back - 0.07F), 0.026F, 0, paint_bone);
    }
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        part_eye(&trunk, stance, VEC(out * 0.03F, 0.212, 0.216), VEC(0.017, 0.009, 0.01));
        add_cone(&trunk, VEC(out * 0.028F, 0.18, 0.21), VEC(out * 0.014F, 0.105, 0.235), 0.012F, 0,
                 paint_bone);
        Vec wrist = stance_point(stance, VEC(out * 0.17F, 0.2, 0.17), VEC(out * 0.22F, 0.32, 0.16),
                                 VEC(out * 0.09F, 0.2, 0.26));
        Vec tip = stance_point(stance, VEC(out * 0.11F, -0.06, 0.27), VEC(out * 0.15F, 0.4, 0.42),
                               VEC(out * 0.02F, 0.02, 0.4));
        wrist.y -= 0.25F * stance.fallen;
        tip.y -= 0.16F * stance.fallen;
        add_spindle(&trunk, VEC(out * 0.05F, 0.09, 0.06), wrist, 0.021F, shell);
        add_cone(&trunk, wrist, tip, 0.02F, 0, paint_bone);
        add_ball(&trunk, wrist, 0.026F, shell);
        for (int leg = 0; leg < 3; leg++) {
            float along = 0.1F - 0.14F * (float)leg;
            float step = stance.stride * out * (leg == 1 ? -0.06F : 0.06F);
            Vec knee = VEC(out * 0.2F, 0.4F - 0.2F * stance.fallen, along + step / 2);
            Vec foot = VEC(out * (0.27F - 0.18F * stance.fallen),
                           0.17F * (stance.rest - stance.fallen) + most(step, 0) * 0.5F, along * 1.4F + step);
            add_spindle(&space, VEC(out * 0.06F, 0.29, along * 0.4F), knee, 0.02F, shell);
            add_cone(&space, knee, foot, 0.014F, 0.003F, shell);
        }
    }
}

static ModelSpace toppled(ModelSpace space, Stance stance, float thickness) {
    return space_tipped(
        space_moved(space, VEC(0, thickness * stance.fallen, 0.33F * stance.fallen + 0.1F * stance.lunge)),
        0.15F * stance.lunge - 0.1F * stance.raised - 1.52F * stance.fallen);
}

void model_guard(ModelSpace space, const SceneThing *enemy) {
    Stance stance;
    if (!begin_enemy(&space, enemy, 0x60d8ff, &stance)) {
        return;
    }
    space = toppled(space, stance, 0.07F);
    Paint cloth = paint_of(SUBSTANCE_CLOTH, 0x701820);
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        Vec ankle = VEC(out * 0.06F, 0.03, out * stance.stride * 0.08F);
        Vec knee = VEC(out * 0.058F, 0.2, ankle.z * 0.6F + 0.02F);
        add_spindle(&space, VEC(out * 0.045F, 0.37, 0), knee, 0.04F, paint_iron);
        add_cone(&space, knee, ankle, 0.036F, 0.024F, paint_steel);
        add_ovoid(&space, vec_add(ankle, VEC(0, -0.01, 0.025)), VEC(0.03, 0.024, 0.06), paint_steel);
        add_ovoid(&space, VEC(out * 0.125F, 0.6, 0), VEC(0.064, 0.05, 0.062),
                  paint_striped(paint_steel, VEC(0, 2, 0)));
        add_cone(&space, VEC(out * 0.14F, 0.63, 0), VEC(out * 0.2F, 0.71, 0), 0.018F, 0, paint_gold);
        part_eye(&space, stance, VEC(out * 0.022F, 0.7, 0.057), VEC(0.014, 0.006, 0.008));
    }
    add_cone(&space, VEC(0, 0.29, 0), VEC(0, 0.43, 0), 0.105F, 0.066F,
             paint_striped(paint_steel, VEC(0, 0, 2)));
    add_box(&space, VEC(0, 0.29, 0.098), VEC(0.036, 0.11, 0.005), cloth);
    add_ovoid(&space, VEC(0, 0.53, 0.005), VEC(0.108, 0.12, 0.082), paint_steel);
    add_cone(&space, VEC(0, 0.635, 0), VEC(0, 0.735, 0), 0.054F, 0.057F, paint_steel);
    add_cone(&space, VEC(0, 0.735, 0), VEC(0, 0.795, 0), 0.06F, 0.008F, paint_gold);
    add_box(&space, VEC(0, 0.7, 0.042), VEC(0.042, 0.01, 0.017), paint_void);
    add_box(&space, VEC(0, 0.668, 0.048), VEC(0.007, 0.028, 0.011), paint_void);
    add_ovoid(&space, VEC(0, 0.81, -0.035), VEC(0.016, 0.055, 0.075), paint_striped(cloth, VEC(0, 2, 3)));

    /* Where its shield stops shots, it carries it square in front until it attacks. */
    float cover = space.plan->darkness.is_dark && enemy->look.pose == POSE_READY ? 1 : 0;
    ModelSpace shield =
        space_turned(space_moved(space, vec_mix(VEC(-0.15, 0.44, 0.1), VEC(-0.02, 0.44, 0.16), cover)),
                     (-0.4F - 0.7F * stance.raised) * (1 - cover));
    shield = space_scaled(shield, space.plan->darkness.is_dark ? 1.35F : 1);
    add_ovoid(&shield, VEC(0, 0, 0), VEC(0.105, 0.165, 0.014), paint_gold);
    add_ovoid(&shield, VEC(0, 0, 0.004), VEC(0.09, 0.148, 0.024),
              paint_striped(paint_of(SUBSTANCE_WOOD, 0x602018), VEC(3, 0, 0)));
    add_ball(&shield, VEC(0, 0, 0.018), 0.027F, paint_gold);

    Vec hand = stance_point(stance, VEC(0.18, 0.42, 0.1), VEC(0.18, 0.76, 0.04), VEC(0.06, 0.48, 0.22));
    add_spindle(&space, VEC(0.14, 0.58, 0), hand, 0.032F, paint_iron);
    add_ball(&space, hand, 0.028F, paint_steel);
    ModelSpace sword =
        space_rolled(space_tipped(space_moved(space, hand),
                                  0.2F + 1.5F * stance.lunge - 0.5F * stance.raised + 2.85F * stance.rest),
                     -1.15F * stance.raised);
    add_box(&sword, VEC(0, 0.035, 0), VEC(0.055, 0.008, 0.01), paint_gold);
    add_ovoid(&sword, VEC(0, 0.19, 0), VEC(0.023, 0.21, 0.007),
              (Paint){.colour = 0xe0e8f8, .gloss = 1, .glow = 0.1F + 0.8F * stance.raised});
}

/* The edge of a slam, as a ring of embers on the floor. */
static void slam_ring(const ModelSpace *space, const SceneThing *enemy) {
    bool has_fallen = enemy->look.pose == POSE_STRIKING;
    if (!space->plan->darkness.is_dark || !(has_fallen || enemy->look.pose == POSE_WINDING_UP)) {
        return;
    }
    float radius = fixed_cells(thing_row(enemy->look.kind)->enemy.slam_radius);
    float heat = has_fallen ? 2 * (1 - enemy->progress) : 0.4F + enemy->progress;
    for (int i = 0; i < 40 && heat > 0; i++) {
        float turn = (float)i / 40;
        add_halo(space,
                 VEC(radius * wave(turn), 0.03F + (has_fallen ? 0.2F * enemy->progress : 0),
                     radius * wave(turn + 0.25F)),
                 0.05F, vec_scale(VEC(1, 0.35, 0.06), heat));
    }
}

/* An ox's skull, chained on where a head should be. */
static void brute_head(const ModelSpace *head, Stance stance) {
    Paint skull = paint_of(SUBSTANCE_BONE, 0xb8a888);
    add_ovoid(head, VEC(0, 0.02, 0), VEC(0.07, 0.058, 0.06), skull);
    add_cone(head, VEC(0, 0.01, 0.025), VEC(0, -0.13, 0.075), 0.052F, 0.028F, skull);
    add_ovoid(head, VEC(0, -0.095, 0.088), VEC(0.012, 0.03, 0.01), paint_void);
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        add_ovoid(head, VEC(out * 0.04F, 0.005, 0.05), VEC(0.02, 0.022, 0.018), paint_void);
        part_eye(head, stance, VEC(out * 0.04F, 0.003, 0.066), VEC(0.007, 0.007, 0.005));
        Vec bend = VEC(out * 0.18F, 0.05, 0.02);
        add_cone(head, VEC(out * 0.05F, 0.04, 0), bend, 0.028F, 0.02F, skull);
        /* One horn is broken. */
        add_cone(head, bend, side < 0 ? VEC(-0.2, 0.09, 0.04) : VEC(0.21, 0.19, 0.09), 0.021F,
                 side < 0 ? 0.014F : 0, skull);
    }
}

void model_brute(ModelSpace space, const SceneThing *enemy) {
    slam_ring(&space, enemy);
    Stance stance;
    if (!begin_enemy(&space, enemy, 0xffa020, &stance)) {
        return;
    }
    space = toppled(space, stance, 0.12F);
    Paint hide = paint_of(SUBSTANCE_HIDE, 0x78584c);
    Paint fur = paint_striped(paint_of(SUBSTANCE_FUR, 0x302420), VEC(6, 0, 1));
    Paint chain = paint_striped(paint_iron, VEC(0, 0, 9));
    add_ovoid(&space, VEC(0, 0.55, 0), VEC(0.21, 0.16, 0.14), hide);
    add_ovoid(&space, VEC(-0.03, 0.68, -0.04), VEC(0.2, 0.13, 0.15), fur);
    add_ovoid(&space, VEC(0, 0.39, 0.02), VEC(0.125, 0.15, 0.12), paint_striped(hide, VEC(0, 3.5, 0)));
    add_cone(&space, VEC(0, 0.17, 0), VEC(0, 0.33, 0.01), 0.15F, 0.12F, fur);
    for (uint64_t i = 0; i < 5; i++) {
        float across = 0.07F * (float)i - 0.16F;
        add_cone(&space, VEC(across, 0.72, -0.06), VEC(across * 1.5F, 0.86F + 0.08F * chance(i, 3), -0.12),
                 0.014F, 0.003F, paint_iron);
    }
    ModelSpace head =
        space_tipped(space_moved(space, VEC(0, 0.61F + 0.05F * stance.raised, 0.15)), -0.5F * stance.raised);
    brute_head(&head, stance);
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        Vec foot = VEC(out * 0.12F, 0.03, out * stance.stride * 0.07F + 0.02F);
        Vec knee = VEC(out * 0.13F, 0.17, 0.06F + foot.z / 2);
        add_spindle(&space, VEC(out * 0.07F, 0.3, 0), knee, 0.058F, hide);
        add_cone(&space, knee, foot, 0.046F, 0.03F, fur);
        add_cone(&space, VEC(foot.x, 0, foot.z), VEC(foot.x, 0.05, foot.z), 0.052F, 0.034F, paint_iron);
        add_cone(&space, VEC(out * 0.15F, 0.66, 0.1), VEC(out * -0.1F, 0.36, 0.135), 0.011F, 0.011F, chain);
        Vec elbow = stance_point(stance, VEC(out * 0.3F, 0.41, 0), VEC(out * 0.29F, 0.74, 0.04),
                                 VEC(out * 0.22F, 0.4, 0.18));
        Vec fist = stance_point(stance, VEC(out * 0.27F, 0.13, 0.12F - foot.z), VEC(out * 0.12F, 0.9, 0.07),
                                VEC(out * 0.11F, 0.08, 0.36));
        add_spindle(&space, VEC(out * 0.17F, 0.66, 0), elbow, 0.072F, hide);
        add_spindle(&space, elbow, fist, 0.052F, hide);
        add_cone(&space, vec_mix(elbow, fist, 0.55F), vec_mix(elbow, fist, 0.75F), 0.058F, 0.058F,
                 paint_iron);
        /* Its hands are cased in blocks of iron, which grow hot as it lifts them. */
        ModelSpace block = space_rolled(space_turned(space_moved(space, fist), out * 0.5F), out * 0.2F);
        Paint iron = stance.raised > 0.3F ? paint_of(SUBSTANCE_EMBER, 0xff7028) : paint_iron;
        add_box(&block, VEC(0, 0, 0), VEC(0.062, 0.07, 0.062), iron);
    }
}
