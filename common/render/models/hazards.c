/* The strata's hazards. Each moves by the same clock as the rules, which its cell and the tick give. */
#include "common/render/models.h"

#include "common/world/hazard.h"

#define BLADE_SWING_RADIANS 0.74F
#define BLADE_AT_REST 0.8F
#define TEETH 11

/* How far through its pose a hazard is. Each is 0 in any other pose. */
typedef struct HazardStance {
    float rest, warning, strike;
    bool is_return;
} HazardStance;

static HazardStance stance_of(const Plan *plan, const SceneThing *hazard) {
    HazardMoment moment = hazard_moment(&thing_row(hazard->look.kind)->hazard, plan->grid.maze.seed,
                                        position_cell(hazard->position), plan->tick);
    float part = ((float)moment.age + 0.5F) / (float)moment.length;
    return (HazardStance){moment.pose == POSE_READY ? part : 0, moment.pose == POSE_WINDING_UP ? part : 0,
                          moment.pose == POSE_STRIKING ? part : 0, moment.is_return};
}

/* A crescent on an arm, which is latched high against one wall and then the other. */
void model_blade(ModelSpace space, const SceneThing *blade) {
    if (!space_is_seen(&space, 0.6F)) {
        return;
    }
    HazardStance stance = stance_of(space.plan, blade);
    Paint stain = {.colour = 0x982418, .gloss = 0.2F};
    for (uint64_t i = 0; i < 5; i++) {
        float size = 0.025F + 0.06F * chance(blade->id, i);
        add_ovoid(&space, VEC(0.13F * (float)i - 0.26F, 0, 0.24F * chance(blade->id, i + 5) - 0.12F),
                  VEC(1.5F * size, 0.003, size), stain);
    }
    add_box(&space, VEC(0, 0.975, 0), VEC(0.44, 0.025, 0.05), paint_wood);
    for (int side = -1; side <= 1; side += 2) {
        add_box(&space, VEC(0.43F * (float)side, 0.5, 0), VEC(0.012, 0.5, 0.05), paint_iron);
        add_box(&space, VEC(0.425F * (float)side, 0.55, 0), VEC(0.01, 0.3, 0.016), paint_void);
    }
    float swing = stance.strike > 0
                      ? mix(-BLADE_AT_REST, 1, (1 + cosf(stance.strike * TURN_RADIANS / 2)) / 2)
                      : mix(BLADE_AT_REST, 1, stance.warning) + 0.03F * wave(stance.warning * 7);
    ModelSpace arm = space_rolled(space_moved(space, VEC(0, 0.94, 0)),
                                  swing * (stance.is_return ? -BLADE_SWING_RADIANS : BLADE_SWING_RADIANS));
    add_cone(&arm, VEC(0, 0, -0.06), VEC(0, 0, 0.06), 0.05F, 0.05F, paint_brass);
    add_box(&arm, VEC(0, -0.23, 0), VEC(0.014, 0.23, 0.012), paint_iron);
    add_ball(&arm, VEC(0, -0.43, 0), 0.034F, paint_brass);
    Paint edge = {.colour = 0xe0ecff, .gloss = 1.4F};
    for (int i = -2; i <= 2; i++) {
        ModelSpace part = space_rolled(space_moved(arm, VEC(0, -0.28, 0)), 0.36F * (float)i);
        add_ovoid(&part, VEC(0, -0.24, 0), VEC(0.125, 0.08F - 0.013F * (float)(i * i), 0.008), edge);
    }
    /* It gleams as it is drawn back, so that it warns in the dark too. */
    if (stance.warning + stance.strike > 0) {
        add_halo(&arm, VEC(0, -0.55, -0.03), 0.09F,
                 vec_scale(VEC(0.9, 0.85, 0.7), stance.warning + (stance.strike > 0)));
    }
}

/* Water drips through the roof, from a stalactite that it has left, and rings spread where it lands. */
void model_flood(ModelSpace space, const SceneThing *flood) {
    if (!space_is_seen(&space, 0.5F)) {
        return;
    }
    float phase = fraction(space.plan->view.seconds * 0.5F + chance(flood->id, 0));
    Paint water = {.colour = 0x90d0d8, .gloss = 1.5F};
    Paint lime = paint_of(SUBSTANCE_STONE, 0xc0d0c8);
    add_cone(&space, VEC(0, 1, 0), VEC(0, 0.72, 0), 0.055F, 0.004F, lime);
    add_cone(&space, VEC(0.07, 1, 0.05), VEC(0.07, 0.86, 0.05), 0.035F, 0.003F, lime);
    float fall = fraction(phase * 5);
    add_ovoid(&space, VEC(0, 0.72F * (1 - fall * fall), 0), VEC(0.005, 0.01F + 0.03F * fall, 0.005), water);
    for (int ring = 0; ring < 2 && space_is_close(&space); ring++) {
        float age = fraction(phase - 0.2F * (float)ring);
        float radius = 0.03F + 0.4F * age;
        for (int i = 0; i < 12; i++) {
            ModelSpace arc = space_turned(space, (float)i * TURN_RADIANS / 12);
            add_ovoid(&arc, VEC(0, 0, radius), VEC(radius * 0.3F, 0.004F * (1 - age), 0.011F * (1 - age)),
                      water);
        }
    }
}

