#include "client/bot/steering.h"

/* Angle steps in a second: one and a quarter turns. */
#define TURN_RATE (5 * ANGLE_QUARTER)

/* A turn slows as it closes in, with this time constant. */
#define SETTLING (70 * MILLISECOND)

#define LONGEST_MOVE (100 * MILLISECOND)

/* The eight ways that four keys can walk, clockwise from straight ahead. */
static const int8_t keys[8][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

Controls steering_move(Steering *steering, const Intent *intent, Micros elapsed) {
    elapsed = CLAMP(elapsed, 0, LONGEST_MOVE);
    int64_t wanted = angle_turn(steering->heading, intent->look) * elapsed / (elapsed + SETTLING);
    int64_t limit = TURN_RATE * elapsed / SECOND;
    steering->pitch = (int8_t)(steering->pitch + CLAMP(intent->pitch - steering->pitch, -1, 1));
    Controls controls = {.turn = (int32_t)CLAMP(wanted, -limit, limit),
                         .pitch = steering->pitch,
                         .fire = intent->fire,
                         .reload = intent->reload,
                         .swap = intent->swap,
                         .shutter = intent->shutter,
                         .sprint = intent->sprint,
                         .ability = intent->ability,
                         .use = intent->use};
    steering->heading = (Angle)(steering->heading + controls.turn);
    if (intent->walk.x != 0 || intent->walk.y != 0) {
        Angle aside = (Angle)(offset_angle(intent->walk) - steering->heading + ANGLE_QUARTER / 4);
        const int8_t *held = keys[aside / (ANGLE_QUARTER / 2)];
        controls.forward = (int8_t)(held[0] * INPUT_STRIDE);
        controls.strafe = (int8_t)(held[1] * INPUT_STRIDE);
    }
    return controls;
}
