/* What lasts for one run, and waits for a player who leaves. */
#pragma once

#include "server/migrations/game_v1/status.h"
#include "server/migrations/game_v1/text.h"

typedef struct Hero {
    uint64_t world; /* Names the round's maze in which the body stands. */
    Life life;
    Body body;
    int16_t health, flask;
    uint16_t level;
    uint32_t experience, kills;
    int64_t score, treasure;
    Tick age; /* Time spent alive in the world. */
    char party[V1_NAME_SIZE];
} Hero;

/* Not yet placed anywhere. */
Hero v1_hero_new(void);

HeroSheet v1_hero_sheet(const Hero *hero);
int16_t v1_hero_full_health(const Hero *hero);

/* Returns whether the level rose. */
bool v1_hero_gain_experience(Hero *hero, uint32_t experience);

/* Returns how much was needed. */
int v1_hero_heal(Hero *hero, int amount);

/* Versioned, as heroes are stored. */
#define HERO_BYTES_LIMIT 256
void v1_wire_hero(Wire *wire, Hero *hero);
