#include "server/game/core/hero.h"

#define LEAST_FULL_HEALTH 10

Hero hero_new(const Rules *rules) {
    Hero hero = {.level = 1, .body.position.depth = 1, .fuel_ticks = rules->torch_fuel_ticks};
    hero.health = hero_full_health(&hero, rules);
    hero_arm(&hero, rules, rules->starting_weapon);
    return hero;
}

static uint32_t experience_after(const Rules *rules, uint32_t level) {
    return rules->experience_step * level * (level + 1);
}

int16_t hero_full_health(const Hero *hero, const Rules *rules) {
    return (int16_t)CLAMP(growth_at(rules->health, hero->level / 2) + hero_perk(hero, PERK_HEALTH),
                          LEAST_FULL_HEALTH, HEALTH_MAX);
}

/* Each level raises two skills, by turns. */
HeroSheet hero_sheet(const Hero *hero, const Rules *rules) {
    uint16_t first = hero->level / 2;
    uint16_t second = (uint16_t)((hero->level - 1) / 2);
    return (HeroSheet){.score = hero->score,
                       .treasure = hero->treasure,
                       .kills = hero->kills,
                       .experience = hero->experience,
                       .level_start = experience_after(rules, hero->level - 1U),
                       .level_end = experience_after(rules, hero->level),
                       .level = hero->level,
                       .skills = {[SKILL_VITALITY] = first + 1,
                                  [SKILL_PERCEPTION] = first + 1,
                                  [SKILL_MIGHT] = second + 1,
                                  [SKILL_TINKERING] = second + 1},
                       .full_health = hero_full_health(hero, rules),
                       .shot_damage = (int16_t)hero_damage(hero, hero->weapon),
                       .notice_percent = (uint8_t)growth_at(rules->notice_percent, first),
                       .disarm_percent = (uint8_t)growth_at(rules->disarm_percent, second)};
}

BodyStats hero_stats(const Hero *hero, const Rules *rules) {
    BodyStats stats = body_stats(rules, hero->weapon);
    body_stats_arm(&stats, weapon_stats(hero->weapon, &hero->build));
    if (hero->stowed_weapon != THING_NONE) {
        stats.stowed = weapon_stats(hero->stowed_weapon, &hero->build);
    }
    stats.hand = hero->body.hand;
    int haste = hero_perk(hero, PERK_SPEED_PERCENT);
    stats.speed = MIN(perk_scale(stats.speed, haste), BODY_SPEED_LIMIT);
    stats.sprint_speed = MIN(perk_scale(stats.sprint_speed, haste), BODY_SPEED_LIMIT);
    stats.sprint_ticks =
        (uint32_t)perk_scale((int32_t)stats.sprint_ticks, hero_perk(hero, PERK_SPRINT_PERCENT));
    stats.shuttered_speed_percent = (uint32_t)hero_perk(hero, PERK_SHUTTERED_SPEED_PERCENT);
    stats.still_haste_percent = (uint32_t)hero_perk(hero, PERK_STILL_HASTE_PERCENT);
    const CallingRow *calling = &thing_row(build_calling(&hero->build))->calling;
    if (calling->effect != ABILITY_NONE) {
        stats.ability_ticks = (uint32_t)MIN(
            perk_scale(calling->cooldown_ticks, hero_perk(hero, PERK_COOLDOWN_PERCENT)), UINT16_MAX);
        stats.abilities |= CAN_USE_ABILITY | (calling->effect == ABILITY_STEP ? STEPS_THROUGH_WALLS : 0);
    }
    stats.abilities = hero->life == LIFE_WISP ? PASSES_WALLS : stats.abilities;
    return stats;
}

int hero_damage(const Hero *hero, ThingKind kind) {
    return MIN(weapon_damage(kind, &hero->build, (hero->level - 1) / 2), HEALTH_MAX);
}

bool hero_step(Hero *hero, Input input, const BodyStats *stats, const Terrain *terrain) {
    bool fired = body_step(&hero->body, input, stats, terrain);
    if (hero->body.hand != stats->hand && hero->stowed_weapon != THING_NONE) {
        hero->stowed_weapon = stats->weapon;
        hero->weapon = stats->stowed.kind;
    }
    return fired;
}

void hero_arm(Hero *hero, const Rules *rules, ThingKind weapon) {
    hero->weapon = weapon;
    hero->body.ammo = (uint16_t)hero_stats(hero, rules).magazine;
    hero->body.reload_ticks = 0;
}

bool hero_gain_experience(Hero *hero, const Rules *rules, uint32_t experience) {
    uint16_t before = hero->level;
    hero->experience = MIN(hero->experience + experience, experience_after(rules, HIGHEST_LEVEL) - 1);
    while (hero->experience >= experience_after(rules, hero->level)) {
        hero->level++;
        hero_heal(hero, rules, rules->level_healing);
    }
    return hero->level > before;
}

int hero_heal(Hero *hero, const Rules *rules, int amount) {
    int needed = CLAMP(hero_full_health(hero, rules) - hero->health, 0, amount);
    hero->health = (int16_t)(hero->health + needed);
    return needed;
}

void hero_sip_flask(Hero *hero, const Rules *rules) {
    if (hero->flask > 0 && hero->age % rules->flask_sip_ticks == 0) {
        hero->flask = (int16_t)(hero->flask - hero_heal(hero, rules, 1));
    }
}
