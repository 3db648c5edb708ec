#include "common/world/light.h"

#include "common/world/ray.h"

Fixed light_torch_reach(const Rules *rules, int32_t fuel_ticks) {
    Fixed share = FIXED_RATIO(MIN(fuel_ticks, rules->torch_fading_ticks), MAX(rules->torch_fading_ticks, 1));
    return rules->glow_reach + fixed_mul(rules->torch_reach - rules->glow_reach, share);
}

Fixed light_hero_reach(const Rules *rules, const Build *build, int32_t fuel_ticks) {
    Fixed added = fuel_ticks > 0 ? build_perk(build, PERK_TORCH_REACH) * FIXED_ONE : 0;
    return CLAMP(light_torch_reach(rules, fuel_ticks) + added, rules->glow_reach, LIGHT_REACH_MAX);
}

Fixed light_ambient(const Rules *rules, Depth depth) {
    if (!rules_are_dark(rules)) {
        return LIGHT_REACH_MAX;
    }
    return rules->torch_reach / 100 * MAX(growth_at(rules->ambient_percent, depth - 1), 0);
}

Fixed light_at(const Rules *rules, const Terrain *terrain, const LightSource *sources, size_t count,
               Position place) {
    Fixed light = light_ambient(rules, place.depth);
    for (const LightSource *source = sources; source < sources + count; source++) {
        if (source->reach > light && position_within(source->position, place, source->reach - light) &&
            ray_is_clear(terrain, source->position, place)) {
            light = MAX(light, source->reach - offset_length(position_offset(source->position, place)));
        }
    }
    return light;
}
