/* A hooded torch-bearer, in a cloak of their own colour. */
#include "common/render/models.h"

/* A torch that reaches no further than this has no flame. */
#define COALS_REACH 1.55F

static bool shows_front(const ModelSpace *space) {
    return vec_dot(space->ahead, vec_unit(space->origin)) < 0.5F;
}

static void head(const ModelSpace *space, Paint cloth, const SceneThing *player) {
    add_ovoid(space, VEC(0, 0.575, -0.005), VEC(0.074, 0.082, 0.078), cloth);
    if (player->look.calling != THING_NONE) {
        model_of(player->look.calling)(*space, player);
    } else {
        add_cone(space, VEC(0, 0.6, -0.02), VEC(0, 0.7, -0.085), 0.06F, 0.004F, cloth);
    }
    if (!shows_front(space)) {
        return;
    }
    add_ovoid(space, VEC(0, 0.568, 0.036), VEC(0.054, 0.06, 0.046), paint_void);
    add_ovoid(space, VEC(0, 0.527, 0.022), VEC(0.064, 0.028, 0.066),
              paint_striped(paint_matte(0xa09480), VEC(0.4, 1.5, 0)));
    for (int side = -1; side <= 1; side += 2) {
        add_ovoid(space, VEC(side * 0.019, 0.576, 0.077), VEC(0.008, 0.007, 0.005), paint_shining(0xc89c50));
    }
}

static void body(const ModelSpace *space, Paint cloth, float stride) {
    for (int side = -1; side <= 1; side += 2) {
        float step = (float)side * stride;
        Vec ankle = VEC(side * 0.045, 0.03F + most(step, 0) * 0.02F, step * 0.085F);
        add_cone(space, VEC(side * 0.04, 0.14, step * 0.04F), ankle, 0.032F, 0.026F, paint_matte(0x403430));
        if (space_is_close(space)) {
            add_ovoid(space, vec_add(ankle, VEC(0, -0.006, 0.018)), VEC(0.03, 0.026, 0.052), paint_leather);
        }
    }
    Paint folds = paint_striped(cloth, VEC(3.5, 0, 0));
    add_cone(space, VEC(0, 0.12, -0.012), VEC(0, 0.42, 0), 0.122F, 0.07F, folds);
    add_cone(space, VEC(0, 0.3, -0.005), VEC(0, 0.33, -0.004), 0.096F, 0.091F, paint_leather);
    if (space_is_close(space) && shows_front(space)) {
        add_box(space, VEC(0, 0.315, 0.089), VEC(0.017, 0.016, 0.006), paint_gold);
    }
    add_cone(space, VEC(0, 0.415, -0.008), VEC(0, 0.53, 0), 0.128F, 0.06F,
             paint_striped(cloth, VEC(0, 0, 1)));
}

/* From afar any weapon is a glint of steel. */
static void weapon(const ModelSpace *space, const SceneThing *player, Vec hand, float flash) {
    if (space_is_close(space) && thing_is(player->look.weapon, CATEGORY_WEAPON)) {
        model_of(player->look.weapon)(
            space_scaled(space_moved(*space, vec_add(hand, VEC(0, 0.04, 0.055))), 0.62F), player);
        return;
    }
    add_cone(space, vec_add(hand, VEC(0, 0.025, -0.01)), vec_add(hand, VEC(0, 0.03, 0.12)), 0.018F, 0.012F,
             paint_steel);
    if (flash > 0) {
        add_halo(space, vec_add(hand, VEC(0, 0.03, 0.13)), 0.06F + 0.09F * flash,
                 vec_scale(MUZZLE_LIGHT, 2 * flash));
    }
}

static void arms(const ModelSpace *space, const SceneThing *player, Paint cloth, Vec torch_hand,
                 float flash) {
    Vec elbow = VEC(-0.15, 0.39, 0.04);
    add_spindle(space, VEC(-0.09, 0.46, 0), elbow, 0.032F, cloth);
    add_spindle(space, elbow, torch_hand, 0.027F, cloth);

    Vec hand = VEC(0.085, 0.43F + flash * 0.02F, 0.17);
    add_spindle(space, VEC(0.1, 0.44, 0), hand, 0.031F, cloth);
    if (space_is_close(space)) {
        add_ball(space, torch_hand, 0.025F, paint_leather);
        add_ball(space, hand, 0.025F, paint_leather);
    }
    weapon(space, player, hand, flash);
}

/* With no size, only its coals glow. */
static void torch(const ModelSpace *space, Look look, Vec hand, float size, bool is_shuttered, float phase) {
    if (look.is_torch_away) {
        return;
    }
    Vec top = vec_add(hand, VEC(-0.012, 0.14, 0.015));
    add_cone(space, vec_add(hand, VEC(0.004, -0.06, 0)), top, 0.008F, 0.012F, paint_leather);
    add_cone(space, vec_add(top, VEC(0, -0.03, 0)), top, 0.013F, 0.024F, paint_iron);
    if (size > 0) {
        add_flame(space, top, size, phase);
        return;
    }
    add_ovoid(space, top, VEC(0.026, is_shuttered ? 0.005 : 0.016, 0.026),
              (Paint){.colour = 0xe05818, .glow = 0.8F});
    if (is_shuttered) {
        add_cone(space, vec_add(top, VEC(0, 0.004, 0)), vec_add(top, VEC(0, 0.07, 0)), 0.03F, 0.012F,
                 paint_steel);
    } else {
        add_halo(space, top, 0.08F, VEC(0.5, 0.14, 0.03));
    }
}

