/* A flare, in flight and burning on the floor. */
#include "common/render/models/weapon_parts.h"

static const Paint paint_white_heat = {.colour = 0xffe8d8, .glow = 1.5F};

void model_fireball(ModelSpace space, const SceneThing *fireball) {
    add_lamp(&space, VEC(0, 0.45, 0), 3, vec_scale(FLARE_LIGHT, 2));
    if (!space_is_seen(&space, 1)) {
        return;
    }
    space = space_moved(space, VEC(0, 0.45, 0));
    add_ball(&space, VEC(0, 0, 0), 0.028F, paint_white_heat);
    add_halo(&space, VEC(0, 0, 0), 0.22F, vec_scale(FLARE_LIGHT, 1.8F));
    for (uint64_t i = 0; i < 8; i++) {
        float age = fraction(space.plan->view.seconds * 3 + chance(fireball->id, i));
        add_ball(&space,
                 VEC((chance(i, 1) - 0.5F) * 0.2F * age, (chance(i, 2) - 0.7F) * 0.2F * age, -0.6F * age),
                 0.01F * (1 - age), (Paint){.colour = 0xff7848, .glow = 1.3F});
    }
}

void model_flare(ModelSpace space, const SceneThing *flare) {
    float seconds = space.plan->view.seconds;
    float phase = chance(flare->id, 0);
    /* It gutters in the last quarter of its time. */
    float strength = mix(0.35F, 1, ease(0, 25, (float)(100 - flare->look.oil)));
    float flicker =
        space.plan->no_flashes ? 1 : 1 + (0.35F - 0.27F * strength) * wave(seconds * 2.7F + phase);
    add_light(&space, flare, vec_scale(FLARE_LIGHT, 1.15F * flicker));
    if (!space_is_seen(&space, 1)) {
        return;
    }
    ModelSpace tube = space_turned(space, phase * TURN_RADIANS);
    add_cone(&tube, VEC(0, 0.022, -0.15), VEC(0, 0.04, -0.01), 0.022F, 0.022F,
             (Paint){.colour = 0xa82820, .glow = 0.25F});
    add_cone(&tube, VEC(0, 0.02, -0.17), VEC(0, 0.023, -0.145), 0.025F, 0.025F, paint_brass);
    add_ball(&space, VEC(0, 0.045, 0), 0.03F * strength, paint_white_heat);
    add_halo(&space, VEC(0, 0.08, 0), 0.3F * strength * flicker, vec_scale(FLARE_LIGHT, 1.7F));
    add_glow(&space, VEC(0, 0.14F * strength + 0.04F, 0), 0.05F, 0.17F * strength,
             (Mist){VEC(0.8, 0.1, 0.06), VEC(0.5, 0.45, 0.3), .density = 1, .soft = true, .waver = 0.7F,
                    .taper = 0.8F, .phase = seconds * 2 + phase});
    add_glow(&space, VEC(0, 0.55, 0), 0.13F, 0.42F,
             (Mist){VEC(0.3, 0.08, 0.07), .opacity = 0.2F, .density = 1, .soft = true, .waver = 0.9F,
                    .taper = -0.7F, .phase = seconds * 0.5F + phase});
    /* The sparks fall as far out as it scorches. */
    float radius = fixed_cells(thing_row(flare->look.kind)->radius);
    for (uint64_t i = 0; i < (space_is_close(&space) ? 18 : 6); i++) {
        float age = fraction(seconds * 1.3F + chance(i, 0));
        ModelSpace way =
            space_turned(space, chance(i, (uint64_t)(seconds * 1.3F + chance(i, 0))) * TURN_RADIANS);
        add_ball(&way,
                 VEC(0, 0.04F + 1.3F * age * (1 - age) * mix(0.5F, 1, chance(i, 1)),
                     radius * age * mix(0.4F, 1, chance(i, 2))),
                 0.006F * strength * (1.2F - age), (Paint){.colour = 0xff6030, .glow = 1});
    }
}
