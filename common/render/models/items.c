/* Items and fixtures. */
#include "common/render/models.h"

bool begin_item(const ModelSpace *space, const SceneThing *item, uint32_t light, float reach) {
    bool is_dull = space->plan->darkness.is_dark && thing_has(item->look.kind, SHOWS_IN_LIGHT | TREASURE);
    if (look_light(item->look) > 0) {
        add_light(space, item, rgb(light));
    } else if (item->look.pose != POSE_SPENT && reach > 0 && !is_dull) {
        add_lamp(space, VEC(0, 0.3, 0), reach, rgb(light));
    }
    return space_is_seen(space, 0.5F);
}

ModelSpace space_hovering(ModelSpace space, const SceneThing *item, float height) {
    float phase = space.plan->view.seconds * 0.4F + chance(item->id, 0);
    return space_turned(space_moved(space, VEC(0, height + 0.015F * wave(phase), 0)),
                        fraction(phase / 2) * TURN_RADIANS);
}

void part_motes(const ModelSpace *space, float radius, float from, float to, Vec colour) {
    for (uint64_t i = 0; i < 7; i++) {
        float age = fraction(space->plan->view.seconds * 0.25F + chance(i, 0));
        float angle = (float)i / 7 + age * 0.2F;
        float out = radius * (0.4F + 0.6F * chance(i, 1));
        add_halo(space, VEC(wave(angle) * out, mix(from, to, age), wave(angle + 0.25F) * out), 0.018F,
                 vec_scale(colour, 2 * wave(age / 2)));
    }
}

void part_kerb(const ModelSpace *space, float radius, float height) {
    for (int i = 0; i < 12; i++) {
        ModelSpace spoke = space_turned(*space, (float)i * TURN_RADIANS / 12);
        float rise = 0.022F + 0.014F * chance(3, (uint64_t)i);
        add_box(&spoke, VEC(0, height, radius + 0.03F), VEC(radius * 0.262F + 0.012F, rise, 0.038),
                paint_stone);
    }
}

void model_potion(ModelSpace space, const SceneThing *item) {
    if (!begin_item(&space, item, 0x18a048, 1.1F)) {
        return;
    }
    add_shadow(&space, 0.08F);
    space = space_rolled(space_hovering(space, item, 0.2F), 0.2F);
    Paint glass = {.colour = 0xa0d8d0, .gloss = 1.5F, .glow = 0.1F, .substance = SUBSTANCE_CRYSTAL};
    add_ball(&space, VEC(0, 0, 0), 0.066F, (Paint){.colour = 0x28c858, .gloss = 2, .glow = 0.35F});
    add_cone(&space, VEC(0, -0.008, 0), VEC(0, 0.008, 0), 0.068F, 0.068F, paint_leather);
    add_cone(&space, VEC(0, 0.05, 0), VEC(0, 0.115, 0), 0.026F, 0.018F, glass);
    add_ovoid(&space, VEC(0, 0.115, 0), VEC(0.028, 0.009, 0.028), glass);
    add_cone(&space, VEC(0, 0.115, 0), VEC(0, 0.148, 0), 0.014F, 0.019F, paint_of(SUBSTANCE_WOOD, 0xb88450));
    add_halo(&space, VEC(0, 0, 0), 0.19F, VEC(0.1, 0.6, 0.2));
}

