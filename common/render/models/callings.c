/* What each calling wears over the cloak, in the space of a standing player. Each changes the outline in
 * another place, so that a mate can be told against a light from any side. */
#include "common/render/models.h"

#define SIGHT_LIGHT VEC(0.62, 0.42, 1)
#define WARD_LIGHT VEC(0.36, 0.7, 1)
#define WARD_STONES 14

static Paint cloth_of(const SceneThing *wearer) {
    return paint_cloth(player_colour(wearer->look.colour));
}

/* A broad hat, and a crook on the back from which a lantern swings. */
void model_lamplighter(ModelSpace space, const SceneThing *wearer) {
    Paint felt = paint_of(SUBSTANCE_CLOTH, 0x4c3c30);
    add_cone(&space, VEC(0, 0.612, 0), VEC(0, 0.645, 0), 0.185F, 0.07F, felt);
    add_cone(&space, VEC(0, 0.64, 0), VEC(0, 0.72, -0.005), 0.07F, 0.058F, felt);
    add_cone(&space, VEC(0, 0.643, 0), VEC(0, 0.665, 0), 0.073F, 0.07F, cloth_of(wearer));
    add_cone(&space, VEC(0.03, 0.22, -0.115), VEC(0.13, 0.86, -0.2), 0.01F, 0.008F, paint_wood);
    add_cone(&space, VEC(0.13, 0.86, -0.2), VEC(0.26, 0.88, -0.2), 0.008F, 0.005F, paint_iron);
    ModelSpace lantern =
        space_rolled(space_moved(space, VEC(0.25, 0.88, -0.2)), 0.2F * wave(wearer->walk_phase));
    add_cone(&lantern, VEC(0, -0.05, 0), VEC(0, 0, 0), 0.042F, 0.003F, paint_brass);
    add_cone(&lantern, VEC(0, -0.115, 0), VEC(0, -0.05, 0), 0.026F, 0.032F,
             (Paint){.colour = 0xffb850, .glow = 0.8F});
    add_cone(&lantern, VEC(0, -0.128, 0), VEC(0, -0.113, 0), 0.034F, 0.03F, paint_brass);
    for (int i = -1; i <= 1 && space_is_close(&space); i++) {
        add_cone(&space, VEC(i * 0.035, 0.33, 0.098), VEC(i * 0.035 + 0.015, 0.41, 0.1), 0.011F, 0.011F,
                 paint_matte(0xb03820));
    }
    if (wearer->look.is_using_ability) {
        add_halo(&lantern, VEC(0, -0.08, 0), 0.25F, FLAME_LIGHT);
    }
}

/* A crested helm, great shoulders, and a shield across the back. */
void model_sentinel(ModelSpace space, const SceneThing *wearer) {
    add_cone(&space, VEC(0, 0.52, 0), VEC(0, 0.655, 0), 0.088F, 0.08F, paint_steel);
    add_ovoid(&space, VEC(0, 0.655, 0), VEC(0.08, 0.03, 0.08), paint_steel);
    add_box(&space, VEC(0, 0.595, 0.068), VEC(0.05, 0.008, 0.02), paint_void);
    add_ovoid(&space, VEC(0, 0.69, -0.02), VEC(0.016, 0.075, 0.11),
              paint_striped(cloth_of(wearer), VEC(0, 0, 4)));
    add_ovoid(&space, VEC(0, 0.41, 0.03), VEC(0.115, 0.1, 0.095), paint_steel);
    for (int side = -1; side <= 1; side += 2) {
        ModelSpace shoulder = space_rolled(space_moved(space, VEC(side * 0.145, 0.5, 0)), (float)side * 0.3F);
        add_ovoid(&shoulder, VEC(0, 0, 0), VEC(0.095, 0.05, 0.085), paint_steel);
        add_ovoid(&shoulder, VEC(side * 0.03, -0.035, 0), VEC(0.08, 0.04, 0.078), paint_iron);
    }
    add_box(&space, VEC(0, 0.32, -0.14), VEC(0.16, 0.21, 0.014), paint_iron);
    add_box(&space, VEC(0, 0.32, -0.146), VEC(0.135, 0.185, 0.012), cloth_of(wearer));
    add_ovoid(&space, VEC(0, 0.33, -0.16), VEC(0.05, 0.05, 0.025), paint_brass);
    if (wearer->look.is_using_ability) {
        add_halo(&space, VEC(0, 0.45, 0.14), 0.25F, WARD_LIGHT);
    }
}

/* A tall hood with a crescent at its tip, a robe to the floor, and a stone that circles the head. */
void model_seer(ModelSpace space, const SceneThing *wearer) {
    Paint cloth = cloth_of(wearer);
    Paint stone = {.colour = 0xb890ff, .glow = wearer->look.is_using_ability ? 1.6F : 0.7F};
    add_cone(&space, VEC(0, 0.59, -0.012), VEC(0, 0.88, -0.03), 0.078F, 0.006F,
             paint_striped(cloth, VEC(0, 0, 3)));
    add_cone(&space, VEC(0, 0.015, -0.015), VEC(0, 0.28, -0.01), 0.165F, 0.098F,
             paint_striped(cloth, VEC(4.5, 0, 0)));
    add_ovoid(&space, VEC(0, 0.575, 0.052), VEC(0.046, 0.056, 0.036), paint_bone);
    add_ovoid(&space, VEC(0, 0.588, 0.085), VEC(0.02, 0.011, 0.008), stone);
    for (int side = -1; side <= 1; side += 2) {
        add_cone(&space, VEC(0, 0.86, -0.03), VEC(side * 0.06, 0.895, -0.03), 0.014F, 0.011F, paint_bone);
        add_cone(&space, VEC(side * 0.06, 0.892, -0.03), VEC(side * 0.05, 0.97, -0.03), 0.011F, 0,
                 paint_bone);
    }
    ModelSpace orbit = space_turned(space, space.plan->view.seconds * 1.2F);
    add_ball(&orbit, VEC(0.17, 0.68, 0), 0.02F, stone);
    add_halo(&orbit, VEC(0.17, 0.68, 0), wearer->look.is_using_ability ? 0.28F : 0.06F, SIGHT_LIGHT);
}

