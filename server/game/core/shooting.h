/* Judges a player's shots and blows against what they could see. Hunters are taken to be where they were at
 * `view_tick`, and the harm's dealer must be a player. */
#pragma once

#include "common/world/volley.h"
#include "server/game/core/harm.h"

#define PIERCED_MAX 8

/* Those whom one shot has passed through. */
typedef struct Piercing {
    int most, count;
    EntityId passed[PIERCED_MAX];
} Piercing;

/* Each pellet harms the nearest living target in its way. */
ShotOutcome shooting_fire(Game *game, const WeaponRow *weapon, Muzzle muzzle, Tick view_tick, Harm harm);

/* Harms all that the swing takes in, and bats the ghosts the way it was aimed. */
ShotOutcome shooting_swing(Game *game, const WeaponRow *weapon, Muzzle muzzle, Tick view_tick, Harm harm);

/* Harms each target in the shot's way that it has not yet passed. Returns whether one of them stopped it, and
 * then cuts it short there. */
bool shooting_pierce(Game *game, Shot *shot, Tick view_tick, Harm harm, Piercing *piercing);
