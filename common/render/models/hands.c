/* What the viewer holds: a weapon on the right and the torch on the left, or a burden in both hands. */
#include "common/render/lighting.h"
#include "common/render/models.h"

/* Drawn this small and this near, they look the same and never reach into a wall. */
#define SHRINK 0.08F

/* An iron hood that slides up over the flame. A little light gets out at its slits. */
static void shutter(const ModelSpace *torch, float closed, float flame) {
    ModelSpace hood = space_moved(*torch, VEC(0, -0.1F * (1 - closed), 0));
    hood = space_scaled(hood, mix(0.55F, 1, closed));
    Paint tin = paint_of(SUBSTANCE_STEEL, 0x8890a0);
    add_cone(&hood, VEC(0, -0.01, 0), VEC(0, 0.07, 0), 0.044F, 0.042F, paint_striped(tin, VEC(0, 0, 1)));
    add_cone(&hood, VEC(0, 0.07, 0), VEC(0, 0.105, 0), 0.048F, 0.008F, tin);
    for (int i = 0; i < 10; i++) {
        ModelSpace slit = space_turned(hood, (float)i * TURN_RADIANS / 10);
        add_ovoid(&slit, VEC(0, 0.035, 0.042), VEC(0.0022, 0.016, 0.002),
                  (Paint){.colour = 0xe05818, .glow = 0.25F + 0.4F * flame});
    }
}

/* Sparks from a flame that sputters, and the last ones from coals. */
static void sparks(const ModelSpace *torch, float strength) {
    for (uint64_t i = 0; i < 6; i++) {
        float age = fraction(torch->plan->view.seconds * 0.9F + chance(i, 0));
        Vec place = VEC((chance(i, 1) - 0.5F) * 0.14F * age + 0.008F * wave(age * 2), 0.01F + 0.2F * age, 0);
        add_ball(torch, place, 0.0022F * (1 - age) * strength, (Paint){.colour = 0xffa040, .glow = 1.3F});
    }
}

static void torch(ModelSpace space, float lowered) {
    const Plan *plan = space.plan;
    const SceneDarkness *darkness = &plan->darkness;
    float flame = darkness->is_dark
                      ? darkness->flame * lighting_sputter(darkness, plan->no_flashes, plan->view.seconds)
                      : 1;
    space = space_rolled(space_tipped(space_moved(space, VEC(-0.42, -0.27F - 0.06F * lowered, 0.64)), 0.2F),
                         0.2F);
    add_cone(&space, VEC(0, -0.16, 0), VEC(0, -0.03, 0), 0.013F, 0.018F,
             paint_striped(paint_leather, VEC(0.5, 0, 5)));
    add_cone(&space, VEC(0, -0.05, 0), VEC(0, -0.005, 0), 0.019F, 0.033F,
             paint_striped(paint_iron, VEC(0, 0, 1.5)));
    if (darkness->shutter > 0) {
        shutter(&space, darkness->shutter, darkness->flame);
    }
    if (darkness->shutter > 0.8F) {
        return;
    }
    add_ovoid(&space, VEC(0, 0, 0), VEC(0.028, 0.014, 0.028), paint_of(SUBSTANCE_EMBER, 0xe05818));
    for (int i = 0; i < 6; i++) {
        ModelSpace prong = space_turned(space, (float)i * TURN_RADIANS / 6);
        add_cone(&prong, VEC(0, -0.015, 0.028), VEC(0, 0.03, 0.04), 0.006F, 0.001F, paint_iron);
    }
    if (flame > 0) {
        add_flame(&space, VEC(0, 0.002, 0), 0.044F * mix(0.25F, 1, flame) * (1 - darkness->shutter), 0);
    } else {
        add_halo(&space, VEC(0, 0.015, -0.02), 0.07F, VEC(0.5, 0.13, 0.02));
        add_glow(&space, VEC(0, 0.12, 0), 0.025F, 0.13F,
                 (Mist){VEC(0.09, 0.08, 0.08), .opacity = 0.3F, .density = 1, .waver = 0.9F, .taper = -0.6F,
                        .phase = plan->view.seconds * 0.6F});
    }
    if (flame == 0 || darkness->sputter > 0) {
        sparks(&space, most(darkness->sputter, 0.6F));
    }
}

static void burden(ModelSpace space, const SceneWeapon *weapon) {
    space = space_moved(space, VEC(0, -0.29, 0.64));
    Paint glove = paint_of(SUBSTANCE_LEATHER, 0x5c4430);
    Paint sleeve = paint_striped(paint_cloth(player_colour(weapon->colour)), VEC(0, 1, 3));
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        add_cone(&space, VEC(out * 0.13F, -0.035, -0.04), VEC(out * 0.25F, -0.09, -0.2), 0.032F, 0.05F,
                 sleeve);
        add_ovoid(&space, VEC(out * 0.108F, -0.015, -0.015), VEC(0.028, 0.04, 0.05), glove);
        add_spindle(&space, VEC(out * 0.1F, -0.005, -0.05), VEC(out * 0.07F, 0.018, -0.068), 0.012F, glove);
        for (int i = 0; i < 3; i++) {
            float along = -0.02F + 0.024F * (float)i;
            add_spindle(&space, VEC(out * 0.112F, 0.005, along), VEC(out * 0.092F, 0.04, along + 0.012F),
                        0.011F, glove);
        }
    }
    model_of(weapon->carried)(space_scaled(space, 0.75F),
                              &(SceneThing){.look.kind = (uint8_t)weapon->carried});
}

/* A wisp has no hands. It sees the fringe of its own cold flame. */
static void wisp_fringe(const ModelSpace *space) {
    float seconds = space->plan->view.seconds;
    for (int i = -3; i <= 3; i++) {
        float phase = seconds * 0.5F + (float)i * 0.37F;
        float out = (float)i * 0.2F;
        add_glow(space, VEC(out, -0.47F + 0.22F * out * out, 0.7), 0.1F, 0.17F + 0.03F * wave(phase),
                 (Mist){vec_scale(WISP_LIGHT, 0.3F), .density = 1, .soft = true, .waver = 0.6F, .taper = 0.7F,
                        .phase = phase});
    }
    ModelSpace ahead = space_moved(*space, VEC(0, 0, 0.9));
    part_motes(&ahead, 0.45F, -0.5F, 0.1F, WISP_LIGHT);
}

void model_hands(Plan *plan) {
    const SceneWeapon *weapon = &plan->weapon;
    const Viewport *view = &plan->view;
    /* Its own lens keeps it in place whatever the pitch and the field of view, and at the frame's foot. */
    Lens lens = lens_of(view->width, view->height, DEFAULT_FIELD_OF_VIEW, 0);
    lens.horizon = (float)view->height - lens.focal * 9 / 16;
    ModelSpace space = {plan, lens, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, SHRINK, .held = true};
    float swing = wave(weapon->walk_phase) * bound(weapon->bob, 0, 1);
    ModelSpace right_hand = space_moved(space, VEC(0.012F * swing, -0.009F * swing * swing, 0));
    if (plan->darkness.is_wisp) {
        wisp_fringe(&space);
    } else if (weapon->carried != THING_NONE) {
        burden(right_hand, weapon);
    } else if (weapon->kind != THING_NONE) {
        if (!plan->darkness.is_torch_away) {
            torch(space_moved(space, VEC(0.008F * swing, -0.012F * swing, 0)),
                  wave(bound(weapon->reload, 0, 1) / 2));
        }
        model_of(weapon->kind)(right_hand, &(SceneThing){.look.kind = (uint8_t)weapon->kind});
    }
}
