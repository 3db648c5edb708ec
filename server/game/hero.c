#include "server/game/hero.h"

#define HERO_FORMAT 1

/* A run that got this far would still fit the protocol's fields. */
#define HIGHEST_LEVEL 500

/* A range sets its field's width and origin, so changing one of these would garble every stored hero. */
_Static_assert(BODY_SPEED == 2949 && PITCH_LIMIT == 63 && MAGAZINE_SIZE == 8 && SHOT_TICKS == 15 &&
                   RELOAD_TICKS >= 78 && NAME_SIZE == 49 && HIGHEST_LEVEL == 500 && LIFE_WAITING == 3,
               "the stored hero's layout has changed: raise HERO_FORMAT, and keep reading the old one");

#define LEVEL_HEALING 30

Hero hero_new(void) {
    Hero hero = {.level = 1, .body = body_at((Position){.depth = 1}, 0)};
    hero.health = hero_full_health(&hero);
    return hero;
}

static uint32_t experience_after(uint32_t level) {
    return 30 * level * (level + 1);
}

int16_t hero_full_health(const Hero *hero) {
    return (int16_t)(100 + 10 * (hero->level / 2));
}

/* Each level raises two skills, by turns. */
HeroSheet hero_sheet(const Hero *hero) {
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
                       .full_health = hero_full_health(hero),
                       .shot_damage = (int16_t)(25 + 3 * second),
                       .notice_percent = (uint8_t)MIN(30 + 4 * first, 70),
                       .disarm_percent = (uint8_t)MIN(60 + 7 * second, 95)};
}

bool hero_gain_experience(Hero *hero, uint32_t experience) {
    uint16_t before = hero->level;
    hero->experience = MIN(hero->experience + experience, experience_after(HIGHEST_LEVEL) - 1);
    while (hero->experience >= experience_after(hero->level)) {
        hero->level++;
        hero_heal(hero, LEVEL_HEALING);
    }
    return hero->level > before;
}

int hero_heal(Hero *hero, int amount) {
    int needed = CLAMP(hero_full_health(hero) - hero->health, 0, amount);
    hero->health = (int16_t)(hero->health + needed);
    return needed;
}

void wire_hero(Wire *wire, Hero *hero) {
    wire_require(wire, wire_bits(wire, HERO_FORMAT, 8) == HERO_FORMAT);
    WIRE_U64(wire, hero->world);
    WIRE_RANGE(wire, hero->life, LIFE_ALIVE, LIFE_WAITING);
    wire_body(wire, &hero->body, &(Body){0});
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
