/* Runs the player's own body ahead of the server, with the server's step function. */
#pragma once

#include "common/world/body.h"

/* Prediction stops this far past the last snapshot. */
#define PREDICTION_TICKS 128

typedef struct Prediction {
    Tick confirmed; /* The tick of the last snapshot. */
    Tick newest;    /* The last tick that has an input. Never before `confirmed`. */
    Input inputs[PREDICTION_TICKS];
    Body bodies[PREDICTION_TICKS]; /* After each tick. */
    BodyStats stats;               /* The newest that the server has given. */
} Prediction;

void prediction_start(Prediction *prediction, Tick tick, Body body);

Input *prediction_input(Prediction *prediction, Tick tick);
const Body *prediction_body(const Prediction *prediction);

bool prediction_is_full(const Prediction *prediction);

/* Takes one more tick. From `acts_until` on, the body stays as it is. Returns whether the weapon fired. */
bool prediction_step(Prediction *prediction, Input input, Terrain terrain, Tick acts_until);

/* What the server uses for a tick whose input it lacks. */
Input prediction_repeat(Prediction *prediction);

/* Starts again from the server's body at `tick`, and redoes the inputs since. The work is skipped if that
 * body was foreseen, unless the terrain or `acts_until` has `changed`. Returns how far the newest body moved.
 */
Offset prediction_confirm(Prediction *prediction, Tick tick, Body body, Terrain terrain, Tick acts_until,
                          bool changed);
