/* The part of a player that inputs alone decide. */
#pragma once

#include "server/migrations/game_v1/terrain.h"

/* The least distance from a player's centre to the middle of a wall. */
#define BODY_RADIUS FIXED_RATIO(28, 100)

/* Cells a tick. */
#define BODY_SPEED FIXED_RATIO(27, 10 * TICKS_PER_SECOND)

#define EYE_HEIGHT (FIXED_ONE / 2)

#define MAGAZINE_SIZE 8
#define SHOT_TICKS TICKS_FROM_MS(250)
#define RELOAD_TICKS TICKS_FROM_MS(1300)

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
    uint8_t view_lag; /* With `fire`: how many ticks earlier the hunters on the player's screen were. */
} Input;

typedef struct Body {
    Position position;
    Offset velocity; /* Cells a tick, before walls have their say. */
    Angle heading;
    int8_t pitch;
    uint8_t ammo;
    uint8_t cooldown_ticks;
    uint8_t reload_ticks;
} Body;

/* Standing still, with a full magazine. */
Body v1_body_at(Position position, Angle heading);

/* Advances one tick. Returns whether the weapon fired. */
bool v1_body_step(Body *body, Input input, const Terrain *terrain);
