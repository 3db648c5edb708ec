/* What is drawn at and under the crosshair: hits, damage, and prompts about the player's state. */
#include "client/desktop/hud/parts.h"

#define HIT_MARKER_TICKS 16
#define HURT_SIGN_TICKS 70

static void draw_spokes(const HudContext *context, float first, float from, float to, Colour colour) {
    Point centre = hud_centre(context);
    for (int i = 0; i < 4; i++) {
        float bearing = first + (float)i * TURN_RADIANS / 4;
        canvas_line(context->canvas, point_toward(centre, bearing, from - 0.8F),
                    point_toward(centre, bearing, to + 0.8F), 3.2F, colour_faded(colour & 0xff000000U, 0.5F));
        canvas_line(context->canvas, point_toward(centre, bearing, from), point_toward(centre, bearing, to),
                    1.6F, colour);
    }
}

static void draw_hurt_sign(const HudContext *context, float opacity) {
    const float radius = 120;
    Point centre = hud_centre(context);
    float bearing = hud_turn_to(context, context->view->status.vitals.hurt.direction);
    for (int step = -4; step < 4; step++) {
        float from = bearing + (float)step * 0.09F;
        canvas_line(context->canvas, point_toward(centre, from, radius),
                    point_toward(centre, from + 0.08F, radius), 9 - 1.6F * fabsf((float)step + 0.5F),
                    colour_faded(INK_BLOOD, opacity));
    }
    canvas_arrow(context->canvas, point_toward(centre, bearing, radius + 18), 13, bearing,
                 colour_faded(INK_BLOOD, opacity));
}

void hud_draw_aim(const HudContext *context) {
    const View *view = context->view;
    if (view->hurt_age < HURT_SIGN_TICKS) {
        draw_hurt_sign(context, 2 * (1 - view->hurt_age / HURT_SIGN_TICKS));
    }
    if (view->status.vitals.health == 0) {
        return;
    }
    float gap = 4 + 4 * context->scene->weapon.kick;
    draw_spokes(context, 0, gap, gap + 5,
                colour_faded(INK_PARCHMENT, view->body.reload_ticks > 0 ? 0.35F : 0.9F));
    if (view->shot.hit && view->shot.age < HIT_MARKER_TICKS) {
        draw_spokes(context, TURN_RADIANS / 8, 9, 18,
                    colour_faded(INK_FLAME, 2 * (1 - view->shot.age / HIT_MARKER_TICKS)));
    }
}

#define DOOR_REACH FIXED_RATIO(18, 10)

static float share_of(float ticks, Tick whole) {
    return ticks / (float)whole;
}

/* With no bar if `share` is negative. */
static void draw_banner(const HudContext *context, const char *title, Colour colour, const char *words,
                        float share) {
    const Canvas *canvas = context->canvas;
    Point at = {hud_centre(context).x, hud_centre(context).y + 70};
    canvas_fade(canvas, (Box){at.x - 300, at.y - 20, 600, share < 0 ? 60 : 72}, INK_PANEL, ALIGN_CENTRE);
    pixel_text(canvas, at, CENTRED(3, colour), "%s", title);
    font_line(canvas, (Point){at.x, at.y + 24}, CENTRED(15, INK_PARCHMENT), "%s", words);
    if (share >= 0) {
        canvas_bar(canvas, (Box){at.x - 90, at.y + 40, 180, 4}, share, colour);
    }
}

static bool faces_locked_door(const View *view) {
    Ray ray = ray_start(&view->terrain, view->body.position, offset_toward(view->body.heading), DOOR_REACH);
    RayHit hit;
    return ray_next(&ray, &hit) && hit.surface == SURFACE_DOOR &&
           terrain_door(&view->terrain, hit.cell, hit.heading % 2 == 0 ? SIDE_WEST : SIDE_NORTH).locked;
}

static bool is_reviving(const HudContext *context) {
    const View *view = context->view;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (hud_is_mate(context, seen) && seen->look.pose == POSE_FALLEN &&
            position_within(view->body.position, seen->position, hud_rules(context)->revival_range)) {
            return true;
        }
    }
    return false;
}

static void draw_living_prompt(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    if (is_reviving(context)) {
        draw_banner(context, "REVIVING", INK_MOSS, "Stay close", -1);
    } else if (faces_locked_door(context->view)) {
        draw_banner(context, "LOCKED", INK_FLAME, "The key lies in another room of this vault", -1);
    }
    float share = share_of(hud_stage_ticks(context), hud_rules(context)->protection_ticks);
    if (share > 0) {
        Point at = {hud_centre(context).x, HUD_MARGIN + 66};
        pixel_text(canvas, at, CENTRED(1.8F, INK_SPRING), "PROTECTED");
        canvas_bar(canvas, (Box){at.x - 45, at.y + 10, 90, 2}, share, INK_SPRING);
    }
}

/* A recording's viewer is told about the hero, and is not spoken to as the hero. */
static void draw_watched_prompt(const HudContext *context) {
    const Status *status = &context->view->status;
    if (status->life == LIFE_FALLEN) {
        bool is_tended = status->vitals.revival_ticks > 0;
        draw_banner(context, is_tended ? "GETTING UP" : "FALLEN", is_tended ? INK_MOSS : INK_BLOOD,
                    is_tended ? "A mate has come" : "Waiting for a mate", -1);
    } else if (status->life != LIFE_ALIVE) {
        draw_banner(context, "GAME OVER", INK_BLOOD, "This hero's run has ended", -1);
    }
}

void hud_draw_prompt(const HudContext *context) {
    const Status *status = &context->view->status;
    float ticks_left = hud_stage_ticks(context);
    if (context->playback && status->subject != 0) {
        draw_watched_prompt(context);
    } else if (status->life == LIFE_ALIVE) {
        draw_living_prompt(context);
    } else if (status->life == LIFE_FALLEN && status->vitals.revival_ticks > 0) {
        draw_banner(context, "GETTING UP", INK_MOSS, "A mate is reviving you",
                    share_of(status->vitals.revival_ticks, hud_rules(context)->revival_ticks));
    } else if (status->life == LIFE_FALLEN) {
        draw_banner(context, "FALLEN", INK_BLOOD, "A mate who reaches you in time can revive you",
                    share_of(ticks_left, hud_rules(context)->fallen_ticks));
    } else if (status->life == LIFE_WAITING) {
        draw_banner(context, "A NEW HERO", INK_FLAME, "You will rejoin your party in a moment",
                    1 - share_of(ticks_left, hud_rules(context)->waiting_ticks));
    } else if (status->subject == 0) {
        draw_banner(context, "NOBODY HERE", INK_DIM, "The view opens when a player joins", -1);
    }
    if (!context->view->is_own && status->subject != 0) {
        canvas_fade(context->canvas, (Box){hud_centre(context).x - 200, HUD_MARGIN + 55, 400, 26}, INK_PANEL,
                    ALIGN_CENTRE);
        font_line(context->canvas, (Point){hud_centre(context).x, HUD_MARGIN + 68},
                  CENTRED(17, party_colour(status->colour)), "Watching %s",
                  hud_player_name(context, status->subject));
    }
}