/* A grate over a fire, which brightens and spits before it flares. */
void model_vent(ModelSpace space, const SceneThing *vent) {
    HazardStance stance = stance_of(space.plan, vent);
    float flame =
        stance.strike > 0 ? ease(-0.05F, 0.15F, stance.strike) * ease(1.05F, 0.75F, stance.strike) : 0;
    float heat =
        stance.strike > 0 ? 1 : most(stance.warning, stance.rest > 0 ? ease(0.4F, 0, stance.rest) : 0);
    add_light(&space, vent, vec_scale(VEC(1.2, 0.6, 0.2), 0.3F + 0.7F * flame));
    add_lamp(&space, VEC(0, 0, 0), 1.6F + 1.4F * heat, vec_scale(VEC(1, 0.3, 0.06), 0.5F + heat));
    if (!space_is_seen(&space, 0.6F)) {
        return;
    }
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.03, 0), 0.39F, 0.35F, paint_iron);
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.033, 0), 0.3F, 0.3F,
             (Paint){.colour = pixel_of(vec_mix(VEC(150, 30, 6), VEC(255, 190, 70), heat)),
                     .glow = 0.6F + 0.5F * heat});
    for (int i = -2; i <= 2; i++) {
        float x = 0.11F * (float)i;
        add_box(&space, VEC(x, 0.036, 0), VEC(0.026, 0.008, sqrtf(0.1F - x * x)),
                paint_of(SUBSTANCE_IRON, 0x282428));
    }
    if (stance.warning > 0) {
        part_motes(&space, 0.26F, 0.05F, 0.3F + 0.6F * stance.warning, VEC(1, 0.55, 0.15));
        add_flame(&space, VEC(0, 0.02, 0), 0.07F * stance.warning, chance(vent->id, 0));
    }
    if (flame > 0) {
        ModelSpace front = space_facing_viewer(space);
        add_flame(&front, VEC(-0.17, 0.02, 0), 0.2F * flame, chance(vent->id, 1));
        add_flame(&front, VEC(0.17, 0.02, 0), 0.22F * flame, chance(vent->id, 2));
        add_flame(&front, VEC(0, 0.02, 0), 0.36F * flame, chance(vent->id, 0));
    }
}

/* A throat in the ground. Its fangs spread as far as it can bite, and then snap shut. */
void model_maw(ModelSpace space, const SceneThing *maw) {
    HazardStance stance = stance_of(space.plan, maw);
    float snap = ease(0.1F, 0.5F, stance.strike);
    float open = stance.strike > 0 ? 1 - snap : ease(0, 0.7F, stance.warning);
    float shut = stance.rest > 0 ? ease(0.4F, 0.05F, stance.rest) : snap;
    Vec glow = vec_scale(VEC(0.55, 0.2, 1), 0.3F + 1.1F * open + 0.5F * shut);
    add_lamp(&space, VEC(0, 0, 0), 2.2F + 1.8F * open, glow);
    if (!space_is_seen(&space, 1.3F)) {
        return;
    }
    float radius = 0.3F + 0.13F * open;
    Paint flesh = paint_of(SUBSTANCE_HIDE, 0x84507c);
    add_pit(&space, VEC(0, 0.004, 0), VEC(0, -0.5, 0), radius,
            (Paint){.colour = 0x502850, .glow = 0.3F + 0.8F * open, .stripes = {0, 0, 4}}, 0xb060ff);
    for (uint64_t i = 0; i < TEETH; i++) {
        ModelSpace spoke = space_turned(space, (float)i * TURN_RADIANS / TEETH);
        add_ovoid(&spoke, VEC(0, 0, radius + 0.05F), VEC(0.13, 0.05, 0.08), flesh);
        ModelSpace fang =
            space_tipped(space_moved(spoke, VEC(0, 0.01, radius + 0.06F)),
                         1.3F - 0.35F * open - 1.35F * shut + 0.05F * wave(stance.rest + chance(i, 1)));
        float length = (0.13F + 0.05F * chance(i, 0)) * (1 + 1.4F * most(open, shut));
        Paint ivory = paint_of(SUBSTANCE_BONE, 0xd8d0e8);
        ivory.glow = 0.45F * most(open, shut);
        add_cone(&fang, VEC(0, 0, 0), VEC(0, length, 0), 0.034F, 0.022F, ivory);
        add_cone(&fang, VEC(0, length - 0.01F, 0), VEC(0, 1.6F * length, -0.7F * length), 0.022F, 0, ivory);
    }
    /* Dust streams in from as far as it pulls. */
    float reach = fixed_cells(thing_row(maw->look.kind)->hazard.pull_reach);
    for (uint64_t i = 0; stance.warning > 0 && i < 22; i++) {
        float out = 1 - fraction(stance.warning * 2 + chance(i, 2));
        ModelSpace spoke = space_turned(space, (float)i * 2.4F + out);
        add_halo(&spoke, VEC(0, 0.04F + 0.45F * out * chance(i, 3), reach * out), 0.03F,
                 vec_scale(VEC(1.1, 0.7, 1.8), ease(1, 0.8F, out)));
    }
}
