/* Weapons, and what they launch. */
#include "common/render/models.h"

float weapon_flash(const SceneWeapon *weapon) {
    return weapon->kind == THING_NONE ? 0 : ease(0.62F, 0.95F, weapon->kick);
}

static void barrel(const ModelSpace *gun, Paint blued) {
    add_cone(gun, VEC(0, 0.018, 0.04), VEC(0, 0.018, 0.25), 0.0175F, 0.0155F, blued);
    add_cone(gun, VEC(0, 0.018, 0.245), VEC(0, 0.018, 0.285), 0.017F, 0.026F, paint_gold);
    add_cone(gun, VEC(0, 0.018, 0.15), VEC(0, 0.018, 0.164), 0.02F, 0.02F, paint_gold);
    add_cone(gun, VEC(0, 0.018, 0.05), VEC(0, 0.018, 0.075), 0.023F, 0.021F, paint_gold);
    add_spindle(gun, VEC(0, -0.008, 0.05), VEC(0, -0.002, 0.17), 0.017F,
                (Paint){.colour = 0x7c3c1c, .gloss = 0.5F});
    add_ovoid(gun, VEC(0, 0.04, 0.24), VEC(0.003, 0.012, 0.012), paint_gold);
}

static void drum(const ModelSpace *gun, Paint blued, float turn, float swung, float loaded) {
    ModelSpace drum = space_rolled(space_moved(*gun, VEC(-0.045F * swung, 0, 0)), turn);
    add_cone(&drum, VEC(0, 0, -0.035), VEC(0, 0, 0.04), 0.033F, 0.033F, blued);
    for (int i = 0; i < 8; i++) {
        ModelSpace chamber = space_rolled(drum, (float)i * TURN_RADIANS / 8);
        if (vec_dot(chamber.up, vec_unit(chamber.origin)) > 0.3F) {
            continue; /* Behind the drum. */
        }
        Paint charge =
            (float)i < loaded * 8 ? (Paint){.colour = 0x48d8ff, .gloss = 1, .glow = 0.7F} : paint_void;
        add_ovoid(&chamber, VEC(0, 0.0285, 0.002), VEC(0.0065, 0.0065, 0.032), charge);
    }
    add_cone(&drum, VEC(0, 0, -0.043), VEC(0, 0, -0.033), 0.028F, 0.035F, paint_gold);
}

static void gun_hand(const ModelSpace *gun, Paint sleeve) {
    Paint glove = {.colour = 0x3c2c20, .gloss = 0.12F};
    add_ovoid(gun, VEC(0.012, -0.068, -0.1), VEC(0.036, 0.046, 0.048), glove);
    add_spindle(gun, VEC(-0.012, -0.05, -0.11), VEC(-0.026, -0.032, -0.058), 0.0135F, glove);
    for (int i = 0; i < 2; i++) {
        add_ovoid(gun, VEC(-0.004, -0.058 - 0.022 * i, -0.056 - 0.006 * i), VEC(0.028, 0.012, 0.018), glove);
    }
    add_cone(gun, VEC(0.018, -0.085, -0.125), VEC(0.05, -0.15, -0.24), 0.036F, 0.05F, sleeve);
}

static float recoil_of(const SceneWeapon *motion) {
    return motion->kick * motion->kick * ease(1.25F, 0.85F, motion->kick);
}

bool begin_weapon(ModelSpace *space, const SceneThing *thing, SceneWeapon *motion) {
    *motion = space->held ? space->plan->weapon : (SceneWeapon){0};
    if (!space->held) {
        bool is_seen = begin_item(space, thing, 0x806020, 1.1F);
        *space = space_hovering(*space, thing, 0.3F);
        return is_seen;
    }
    motion->kick = bound(motion->kick, 0, 1);
    motion->reload = bound(motion->reload, 0, 1);
    float recoil = recoil_of(motion);
    float lifted = ease(0, 0.18F, motion->reload) * ease(1, 0.85F, motion->reload);
    *space = space_moved(*space, VEC(0.23F - 0.03F * lifted, -0.205F + 0.01F * recoil + 0.01F * lifted,
                                     0.56F - 0.05F * recoil));
    *space = space_rolled(
        space_tipped(space_turned(*space, -0.16F - 0.55F * lifted), -0.1F - 0.2F * recoil - 0.4F * lifted),
        0.35F * lifted);
    gun_hand(space, paint_striped(paint_cloth(player_colour(motion->colour)), VEC(0, 1, 3)));
    return true;
}

void part_muzzle_flash(const ModelSpace *gun, const SceneWeapon *motion, Vec muzzle) {
    float flash = gun->plan->no_flashes ? 0 : weapon_flash(motion);
    if (flash > 0) {
        add_halo(gun, muzzle, 0.08F + 0.07F * flash, vec_scale(VEC(1.7, 1, 0.35), flash));
        for (int i = 0; i < 5; i++) {
            ModelSpace petal =
                space_rolled(space_moved(*gun, muzzle), (float)i * TURN_RADIANS / 5 + motion->kick);
            add_cone(&petal, VEC(0, 0, -0.03), VEC(0, 0.075F * flash, 0.05), 0.014F * flash, 0,
                     (Paint){.colour = 0xffb048, .glow = 1.2F});
        }
    }
}

void model_pistol(ModelSpace gun, const SceneThing *thing) {
    SceneWeapon motion;
    if (!begin_weapon(&gun, thing, &motion)) {
        return;
    }
    float reload = motion.reload;
    float swung = ease(0.12F, 0.24F, reload) * ease(0.88F, 0.8F, reload);
    Paint blued = {.colour = 0x546078, .gloss = 1};
    barrel(&gun, blued);
    add_box(&gun, VEC(0, 0.037, 0), VEC(0.008, 0.005, 0.056), blued);
    add_box(&gun, VEC(0, 0.002, -0.054), VEC(0.011, 0.036, 0.012), blued);
    add_spindle(&gun, VEC(0, -0.02, -0.068), VEC(0, -0.09, -0.1), 0.019F,
                (Paint){.colour = 0x7c3c1c, .gloss = 0.5F});
    add_spindle(&gun, VEC(0, 0.02, -0.066), VEC(0, 0.044, -0.088F + 0.03F * recoil_of(&motion)), 0.006F,
                paint_gold);
    float turn = (ease(0.7F, 0.1F, motion.kick) + 8 * ease(0.2F, 0.85F, reload)) * TURN_RADIANS / 8;
    drum(&gun, blued, turn, swung, reload > 0 ? ease(0.25F, 0.8F, reload) : 1);
    part_muzzle_flash(&gun, &motion, VEC(0, 0.018, 0.33));
}

void model_bolt(ModelSpace space, const SceneThing *bolt) {
    if (!begin_item(&space, bolt, 0x405060, 0.8F)) {
        return;
    }
    space = space_moved(space, VEC(0, 0.45, 0));
    add_cone(&space, VEC(0, 0, -0.16), VEC(0, 0, 0.1), 0.009F, 0.009F, paint_bone);
    add_cone(&space, VEC(0, 0, 0.1), VEC(0, 0, 0.18), 0.024F, 0, paint_steel);
    for (int i = 0; i < 3; i++) {
        ModelSpace vane = space_rolled(space, (float)i * TURN_RADIANS / 3);
        add_ovoid(&vane, VEC(0, 0.02, -0.13), VEC(0.004, 0.022, 0.04), paint_shining(0x88d0ff));
    }
}