void model_spring(ModelSpace space, const SceneThing *item) {
    if (!begin_item(&space, item, 0x2880e0, 1.9F)) {
        return;
    }
    add_shadow(&space, 0.34F);
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.1, 0), 0.22F, 0.26F, paint_striped(paint_stone, VEC(0, 0, 1)));
    part_kerb(&space, 0.21F, 0.11F);
    add_cone(&space, VEC(0, 0.1, 0), VEC(0, 0.28, 0), 0.045F, 0.026F, paint_stone);
    add_cone(&space, VEC(0, 0.27, 0), VEC(0, 0.32, 0), 0.03F, 0.1F, paint_stone);
    bool dry = item->look.pose == POSE_SPENT;
    Paint water =
        dry ? paint_of(SUBSTANCE_STONE, 0x38342c)
            : (Paint){.colour = 0x2068a0, .gloss = 1.5F, .glow = 0.45F, .substance = SUBSTANCE_CRYSTAL};
    add_ovoid(&space, VEC(0, 0.108, 0), VEC(0.22, 0.01, 0.22), water);
    add_ovoid(&space, VEC(0, 0.32, 0), VEC(0.085, 0.006, 0.085), water);
    if (dry) {
        return;
    }
    float seconds = space.plan->view.seconds;
    Mist jet = {VEC(0.1, 0.35, 0.6), VEC(0.5, 0.5, 0.4), 0.3F, 1, false, 0.4F, -0.5F, seconds * 2, false};
    add_glow(&space, VEC(0, 0.41, 0), 0.024F, 0.11F, jet);
    for (int i = 0; i < 18; i++) {
        float age = fraction(seconds * 0.8F + (float)i * 0.382F);
        float out = 0.18F * age;
        Vec drop = VEC(wave((float)i / 18) * out, 0.48F + age * (0.45F - 0.81F * age),
                       wave((float)i / 18 + 0.25F) * out);
        add_ovoid(&space, drop, VEC(0.004, 0.008, 0.004), paint_shining(0x4890c8));
    }
}

void model_key(ModelSpace space, const SceneThing *item) {
    if (!begin_item(&space, item, 0xc09028, 1.3F)) {
        return;
    }
    add_shadow(&space, 0.08F);
    /* It sways and never turns edge on, so that its outline always reads. */
    float sway = wave(space.plan->view.seconds * 0.3F);
    space =
        space_rolled(space_turned(space_facing_viewer(space_hovering(space, item, 0.3F)), 0.7F * sway), 0.4F);
    Paint gold = {.colour = paint_gold.colour, .gloss = 1.2F, .glow = 0.45F, .substance = SUBSTANCE_BRASS};
    for (int i = 0; i < 8; i++) {
        ModelSpace bow = space_rolled(space_moved(space, VEC(0, 0.085, 0)), (float)i * TURN_RADIANS / 8);
        add_ovoid(&bow, VEC(0, 0.042, 0), VEC(0.028, 0.012, 0.012), gold);
    }
    add_cone(&space, VEC(0, 0.04, 0), VEC(0, -0.13, 0), 0.011F, 0.01F, gold);
    add_ovoid(&space, VEC(0, 0.022, 0), VEC(0.022, 0.009, 0.018), gold);
    add_box(&space, VEC(0.028, -0.112, 0), VEC(0.026, 0.01, 0.007), gold);
    add_box(&space, VEC(0.022, -0.076, 0), VEC(0.02, 0.01, 0.007), gold);
    add_halo(&space, VEC(0, 0, 0), 0.25F, VEC(0.4, 0.28, 0.06));
}

void model_chest(ModelSpace space, const SceneThing *item) {
    if (!begin_item(&space, item, 0x806020, 1.3F)) {
        return;
    }
    bool open = item->look.pose == POSE_SPENT;
    Paint wood = paint_of(SUBSTANCE_WOOD, 0x8c5c38);
    add_shadow(&space, 0.3F);
    add_box(&space, VEC(0, 0.08, 0), VEC(0.19, 0.08, 0.12), paint_striped(wood, VEC(0, 1.5, 0)));
    add_box(&space, VEC(0, 0.152, 0), VEC(0.196, 0.01, 0.126), paint_brass);
    add_box(&space, VEC(0, 0.13, 0.124), VEC(0.028, 0.034, 0.008), paint_gold);
    add_ovoid(&space, VEC(0, 0.126, 0.131), VEC(0.007, 0.014, 0.004), paint_void);
    /* The lid is a drum. Shut, its lower half is inside the box; open, it is a shallow curved shell. */
    ModelSpace lid = space_tipped(space_moved(space, VEC(0, 0.16, -0.12)),
                                  open ? -1.9F * ease(-0.1F, 1, item->progress) : 0);
    if (open) {
        add_box(&lid, VEC(0, 0.012, 0.12), VEC(0.196, 0.012, 0.124), paint_brass);
        add_box(&lid, VEC(0, 0.03, 0.12), VEC(0.175, 0.033, 0.105), paint_striped(wood, VEC(0, 0, 2)));
        add_box(&space, VEC(0, 0.158, 0), VEC(0.175, 0.006, 0.105), paint_void);
    } else {
        add_cone(&lid, VEC(-0.188, -0.01, 0.12), VEC(0.188, -0.01, 0.12), 0.116F, 0.116F,
                 paint_striped(wood, VEC(0, 2.5, 0)));
        part_motes(&space, 0.22F, 0.15F, 0.45F, VEC(1, 0.8, 0.3));
    }
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * 0.13F;
        add_box(&space, VEC(x, 0.078, 0), VEC(0.016, 0.079, 0.125), paint_brass);
        if (!open) {
            add_cone(&lid, VEC(x - 0.016F, -0.01, 0.12), VEC(x + 0.016F, -0.01, 0.12), 0.122F, 0.122F,
                     paint_brass);
        }
    }
}

