/* What lasts for one run, and waits for a player who leaves. */
#pragma once

#include "common/base/text.h"
#include "common/protocol/status.h"
#include "common/world/depth_plan.h"

/* A run that got this far would still fit the protocol's fields. */
#define HIGHEST_LEVEL 500

#define CONDITION_TICKS_MAX (INT32_MAX / 2)

/* What a hero was undergoing when it was stored, in ticks that were left. In the world, its Player has these.
 */
typedef struct HeroCondition {
    Tick stored_at;      /* 0 if nothing is known. */
    int32_t stage_ticks; /* Of protection while alive, or of being fallen or waiting. */
    int32_t fall_ticks;  /* Until a mortal wound brings it down, or 0. */
    int32_t ghost_ticks, roamer_ticks;
    int32_t ticks_since_shot;
    ThingKind wound; /* The latest one's cause. */
    bool is_ready;
} HeroCondition;

typedef struct Hero {
    uint64_t world; /* Names the round's maze in which the body stands. */
    Life life;
    Body body;
    ThingKind weapon;
    ThingKind stowed_weapon; /* THING_NONE if there is only the one in hand. */
    int16_t health, flask;
    uint16_t level;
    uint32_t experience, kills;
    int64_t score, treasure;
    Tick age; /* Time spent alive in the world. */
    char party[NAME_SIZE];
    HeroCondition condition;
    /* Only where there are camps. */
    int32_t fuel_ticks;
    bool is_snuffed, is_in_camp;
    uint32_t carried_treasure; /* It counts once it has been carried down. */
    uint8_t lanterns;          /* Of dead mates. */
    uint8_t falls;             /* Since camp. */
    bool is_calling_settled;   /* Until then it may be changed. */
    Depth
        bargained_at[PLAN_SHRINES_MAX]; /* For each place in a plan, the last depth whose shrine there did. */
    ThingKind dealt[OFFER_DEALT];       /* The relics on offer, or THING_NONE. */
    uint8_t relics_owed;                /* Further offers, to follow that one. */
    Depth relic_depth;                  /* Of the latest camp to have owed one. */
    uint16_t risen_stratum;             /* The latest in which the hero rose alone, counted from 1. */

    Build build;
    int64_t winning_score; /* With which the run was won, or 0. */

    bool is_staged; /* It has been in a staged game, so its run enters no high scores. */
} Hero;

/* Somebody who comes into the world. */
typedef struct Arrival {
    char name[NAME_SIZE];
    char party[NAME_SIZE]; /* Empty for the hero's own, or any open one. */
    bool has_hero;
    Hero hero;
    uint64_t owner; /* Follows from the player's key. 0 for somebody whom no party is to remember. */
} Arrival;

/* Alive, or could yet be brought back. */
static inline bool hero_is_in_run(const Hero *hero) {
    return hero->life == LIFE_ALIVE || hero->life == LIFE_FALLEN || hero->life == LIFE_WISP;
}

static inline int hero_perk(const Hero *hero, Perk perk) {
    return build_perk(&hero->build, perk);
}

/* Not yet placed anywhere. */
Hero hero_new(const Rules *rules);

HeroSheet hero_sheet(const Hero *hero, const Rules *rules);
BodyStats hero_stats(const Hero *hero, const Rules *rules);
int16_t hero_full_health(const Hero *hero, const Rules *rules);

static inline bool hero_carries(const Hero *hero, ThingKind weapon) {
    return hero->weapon == weapon || hero->stowed_weapon == weapon;
}

/* Of one pellet, pulse or blow of a weapon, or of a flare. */
int hero_damage(const Hero *hero, ThingKind kind);

/* One tick of its body, with those stats. Returns whether the weapon fired. */
bool hero_step(Hero *hero, Input input, const BodyStats *stats, const Terrain *terrain);

/* In hand, with a full magazine. */
void hero_arm(Hero *hero, const Rules *rules, ThingKind weapon);

/* Returns whether the level rose. */
bool hero_gain_experience(Hero *hero, const Rules *rules, uint32_t experience);

/* Returns how much was needed. */
int hero_heal(Hero *hero, const Rules *rules, int amount);

/* One tick's drinking. */
void hero_sip_flask(Hero *hero, const Rules *rules);
