/* The part of a player that inputs alone decide. The server and a client's prediction run this same step. */
#pragma once

#include "common/content/modes.h"
#include "common/content/weapon.h"
#include "common/world/terrain.h"

/* The least distance from a player's centre to the middle of a wall. */
#define BODY_RADIUS FIXED_RATIO(28, 100)

/* Cells a tick. A faster body could step into the middle of a wall. */
#define BODY_SPEED_LIMIT (FIXED_ONE / 8 - 16)

/* Rounding can leave a velocity a hair over its speed. */
#define VELOCITY_MAX (BODY_SPEED_LIMIT + 8)

#define EYE_HEIGHT (FIXED_ONE / 2)

/* A tick of sprinting takes this many of rest to make up. */
#define SPRINT_FATIGUE 3

/* Walking runs from -INPUT_STRIDE to INPUT_STRIDE, so that a stick can ask for less than full speed. */
#define INPUT_STRIDE 7

/* The aim climbs pitch / PITCH_SCALE cells for each cell forward. */
#define PITCH_SCALE 128
#define PITCH_LIMIT 63

/* The furthest that the server rewinds hunters to judge a shot. */
#define REWIND_MAX_TICKS TICKS_FROM_MS(400)

typedef struct Input {
    Angle heading;
    int8_t pitch;
    int8_t forward;
    int8_t strafe; /* Positive is to the right. */
    bool fire;
    bool reload;
    bool ability;
    bool shutter, sprint, use; /* Each lasts for as long as it is set, like walking. */
    uint8_t view_lag; /* With `fire`: how many ticks earlier the hunters on the player's screen were. */
    bool hand; /* Changes with each swap of weapons and then lasts, so that no lost input loses a swap. */
} Input;

typedef struct Body {
    Position position;
    Offset velocity; /* Cells a tick, before walls have their say. */
    Angle heading;
    int8_t pitch;
    uint16_t ammo, cooldown_ticks, reload_ticks;
    uint16_t ability_ticks; /* Until the calling's ability can be used again. */
    uint16_t fatigue;       /* Rises while sprinting, and falls more slowly. */
    bool is_winded;         /* It has sprinted too long, and cannot until it is rested. */
    bool is_shuttered;
    bool hand; /* The input's, once the swap is made. */
    uint16_t stowed_ammo;
    uint16_t draw_ticks; /* Until a weapon that was just taken in hand can fire. */
} Body;

typedef enum BodyAbility {
    CAN_FIRE = 1,
    CAN_SHUTTER = 2,
    PASSES_WALLS = 4,
    CAN_USE_ABILITY = 8,
    STEPS_THROUGH_WALLS = 16,
    ABILITIES_ALL = 31,
} BodyAbility;

typedef struct WeaponStats {
    ThingKind kind;
    uint32_t magazine, shot_ticks, reload_ticks;
} WeaponStats;

/* What a hero's mode, weapon and upgrades come to. Clients are told these, so that they predict with them. */
typedef struct BodyStats {
    Fixed speed; /* Cells a tick. */
    ThingKind weapon;
    uint32_t magazine, shot_ticks, reload_ticks;
    Fixed sprint_speed;
    uint32_t sprint_ticks;
    uint32_t ability_ticks;                                /* The cooldown of the calling's ability. */
    uint32_t abilities;                                    /* BodyAbility bits. */
    uint32_t shuttered_speed_percent, still_haste_percent; /* See the perks of these names. */
    WeaponStats stowed; /* Its kind is THING_NONE for a hero with one weapon. */
    uint32_t hand;      /* The body's, when these were worked out. */
} BodyStats;

/* Before any upgrade. */
BodyStats body_stats(const Rules *rules, ThingKind weapon);

WeaponStats weapon_stats(ThingKind kind, const Build *build);

/* Puts those numbers in hand, and returns the ones that were there. */
WeaponStats body_stats_arm(BodyStats *stats, WeaponStats weapon);

/* With the two weapons exchanged, if the body has swapped them since. */
BodyStats body_stats_now(const BodyStats *stats, const Body *body);

/* Advances one tick. Returns whether the weapon fired. */
bool body_step(Body *body, Input input, const BodyStats *stats, const Terrain *terrain);

/* Where something of a body's size ends up, having come to `position` by a step within BODY_SPEED_LIMIT. */
Position body_keep_off_walls(Position position, Offset velocity, const Terrain *terrain);

bool input_equal(Input a, Input b);
bool body_equal(const Body *a, const Body *b);
