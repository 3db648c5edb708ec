/* All that the parts of the HUD draw from, for one frame. */
#pragma once

#include "client/core/playback.h"
#include "client/desktop/device/inputs.h"
#include "client/desktop/draw/text.h"
#include "client/desktop/play/explored.h"

#include <math.h>

#define HUD_MARGIN 20.0F

typedef struct HudContext {
    const Canvas *canvas;
    const View *view;
    const Scene *scene;
    Client *client; /* NULL for a recording. */
    const Explored *explored;
    const Inputs *inputs;
    const Settings *settings;
    Micros now;         /* On the game's clock. */
    Playback *playback; /* NULL for a game. */
} HudContext;

static inline const char *hud_player_name(const HudContext *context, EntityId id) {
    return context->playback ? playback_player_name(context->playback, id)
                             : client_player_name(context->client, id);
}

/* Of the picture. The canvas may end above its foot. */
static inline Point hud_centre(const HudContext *context) {
    return (Point){context->canvas->width / 2,
                   (float)context->canvas->frame.height / context->canvas->scale / 2};
}

/* In radians from straight ahead, positive to the right. */
static inline float hud_turn_to(const HudContext *context, Angle angle) {
    return (float)angle_turn(context->view->body.heading, angle) * (TURN_RADIANS / 65536);
}

static inline float hud_bearing(const HudContext *context, Position place) {
    return hud_turn_to(context, offset_angle(position_offset(context->view->body.position, place)));
}

/* In whole paces, which are half cells. */
static inline int hud_paces(const HudContext *context, Position place) {
    return offset_length(position_offset(context->view->body.position, place)) / (FIXED_ONE / 2);
}

/* Until protection, being fallen or waiting ends. */
static inline float hud_stage_ticks(const HudContext *context) {
    return fmaxf((float)(context->view->status.vitals.stage_end - context->view->snapshot_tick), 0);
}

static inline const Rules *hud_rules(const HudContext *context) {
    return mode_rules(context->view->status.mode);
}

static inline bool hud_is_mate(const HudContext *context, const ViewEntity *seen) {
    return thing_is(seen->look.kind, CATEGORY_PLAYER) && seen->look.is_mate &&
           seen->id != context->view->status.subject;
}

static inline Colour party_colour(unsigned party_index) {
    return colour_opaque(player_colour(party_index));
}

static inline float seconds_of(Micros span) {
    return (float)span / SECOND;
}
