#include "common/render/scene.h"

#include "common/world/light.h"

#include <string.h>

void scene_start(Scene *scene, Terrain terrain, Position position, float heading) {
    memset(scene, 0, offsetof(Scene, things));
    scene->terrain = terrain;
    scene->camera = (Camera){
        .position = position, .heading = heading, .eye_height = 0.5F, .field_of_view = DEFAULT_FIELD_OF_VIEW};
}

void scene_set_light(Scene *scene, const Rules *rules, int32_t fuel_ticks) {
    if (!rules_are_dark(rules)) {
        return;
    }
    float fuel = (float)fuel_ticks;
    float left = MIN(fuel / (float)rules->torch_sputter_ticks, 1);
    scene->darkness = (SceneDarkness){
        .is_dark = true,
        .ambient = fixed_cells(light_ambient(rules, scene->camera.position.depth)),
        .reach = fixed_cells(light_torch_reach(rules, fuel_ticks)),
        .flame = fuel_ticks > 0 ? 0.3F + 0.7F * MIN(fuel / (float)rules->torch_fading_ticks, 1) : 0,
        .sputter = fuel_ticks > 0 && left < 1 ? 1 - left / 2 : 0};
}

static bool in_range(const Scene *scene, Position position) {
    return position_within(scene->camera.position, position, VIEW_DISTANCE);
}

void scene_add_thing(Scene *scene, SceneThing thing) {
    if (scene->thing_count < SCENE_THINGS_MAX && in_range(scene, thing.position)) {
        scene->things[scene->thing_count++] = thing;
    }
}

void scene_add_impact(Scene *scene, SceneImpact impact) {
    if (scene->impact_count < SCENE_IMPACTS_MAX && in_range(scene, impact.position)) {
        scene->impacts[scene->impact_count++] = impact;
    }
}

void scene_add_mark(Scene *scene, SceneMark mark) {
    if (scene->mark_count < SCENE_MARKS_MAX && in_range(scene, mark.position)) {
        scene->marks[scene->mark_count++] = mark;
    }
}

void scene_add_trail(Scene *scene, SceneTrail trail) {
    if (scene->trail_count < SCENE_TRAILS_MAX && in_range(scene, trail.from)) {
        scene->trails[scene->trail_count++] = trail;
    }
}

SceneThing scene_ghost(const Ghost *ghost, GhostState state, Position position, Fixed radius) {
    return (SceneThing){
        .look = {.kind = (uint8_t)state.kind, .pose = (uint8_t)state.pose, .health = state.life},
        .position = position,
        .id = ghost->key,
        .anchor = ghost->anchor,
        .radius = fixed_cells(radius)};
}

/* None is the red of a ghost. */
uint32_t player_colour(unsigned party_index) {
    static const uint32_t colours[PLAYER_COLOUR_COUNT] = {0x4aa3ff, 0xffc83d, 0x4fd67a, 0xd67cff,
                                                          0xff8a3d, 0x45e0d8, 0xff8fc0, 0xe8e8e0};
    return colours[party_index % PLAYER_COLOUR_COUNT];
}