void model_hole(ModelSpace space, const SceneThing *item) {
    if (!begin_item(&space, item, 0x109c90, 1.7F)) {
        return;
    }
    Paint courses = {.colour = 0x787470, .glow = 1, .stripes = {0, 0, 3}};
    add_pit(&space, VEC(0, 0.003, 0), VEC(0, -0.42, 0), 0.36F, courses, 0x40ffe0);
    part_kerb(&space, 0.35F, 0.005F);
    add_glow(&space, VEC(0, 0, 0), 0.37F, 0.75F,
             (Mist){.rim = {0.03F, 0.2F, 0.19F}, .density = 1.05F, .soft = true});
    part_motes(&space, 0.3F, 0, 0.7F, VEC(0.3, 1, 0.9));
}

void model_skylight(ModelSpace space, const SceneThing *item) {
    if (!begin_item(&space, item, 0x88acff, 1.7F)) {
        return;
    }
    Paint courses = {.colour = 0x989490, .glow = 1.4F, .stripes = {0, 0, 1.5F}};
    add_pit(&space, VEC(0, 0.997, 0), VEC(0, 1.14, 0), 0.36F, courses, 0xb0ccff);
    part_kerb(&space, 0.35F, 1);
    add_glow(&space, VEC(0, 0.9, 0), 0.37F, 1.6F,
             (Mist){.rim = {0.17F, 0.22F, 0.32F}, .density = 1, .soft = true});
    part_motes(&space, 0.3F, 1, 0.1F, VEC(0.6, 0.7, 1));
}

void model_marker(ModelSpace space, const SceneThing *item) {
    if (!begin_item(&space, item, player_colour(item->look.colour), 1.2F)) {
        return;
    }
    Paint paint = {.colour = player_colour(item->look.colour), .gloss = 1, .glow = 0.6F};
    Mist beam = {.rim = vec_scale(rgb(paint.colour), 0.45F), .density = 1, .soft = true};
    add_glow(&space, VEC(0, 0, 0), 0.07F, 0.6F, beam);
    space = space_hovering(space, item, 0.5F);
    add_cone(&space, VEC(0, 0.12, 0), VEC(0, 0, 0), 0.075F, 0, paint);
    add_cone(&space, VEC(0, 0.12, 0), VEC(0, 0.23, 0), 0.028F, 0.028F, paint);
}

void model_gate_lamps(ModelSpace space) {
    add_lamp(&space, VEC(0, 0.6, 0.3), 3, VEC(1, 0.7, 0.3));
    if (!space_is_seen(&space, 0.7F)) {
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        Vec bowl = VEC(side * 0.41, 0.66, 0.13);
        add_cone(&space, VEC(side * 0.47, 0.54, 0.05), bowl, 0.008F, 0.012F, paint_iron);
        add_cone(&space, vec_add(bowl, VEC(0, -0.035, 0)), bowl, 0.012F, 0.04F, paint_brass);
        add_flame(&space, bowl, 0.042F, (float)side * 0.3F);
        if (space.plan->darkness.is_dark) {
            add_glint(&space, vec_add(bowl, VEC(0, 0.04, 0)), 0.09F, VEC(1, 0.7, 0.25));
        }
    }
}
