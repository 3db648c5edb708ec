/* All that the parts of the HUD draw from, for one frame. */
#pragma once

#include "client/core/playback.h"
#include "client/desktop/device/inputs.h"
#include "client/desktop/draw/occupancy.h"
#include "client/desktop/draw/text.h"
#include "client/desktop/play/explored.h"

#include <math.h>

#define HUD_MARGIN 20.0F
#define ROUGH_GOAL_RANGE CELLS(8)
#define GLOAM_WARNING_SECONDS 60

typedef struct HudContext {
    const Canvas *canvas;
    const View *view;
    const Scene *scene;
    Client *client; /* NULL for a recording. */
    const Explored *explored;
    const Inputs *inputs;
    const Settings *settings;
    Micros now;             /* On the game's clock. */
    Playback *playback;     /* NULL for a game. */
    const char *invitation; /* Its first address and who can get in, as the screen may be watched. NULL unless
                               hosting. */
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

/* Of the line about what is at hand: below the banners, and clear of what it speaks of. */
static inline Point hud_prompt_place(const HudContext *context) {
    return (Point){hud_centre(context).x, context->canvas->height - 150};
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

static inline const Journey *hud_journey(const HudContext *context) {
    return &context->view->status.journey;
}

/* Whether the hero is the player's own, so that the HUD may name keys to press. */
static inline bool hud_takes_keys(const HudContext *context) {
    return context->view->is_own && !context->playback;
}

/* At a shrine, unless the use key has something else to do there. */
static inline bool hud_use_opens_cards(const Status *status) {
    return offer_has(&status->offer, CATEGORY_BARGAIN) && status->journey.action == HAND_NONE;
}

static inline bool hud_is_armed(const HudContext *context) {
    return context->view->status.vitals.health > 0 && !hud_journey(context)->is_carrying;
}

/* An opacity that swells about once a second, or holds still for those whom flashing troubles. */
static inline float hud_pulse(const HudContext *context) {
    float phase = (float)(context->now % SECOND) / SECOND;
    return context->settings->flashes ? 0.8F + 0.2F * cosf(phase * TURN_RADIANS) : 1;
}

/* Rounded up, so that only nothing shows as 0. */
static inline int whole_seconds(int64_t ticks) {
    return (int)((ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
}

/* Whether the compass knows only the patch of the maze that holds the goal. */
static inline bool hud_goal_is_rough(const HudContext *context) {
    const View *view = context->view;
    Goal goal = view->status.goal;
    bool is_of_journey = goal.kind == GOAL_VAULT || (goal.kind >= GOAL_BEACON && goal.kind <= GOAL_SEAL);
    return hud_rules(context)->has_camps && is_of_journey &&
           !position_within(view->body.position, cell_centre(goal.cell), ROUGH_GOAL_RANGE);
}

static inline bool hud_is_mate(const HudContext *context, const ViewEntity *seen) {
    return thing_is(seen->look.kind, CATEGORY_PLAYER) && seen->look.is_mate &&
           seen->id != context->view->status.subject;
}

/* Of the kinds of player, only a wisp gives light by its nature. */
static inline bool look_is_wisp(Look look) {
    return thing_is(look.kind, CATEGORY_PLAYER) && thing_row(look.kind)->light > 0;
}

static inline Colour party_colour(unsigned colour) {
    return colour_opaque(player_colour(colour));
}

static inline float seconds_of(Micros span) {
    return (float)span / SECOND;
}
