#include "client/core/prediction.h"

static size_t place_of(Tick tick) {
    return (uint64_t)tick % PREDICTION_TICKS;
}

void prediction_start(Prediction *prediction, Tick tick, Body body) {
    prediction->confirmed = prediction->newest = tick;
    for (size_t i = 0; i < PREDICTION_TICKS; i++) {
        prediction->inputs[i] = (Input){.heading = body.heading, .hand = body.hand};
    }
    prediction->bodies[place_of(tick)] = body;
}

Input *prediction_input(Prediction *prediction, Tick tick) {
    return &prediction->inputs[place_of(tick)];
}

const Body *prediction_body(const Prediction *prediction) {
    return &prediction->bodies[place_of(prediction->newest)];
}

bool prediction_is_full(const Prediction *prediction) {
    return prediction->newest - prediction->confirmed >= PREDICTION_TICKS - 1;
}

bool prediction_step(Prediction *prediction, Input input, Terrain terrain, Tick acts_until) {
    Body body = *prediction_body(prediction);
    terrain.tick = ++prediction->newest;
    bool fired = terrain.tick < acts_until && body_step(&body, input, &prediction->stats, &terrain);
    prediction->inputs[place_of(terrain.tick)] = input;
    prediction->bodies[place_of(terrain.tick)] = body;
    return fired;
}

Input prediction_repeat(Prediction *prediction) {
    Input input = *prediction_input(prediction, prediction->newest);
    input.ability = input.fire = input.reload = false;
    return input;
}

Offset prediction_confirm(Prediction *prediction, Tick tick, Body body, Terrain terrain, Tick acts_until,
                          bool changed) {
    /* After a stall the server is ahead, and has been repeating the last input. */
    while (prediction->newest < tick && !prediction_is_full(prediction)) {
        prediction_step(prediction, prediction_repeat(prediction), terrain, acts_until);
    }
    Tick newest = prediction->newest;
    Position before = prediction_body(prediction)->position;
    prediction->confirmed = tick;
    if (tick <= newest && !changed && body_equal(&body, &prediction->bodies[place_of(tick)])) {
        return (Offset){0};
    }
    prediction->inputs[place_of(tick)] = prediction->inputs[place_of(MIN(tick, newest))];
    prediction->newest = tick;
    prediction->bodies[place_of(tick)] = body;
    while (prediction->newest < newest) {
        prediction_step(prediction, *prediction_input(prediction, prediction->newest + 1), terrain,
                        acts_until);
    }
    return position_offset(before, prediction_body(prediction)->position);
}