/* The size of the flame, which in the dark follows the light that it gives. */
static float flame_size(const Plan *plan, Look look, float burn) {
    float reach = fixed_cells(look_light(look));
    if (!plan->darkness.is_dark) {
        return 0.046F * burn;
    }
    return reach > COALS_REACH ? mix(0.016F, 0.05F, ease(COALS_REACH, 6, reach)) : 0;
}

static void burden(const ModelSpace *space, Paint cloth) {
    for (int side = -1; side <= 1; side += 2) {
        Vec elbow = VEC(side * 0.14, 0.36, 0.06);
        Vec hand = VEC(side * 0.07, 0.36, 0.18);
        add_spindle(space, VEC(side * 0.095, 0.46, 0), elbow, 0.032F, cloth);
        add_spindle(space, elbow, hand, 0.027F, cloth);
        add_ball(space, hand, 0.025F, paint_leather);
    }
    part_ember(space_scaled(space_moved(*space, VEC(0, 0.38, 0.19)), 0.7F));
}

/* Players walk through each other, so outside camp one who is near must not hide what is coming. */
static float sheerness(const ModelSpace *space, float distance) {
    return space->plan->darkness.is_camp ? 0 : 0.76F * ease(1.2F, 0.8F, distance);
}

/* It is for finding them from afar, and shrinks so as not to blind whoever has come. */
static void plea(ModelSpace space, uint32_t colour, float distance) {
    float nearness = ease(1.8F, 0.5F, distance);
    Vec place = VEC(0, mix(0.42F, 0.3F, nearness) + 0.02F * wave(space.plan->view.seconds), 0);
    ModelSpace sign = space_scaled(space_facing_viewer(space_moved(space, place)), mix(1, 0.35F, nearness));
    add_box(&sign, VEC(0, 0, 0), VEC(0.065, 0.02, 0.012), paint_shining(colour));
    add_box(&sign, VEC(0, 0, 0), VEC(0.02, 0.065, 0.013), paint_shining(colour));
}

void model_player(ModelSpace space, const SceneThing *player) {
    bool no_flashes = space.plan->no_flashes;
    float seconds = space.plan->view.seconds;
    float phase = chance(player->id, 0);
    float flash = no_flashes || weapon_flash(&(SceneWeapon){.kind = player->look.weapon, .kick = 1}) < 1
                      ? 0
                      : player->muzzle_flash;
    bool down = player->look.pose == POSE_FALLEN || player->look.pose == POSE_SPENT;
    float burn = down ? 0.5F : 0.65F + 0.35F * (float)player->look.health / LOOK_FULL_HEALTH;
    float flicker = no_flashes ? 1 : 1 + 0.07F * wave(seconds * 2.3F + phase);
    bool is_dark = space.plan->darkness.is_dark;
    add_light(&space, player, player->look.carried == THING_NONE ? FLAME_LIGHT : EMBER_LIGHT);
    if (!is_dark || flash > 0) {
        add_lamp(&space, VEC(0, 0.6, 0), 2.2F + 0.4F * flash,
                 vec_add(vec_scale(FLAME_LIGHT, is_dark ? 0 : 0.9F * burn * flicker),
                         vec_scale(MUZZLE_LIGHT, 1.5F * flash)));
    }
    /* Players walk through each other, and the inside of a friend is no help. */
    float distance = hypotf(space.origin.x, space.origin.z);
    if (!space_is_seen(&space, 0.6F) || distance < 0.36F) {
        return;
    }
    uint32_t colour = player_colour(player->look.colour);
    Paint cloth = paint_cloth(colour);
    add_shadow(&space, down ? 0.3F : 0.18F);
    Vec torch_hand = VEC(-0.17, 0.46, 0.12);
    if (down) {
        float fall = ease(0, 1, player->progress);
        ModelSpace lying = space_tipped(space_moved(space, VEC(0, 0.07F * fall, 0.28F * fall)), -1.5F * fall);
        body(&lying, cloth, 0.3F);
        head(&lying, cloth, player);
        arms(&lying, player, cloth, VEC(-0.22, 0.5, 0), 0);
        torch(&space, player->look, VEC(-0.22, mix(0.46F, -0.08F, fall), -0.1), is_dark ? 0 : 0.03F, false,
              phase);
        if (player->look.pose == POSE_FALLEN) {
            plea(space, colour, distance);
        }
        return;
    }
    space.sheer = sheerness(&space, distance);
    float stride = wave(player->walk_phase);
    ModelSpace walking =
        space_rolled(space_moved(space, VEC(0, -0.008F * fabsf(stride), 0)), 0.025F * stride);
    body(&walking, cloth, stride);
    head(&walking, cloth, player);
    if (player->look.carried != THING_NONE) {
        burden(&walking, cloth);
    } else {
        arms(&walking, player, cloth, torch_hand, flash);
        torch(&walking, player->look, torch_hand, flame_size(space.plan, player->look, burn),
              player->look.light == 0, phase);
    }
    if (player->look.pose == POSE_PROTECTED) {
        add_glow(&space, VEC(0, 0.35, 0), 0.26F, 0.46F, (Mist){.rim = {0.04F, 0.1F, 0.18F}, .density = 3});
    }
}
