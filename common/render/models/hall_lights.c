/* The lights of a warden's hall: its great braziers, and the day that breaks into the last. */
#include "common/render/models.h"

#define DAYLIGHT VEC(1, 0.92, 0.5)

void model_cresset(ModelSpace space, const SceneThing *fire) {
    if (fire->look.pose == POSE_SPENT) {
        /* A last ember, by which it is found in the dark. */
        add_lamp(&space, VEC(0, 0.4, 0), 1.8F, VEC(0.8, 0.25, 0.06));
        add_glint(&space, VEC(0, 0.47, 0), 0.13F, VEC(1, 0.35, 0.08));
    }
    add_cone(&space, VEC(0, 0, 0), VEC(0, 0.05, 0), 0.3F, 0.26F, paint_stone);
    model_brazier(space_scaled(space_moved(space, VEC(0, 0.04, 0)), 1.3F), fire);
}

/* Its health says how far the day has come. */
void model_dawn(ModelSpace space, const SceneThing *dawn) {
    float risen = ease(-0.08F, 0.8F, (float)dawn->look.health / LOOK_FULL_HEALTH);
    float radius = 0.15F + 1.35F * risen;
    float seconds = space.plan->view.seconds;
    for (int i = 0; i < 6; i++) {
        ModelSpace lamp =
            space_moved(space, VEC(i < 2 ? 0 : i % 2 * 7 - 3.5, 0, i < 2 ? 4 * i : (i < 4 ? 1.5 : 7.5)));
        add_light(&lamp, dawn, vec_scale(DAYLIGHT, i == 0 ? 0.3F + risen : 1.5F * risen * risen));
    }
    add_ovoid(&space, VEC(0, 1, 0), VEC(radius, 0.015, radius), paint_shining(0xfff8e0));
    add_glow(&space, VEC(0, 0, 0), radius * 1.3F, 0.02F, (Mist){vec_scale(DAYLIGHT, 0.5F), .density = 1.5F});
    for (uint64_t i = 0; i < 16; i++) {
        ModelSpace spoke = space_turned(space, (float)i * TURN_RADIANS / 16);
        float size = 0.05F + 0.08F * chance(1, i);
        /* The roof comes down stone by stone. */
        float fallen = ease(0, 0.08F, risen - 0.8F * chance(2, i));
        ModelSpace stone = space_rolled(
            space_moved(spoke, VEC(0, mix(1.1F, size / 2, fallen * fallen), 1.2F + 0.7F * chance(3, i))),
            3 * chance(4, i) * fallen);
        add_box(&stone, VEC(0, 0, 0), VEC(size, size * 0.6F, size * 0.8F), paint_stone);
        add_cone(&spoke, VEC(0, 0.995, radius * 0.9F),
                 VEC(chance(5, i) - 0.5F, 0.995, radius * (1.5F + 2 * chance(6, i))), 0.03F, 0,
                 paint_shining(0xffe8b0));
        float shimmer = 0.13F + 0.05F * wave(seconds * 0.2F + chance(7, i));
        add_glow(&spoke, VEC(0, 0.6, radius * 0.8F * chance(8, i)), 0.2F * radius, 1.3F,
                 (Mist){vec_scale(DAYLIGHT, shimmer), .density = 1, .soft = true});
    }
    /* The air of the whole hall turns to gold. */
    add_glow(&space, VEC(0, 0.7, 0), 3.4F * radius, 1.6F * radius,
             (Mist){vec_scale(VEC(0.75, 0.55, 0.16), risen), vec_scale(VEC(0.2, 0.2, 0.14), risen),
                    .density = 1, .soft = true});
    part_motes(&space, radius, 0.1F, 1, DAYLIGHT);
    part_motes(&space, 3 * radius, 0, 0.9F, DAYLIGHT);
}
