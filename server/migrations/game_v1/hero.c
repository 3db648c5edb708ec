#include "server/migrations/game_v1/hero.h"

#define HERO_FORMAT 1

/* A run that got this far would still fit the protocol's fields. */
#define HIGHEST_LEVEL 500

#define LEVEL_HEALING 30

Hero v1_hero_new(void) {
    Hero hero = {.level = 1, .body = v1_body_at((Position){.depth = 1}, 0)};
    hero.health = v1_hero_full_health(&hero);
    return hero;
}

static uint32_t experience_after(uint32_t level) {
    return 30 * level * (level + 1);
}

int16_t v1_hero_full_health(const Hero *hero) {
    return (int16_t)(100 + 10 * (hero->level / 2));
}

/* Each level raises two skills, by turns. */
HeroSheet v1_hero_sheet(const Hero *hero) {
    uint16_t first = hero->level / 2;
    uint16_t second = (uint16_t)((hero->level - 1) / 2);
    return (HeroSheet){.score = hero->score,
                       .treasure = hero->treasure,
                       .kills = hero->kills,
                       .experience = hero->experience,
                       .next_level_experience = experience_after(hero->level),
                       .level = hero->level,
                       .skills = {[SKILL_VITALITY] = first + 1,
                                  [SKILL_PERCEPTION] = first + 1,
                                  [SKILL_MIGHT] = second + 1,
                                  [SKILL_TINKERING] = second + 1},
                       .full_health = v1_hero_full_health(hero),
                       .shot_damage = (int16_t)(25 + 3 * second),
                       .notice_percent = (uint8_t)MIN(30 + 4 * first, 70),
                       .disarm_percent = (uint8_t)MIN(60 + 7 * second, 95)};
}

bool v1_hero_gain_experience(Hero *hero, uint32_t experience) {
    uint16_t before = hero->level;
    hero->experience = MIN(hero->experience + experience, experience_after(HIGHEST_LEVEL) - 1);
    while (hero->experience >= experience_after(hero->level)) {
        hero->level++;
        v1_hero_heal(hero, LEVEL_HEALING);
    }
    return hero->level > before;
}

int v1_hero_heal(Hero *hero, int amount) {
    int needed = CLAMP(v1_hero_full_health(hero) - hero->health, 0, amount);
    hero->health = (int16_t)(hero->health + needed);
    return needed;
}

void v1_wire_hero(Wire *wire, Hero *hero) {
    wire_require(wire, wire_bits(wire, HERO_FORMAT, 8) == HERO_FORMAT);
    WIRE_U64(wire, hero->world);
    WIRE_RANGE(wire, hero->life, LIFE_ALIVE, LIFE_WAITING);
    v1_wire_body(wire, &hero->body, &(Body){0});
    wire_require(wire, hero->body.position.depth >= 1);
    WIRE_NUMBER(wire, hero->health, HEALTH_MAX);
    WIRE_NUMBER(wire, hero->flask, HEALTH_MAX);
    WIRE_RANGE(wire, hero->level, 1, HIGHEST_LEVEL);
    WIRE_NUMBER(wire, hero->experience, experience_after(HIGHEST_LEVEL));
    WIRE_NUMBER(wire, hero->kills, UINT32_MAX);
    WIRE_NUMBER(wire, hero->score, SCORE_MAX);
    WIRE_NUMBER(wire, hero->treasure, SCORE_MAX);
    WIRE_NUMBER(wire, hero->age, TICK_MAX);
    WIRE_TEXT(wire, hero->party);
}