/* A low cap, a pack as large as its bearer, and a pick across it. */
void model_delver(ModelSpace space, const SceneThing *wearer) {
    Paint canvas = paint_of(SUBSTANCE_CLOTH, 0x8c7850);
    add_ovoid(&space, VEC(0, 0.615, 0), VEC(0.084, 0.052, 0.088), paint_leather);
    add_ovoid(&space, VEC(0, 0.61, 0.07), VEC(0.06, 0.008, 0.055), paint_leather);
    for (int side = -1; side <= 1; side += 2) {
        add_cone(&space, VEC(side * 0.026, 0.578, 0.07), VEC(side * 0.026, 0.578, 0.092), 0.021F, 0.021F,
                 paint_brass);
        add_ball(&space, VEC(side * 0.026, 0.578, 0.085), 0.015F, (Paint){.colour = 0x88e078, .glow = 0.6F});
        add_ovoid(&space, VEC(side * 0.16, 0.33, -0.17), VEC(0.045, 0.07, 0.06), paint_leather);
    }
    add_ovoid(&space, VEC(0, 0.41, -0.19), VEC(0.155, 0.19, 0.135), canvas);
    add_cone(&space, VEC(-0.2, 0.6, -0.18), VEC(0.2, 0.6, -0.18), 0.052F, 0.052F,
             paint_striped(cloth_of(wearer), VEC(0, 0, 2.5)));
    ModelSpace pick = space_rolled(space_moved(space, VEC(0, 0.42, -0.31)), 0.55F);
    add_cone(&pick, VEC(0, -0.22, 0), VEC(0, 0.42, 0), 0.011F, 0.013F, paint_wood);
    for (int side = -1; side <= 1; side += 2) {
        add_cone(&pick, VEC(0, 0.4, 0), VEC(side * 0.16, 0.35, 0), 0.022F, 0.002F, paint_steel);
    }
    if (wearer->look.is_using_ability) {
        add_glow(
            &space, VEC(0, 0.35, 0), 0.36F, 0.48F,
            (Mist){
                .rim = {0.22F, 0.26F, 0.16F}, .opacity = 0.4F, .density = 1.2F, .soft = true, .waver = 0.2F});
        part_motes(&space, 0.3F, 0.8F, 0, VEC(0.5, 0.8, 0.4));
    }
}

/* A spike in the floor, within a ring of flames that go out one by one as it takes harm. */
void model_ward(ModelSpace space, const SceneThing *ward) {
    const Plan *plan = space.plan;
    float radius = fixed_cells(thing_row(ward->look.kind)->radius);
    float strength = ward->look.health > 0 ? (float)ward->look.health / LOOK_FULL_HEALTH : 1;
    float glare = plan->no_flashes ? 0 : ward->hit_flash;
    add_light(&space, ward, WARD_LIGHT);
    if (!space_is_seen(&space, radius + 0.2F)) {
        return;
    }
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.2, 0), 0.008F, 0.022F, paint_iron);
    ModelSpace crown = space_turned(space_moved(space, VEC(0, 0.26, 0)), plan->view.seconds);
    Paint crystal = {.colour = 0x58b0ff, .gloss = 1.2F, .glow = 0.4F + 0.5F * strength};
    add_cone(&crown, VEC(0, 0, 0), VEC(0, 0.08, 0), 0.035F, 0, crystal);
    add_cone(&crown, VEC(0, 0, 0), VEC(0, -0.06, 0), 0.035F, 0, crystal);
    add_halo(&crown, VEC(0, 0, 0), 0.12F + 0.1F * glare, vec_scale(WARD_LIGHT, 0.6F + glare));
    Paint line = {.colour = 0x58b0ff, .glow = 0.35F + 0.45F * strength + glare};
    for (int i = 0; i < WARD_STONES; i++) {
        ModelSpace post =
            space_moved(space_turned(space, (float)i * TURN_RADIANS / WARD_STONES), VEC(0, 0, radius));
        float half = radius * tanf(TURN_RADIANS / WARD_STONES / 2);
        add_box(&post, VEC(0, 0.004, 0), VEC(half, 0.004, 0.012), line);
        /* Every fifth in turn, so that the gaps are spread round the ring. */
        if ((float)(i * 5 % WARD_STONES) < strength * WARD_STONES) {
            add_glow(&post, VEC(0, 0.16, 0), 0.04F, 0.24F + 0.1F * glare,
                     (Mist){.rim = vec_scale(WARD_LIGHT, 0.5F + glare),
                            .core = {0.2F, 0.3F, 0.4F},
                            .density = 1.1F,
                            .soft = true,
                            .waver = 0.3F,
                            .taper = 0.7F,
                            .phase = plan->view.seconds + chance(ward->id, (uint64_t)i)});
        }
    }
}
