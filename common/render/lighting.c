#include "common/render/lighting.h"

#include "common/render/models.h"

#define TORCH_LIGHT VEC(1.2, 0.96, 0.68)
#define COALS_LIGHT VEC(1.1, 0.6, 0.34)
#define DREAD_LIGHT VEC(0.62, 0.5, 0.9)
#define CAMP_GLOOM VEC(0.1, 0.08, 0.08)

/* What eyes that have adjusted make of the dark, and how far. */
#define NIGHT_LIGHT VEC(0.19, 0.28, 0.42)
#define NIGHT_REACH 3.0F

float lighting_sputter(const SceneDarkness *darkness, bool no_flashes, float seconds) {
    /* The dips come less than three times a second. */
    float dip = ease(0, 1.3F, wave(seconds * 1.13F) * 0.8F + wave(seconds * 2.71F) * 0.7F);
    return 1 - darkness->sputter * (no_flashes ? 0.15F : 0.6F * dip);
}

static Vec flickering(Vec light, const Scene *scene, float seconds) {
    if (scene->no_flashes) {
        return light;
    }
    float flicker =
        0.035F * wave(seconds * 0.73F) + 0.025F * wave(seconds * 1.91F) + 0.015F * wave(seconds * 5.27F);
    light = vec_mul(light, VEC(1 + flicker, 1 + flicker * 1.3F, 1 + flicker * 1.6F));
    return vec_add(light, vec_scale(MUZZLE_LIGHT, 0.55F * weapon_flash(&scene->weapon)));
}

static Vec own_light(const Scene *scene, float seconds) {
    const SceneDarkness *darkness = &scene->darkness;
    if (darkness->is_wisp) {
        return vec_scale(WISP_LIGHT, 0.8F);
    }
    if (scene->weapon.carried != THING_NONE) {
        return vec_scale(EMBER_LIGHT, 1.4F);
    }
    float sputter = lighting_sputter(darkness, scene->no_flashes, seconds);
    return vec_scale(vec_mix(COALS_LIGHT, TORCH_LIGHT, darkness->flame * sputter), mix(0.35F, 1, sputter));
}

Lighting lighting_of(const Scene *scene, float seconds) {
    const SceneDarkness *darkness = &scene->darkness;
    Stratum stratum = maze_stratum(scene->terrain.maze, scene->camera.position.depth);
    Vec gloom = theme_gloom(stratum, scene->camera.position.depth);
    if (!darkness->is_dark) {
        return (Lighting){flickering(TORCH_LIGHT, scene, seconds), VIEW_CELLS, 0.27F, gloom, 0};
    }
    /* Dread drains the colour from the light and narrows it, in time with a heart. It leaves the reach alone.
     */
    float beat = scene->no_flashes ? 0.5F : ease(-0.2F, 1, wave(seconds * 1.25F));
    float dread = darkness->dread * (0.8F + 0.2F * beat);
    /* In camp the fire outshines it. */
    Vec torch =
        vec_scale(vec_mul(own_light(scene, seconds), theme_air(stratum)), darkness->is_camp ? 0.4F : 0.88F);
    torch = vec_mix(torch, vec_scale(DREAD_LIGHT, most(torch.x, torch.z) * 0.75F), dread);
    torch = vec_mix(torch, vec_scale(NIGHT_LIGHT, darkness->night_sight), darkness->shutter);
    gloom = darkness->is_camp ? CAMP_GLOOM : vec_scale(gloom, darkness->ambient * 0.85F * (1 - dread));
    return (Lighting){.torch = flickering(torch, scene, seconds),
                      .reach = most(mix(darkness->reach, NIGHT_REACH, darkness->shutter), 0.1F),
                      .spill = mix(0.26F, 0.02F, dread) + 0.5F * darkness->shutter,
                      .gloom = gloom,
                      .lamps_on_solids = 0.7F};
}
