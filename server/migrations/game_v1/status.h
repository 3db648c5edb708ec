/* The parts of a hero's state, and their limits. */
#pragma once

#include "server/migrations/game_v1/shared.h"
#include "server/migrations/game_v1/world_wire.h"

/* Names a player, hunter or item while it is in the world. Never 0. */
typedef uint32_t EntityId;

/* The ids above this name ghosts, by tag. */
#define ENTITY_ID_MAX 0x7fffffffU

/* A party of any size is split, by seat, into squads. Squad mates share health bars and news. */
#define SQUAD_SIZE 8

#define HEALTH_MAX 10000
#define SCORE_MAX ((int64_t)1 << 50)

/* How long the stages of dying and coming back last. */
#define FALLEN_TICKS TICKS_FROM_MS(12000)
#define REVIVAL_TICKS TICKS_FROM_MS(1500)
#define WAITING_TICKS TICKS_FROM_MS(3000)
#define PROTECTION_TICKS TICKS_FROM_MS(5000)

/* A party member who stays this near a fallen one revives them. */
#define REVIVAL_RANGE FIXED_RATIO(13, 10)

typedef enum Life {
    LIFE_ALIVE,
    LIFE_FALLEN,     /* Can still be revived. */
    LIFE_DEAD,       /* The run is over. */
    LIFE_WAITING,    /* Has asked to restart, and watches a party member meanwhile. */
    LIFE_SPECTATING, /* Has no hero. */
    LIFE_COUNT,
} Life;

typedef enum Skill {
    SKILL_VITALITY,   /* More health. */
    SKILL_MIGHT,      /* More damage. */
    SKILL_PERCEPTION, /* Notices traps. */
    SKILL_TINKERING,  /* Disarms them. */
    SKILL_COUNT,
} Skill;

typedef enum GoalKind {
    GOAL_NONE,
    GOAL_VAULT,
    GOAL_KEY,
    GOAL_CHEST,
    GOAL_HOLE,
    GOAL_REVIVE,
    GOAL_COUNT
} GoalKind;

typedef struct Goal {
    GoalKind kind;
    Cell cell;
} Goal;

typedef enum Harm { HARM_GHOST, HARM_HUNTER, HARM_TRAP, HARM_COUNT } Harm;

typedef struct Hurt {
    Tick tick; /* 0 if never. */
    Harm harm;
    Angle direction;    /* Toward its source. */
    uint16_t ghost_tag; /* For HARM_GHOST. */
} Hurt;

typedef enum ShotOutcome {
    SHOT_MISSED,
    SHOT_HIT,
    SHOT_FORESTALLED, /* On target, but somebody else had just killed it. */
    SHOT_OUTCOME_COUNT,
} ShotOutcome;

typedef struct HeroSheet {
    int64_t score, treasure;
    uint32_t kills, experience, next_level_experience;
    uint16_t level;
    int16_t full_health, shot_damage;
    uint16_t skills[SKILL_COUNT];
    uint8_t notice_percent, disarm_percent;
} HeroSheet;
