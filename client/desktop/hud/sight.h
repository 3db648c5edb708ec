/* All that the parts of the HUD draw from, for one frame. */
#pragma once

#include "client/desktop/device/inputs.h"
#include "client/desktop/draw/pixel_font.h"
#include "client/desktop/draw/type.h"
#include "client/desktop/play/explored.h"

#include <math.h>

#define HUD_MARGIN 20.0F

typedef struct Sight {
    const Canvas *canvas;
    const View *view;
    const Scene *scene;
    Client *client;
    const Explored *explored;
    const Inputs *inputs;
    const Settings *settings;
    Micros now; /* On the game's clock. */
} Sight;

static inline Point sight_centre(const Sight *sight) {
    return (Point){sight->canvas->width / 2, sight->canvas->height / 2};
}

/* In radians from straight ahead, positive to the right. */
static inline float sight_turn_to(const Sight *sight, Angle angle) {
    return (float)angle_turn(sight->view->body.heading, angle) * (TURN_RADIANS / 65536);
}

static inline float sight_bearing(const Sight *sight, Position place) {
    return sight_turn_to(sight, offset_angle(position_offset(sight->view->body.position, place)));
}

/* In whole paces, which are half cells. */
static inline int sight_paces(const Sight *sight, Position place) {
    return offset_length(position_offset(sight->view->body.position, place)) / (FIXED_ONE / 2);
}

/* Until protection, being fallen or waiting ends. */
static inline float sight_stage_ticks(const Sight *sight) {
    return fmaxf((float)(sight->view->status.vitals.stage_end - sight->view->snapshot_tick), 0);
}

static inline const Rules *sight_rules(const Sight *sight) {
    return mode_rules(sight->view->status.mode);
}

static inline bool sight_is_mate(const Sight *sight, const Seen *seen) {
    return thing_is(seen->look.kind, CATEGORY_PLAYER) && seen->look.is_mate &&
           seen->id != sight->view->status.subject;
}

static inline Colour seat_colour(unsigned seat) {
    return colour_opaque(player_colour(seat));
}

static inline float seconds_of(Micros span) {
    return (float)span / SECOND;
}
