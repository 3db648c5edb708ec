#include "client/desktop/hud/phrase_wheel.h"

#define LEAST_LEAN 0.4F
#define SLICE (TURN_RADIANS / PHRASE_COUNT)
#define INNER_RADIUS 62.0F
#define OUTER_RADIUS 168.0F
#define SEAM 2.0F

unsigned phrase_wheel_choice(const PhraseWheel *wheel) {
    if (hypotf(wheel->lean.x, wheel->lean.y) < LEAST_LEAN) {
        return PHRASE_COUNT;
    }
    return (unsigned)(lroundf(atan2f(wheel->lean.x, -wheel->lean.y) / SLICE) + PHRASE_COUNT) % PHRASE_COUNT;
}

void phrase_wheel_lean(PhraseWheel *wheel, Point lean) {
    float length = fmaxf(hypotf(lean.x, lean.y), 1);
    wheel->lean = (Point){lean.x / length, lean.y / length};
}

static void draw_slice(const HudContext *context, unsigned place, bool is_chosen) {
    const Canvas *canvas = context->canvas;
    float bearing = (float)place * SLICE;
    Point centre = point_toward(hud_centre(context), bearing, is_chosen ? 4 * SEAM : 2 * SEAM);
    Point corners[] = {point_toward(centre, bearing - SLICE / 2, INNER_RADIUS),
                       point_toward(centre, bearing - SLICE / 2, OUTER_RADIUS),
                       point_toward(centre, bearing + SLICE / 2, OUTER_RADIUS),
                       point_toward(centre, bearing + SLICE / 2, INNER_RADIUS)};
    canvas_polygon(canvas, corners, COUNT_OF(corners), is_chosen ? 0xf04a2610U : INK_PANEL);
    canvas_line(canvas, corners[1], corners[2], is_chosen ? 3 : 1, is_chosen ? INK_FLAME : INK_FAINT);
    font_line(canvas, point_toward(centre, bearing, 114), CENTRED(14, is_chosen ? INK_TITLE : INK_PARCHMENT),
              "%s", phrase_at(hud_rules(context), place).words);
    if (!context->inputs->prefers_gamepad) {
        pixel_text(canvas, point_toward(centre, bearing, INNER_RADIUS + 6), CENTRED(1.4F, INK_DIM), "%u",
                   place + 1);
    }
}

void phrase_wheel_draw(const PhraseWheel *wheel, const HudContext *context) {
    const Canvas *canvas = context->canvas;
    Point centre = hud_centre(context);
    unsigned choice = phrase_wheel_choice(wheel);
    for (unsigned place = 0; place < PHRASE_COUNT; place++) {
        draw_slice(context, place, place == choice);
    }
    Point tip = {centre.x + wheel->lean.x * (INNER_RADIUS - 16),
                 centre.y + wheel->lean.y * (INNER_RADIUS - 16)};
    canvas_diamond(canvas, tip, 8, INK_SOOT);
    canvas_diamond(canvas, tip, 6, party_colour(context->view->status.colour));
    bool has_pad = context->inputs->prefers_gamepad;
    bool is_held = wheel->held_by != ACTION_COUNT;
    KeyHint hints[] = {{has_pad ? "Right stick" : "Mouse", "Choose"},
                       {is_held   ? "Let go"
                        : has_pad ? "A"
                                  : "Left Click",
                        "Say"},
                       {has_pad ? "B" : "Right Click", "Close"}};
    Point foot = {centre.x, centre.y + OUTER_RADIUS + 10};
    canvas_band(canvas, box_round(foot, 380, 28), INK_PANEL);
    key_hints_draw(canvas, foot, ALIGN_CENTRE, 1, hints, COUNT_OF(hints));
}
