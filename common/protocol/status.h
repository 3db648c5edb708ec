/* What a player knows of their own hero. */
#pragma once

#include "common/content/board.h"
#include "common/content/build.h"
#include "common/protocol/hall_stage.h"
#include "common/protocol/offer.h"
#include "common/protocol/world_wire.h"
#include "common/world/ghost_path.h"

/* Names a player, hunter or item while it is in the world. Never 0. */
typedef uint32_t EntityId;

/* The ids above this name ghosts, by tag. */
#define ENTITY_ID_MAX 0x7fffffffU

/* A party of any size is split, in order, into squads. Squad mates see each other's health and events. */
#define SQUAD_SIZE 8

#define HEALTH_MAX 10000
#define SCORE_MAX ((int64_t)1 << 50)
#define LEVEL_MAX 999

typedef enum Life {
    LIFE_ALIVE,
    LIFE_FALLEN,     /* Can still be revived. */
    LIFE_DEAD,       /* The run is over. */
    LIFE_WAITING,    /* Has asked to restart, and watches a party member meanwhile. */
    LIFE_WISP,       /* Dead, but drifts with a party that may yet bring the hero back. */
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
    GOAL_BEACON,
    GOAL_EMBER,
    GOAL_KEEPER,
    GOAL_SEAL,
    GOAL_LANTERN,
    GOAL_FIRE, /* For a lantern. */
    GOAL_COUNT
} GoalKind;

typedef struct Goal {
    GoalKind kind;
    Cell cell; /* In the dark, and far off, it is only the middle of the patch that holds the goal. */
} Goal;

typedef struct Hurt {
    Tick tick; /* 0 if never. */
    ThingKind cause;
    Angle direction;    /* Toward its source. */
    uint16_t ghost_tag; /* If the cause is a ghost. */
} Hurt;

typedef enum ShotOutcome {
    SHOT_MISSED,
    SHOT_HIT,
    SHOT_FORESTALLED, /* On target, but somebody else had just killed it. */
    SHOT_OUTCOME_COUNT,
} ShotOutcome;

/* What changes from moment to moment. */
typedef struct Vitals {
    Hurt hurt;      /* The latest. */
    Tick shot_tick; /* Of the latest shot. */
    Tick stage_end; /* Of protection while alive, or of being fallen or waiting. */
    Tick fall_tick; /* When a mortal wound will bring the hero down, or 0. */
    ShotOutcome outcome;
    int16_t health;
    int16_t flask;          /* Healing in reserve, drunk as it is needed. */
    uint16_t revival_ticks; /* While fallen: counts up to the rules' revival_ticks. */
    uint16_t
        placements; /* Counts, wrapping, each time the hero was put somewhere rather than walked there. */
    Angle placed_heading; /* The way it was left facing. */
} Vitals;

typedef struct HeroSheet {
    int64_t score, treasure;
    uint32_t kills, experience;
    uint32_t level_start, level_end; /* In experience. */
    uint16_t level;
    int16_t full_health, shot_damage;
    uint16_t skills[SKILL_COUNT];
    uint8_t notice_percent, disarm_percent;
} HeroSheet;

/* Recordings hold the numbers of these three, so a new one goes last. */
typedef enum JourneyPhase {
    JOURNEY_NONE,
    JOURNEY_CAMP,
    JOURNEY_DEPTH,
    JOURNEY_OVER,
    JOURNEY_PHASE_COUNT
} JourneyPhase;

typedef enum TorchState { TORCH_BURNING, TORCH_SNUFFED, TORCH_PLANTED, TORCH_STATE_COUNT } TorchState;

typedef enum HandAction {
    HAND_NONE,
    HAND_READY,
    HAND_UNREADY,
    HAND_BUY_OIL,
    HAND_REVIVE,
    HAND_KINDLE,
    HAND_TAKE_UP,
    HAND_PUT_DOWN,
    HAND_PLANT,
    HAND_RELIGHT,
    HAND_SHARE_OIL,
    HAND_RECALL,
    HAND_TAKE_WEAPON,
    HAND_ACTION_COUNT,
} HandAction;

typedef struct Journey {
#define JOURNEY(type, field, highest) type field;
#include "common/protocol/journey.def"
} Journey;

typedef struct Status {
    Mode mode;
    MazeDesc maze;
    Life life;
    /* Whose eyes the client looks through, and whom the rest describes. 0 if there is nobody to watch. */
    EntityId subject;
    uint8_t colour;
    Body body;
    BodyStats stats;
    Vitals vitals;
    HeroSheet sheet;
    Build build;
    Goal goal;
    Journey journey;
    Offer offer;
} Status;

static inline Board status_board(const Status *status) {
    return (Board){status->mode, (Tier)status->journey.tier, status->journey.day};
}

void wire_status(Wire *wire, Status *now, const Status *base);
