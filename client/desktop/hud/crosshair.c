/* What is drawn round the crosshair: hits, damage and breath. */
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

static void draw_breath(const HudContext *context) {
    const Body *body = &context->view->body;
    float spent =
        (float)body->fatigue / (float)MAX(context->view->status.stats.sprint_ticks * SPRINT_FATIGUE, 1);
    Point centre = hud_centre(context);
    canvas_bar(context->canvas, (Box){centre.x - 24, centre.y + 32, 48, 3}, 1 - spent,
               body->is_winded ? INK_BLOOD : INK_DIM);
}

void hud_draw_aim(const HudContext *context) {
    const View *view = context->view;
    if (view->hurt_age < HURT_SIGN_TICKS) {
        draw_hurt_sign(context, 2 * (1 - view->hurt_age / HURT_SIGN_TICKS));
    }
    if (view->body.fatigue > 0 && view->status.life == LIFE_ALIVE) {
        draw_breath(context);
    }
    if (!hud_is_armed(context) && view->status.life != LIFE_WISP) {
        return;
    }
    float gap = 4 + 4 * context->scene->weapon.kick;
    draw_spokes(context, 0, gap, gap + 5,
                colour_faded(INK_PARCHMENT, view->body.reload_ticks > 0 ? 0.35F : 0.9F));
    float landed_age = view_shot_landed_age(&view->shot);
    if (view->shot.hit && landed_age < HIT_MARKER_TICKS) {
        draw_spokes(context, TURN_RADIANS / 8, 9, 18,
                    colour_faded(INK_FLAME, 2 * (1 - landed_age / HIT_MARKER_TICKS)));
    }
}
