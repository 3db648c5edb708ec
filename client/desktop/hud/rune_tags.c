#include "client/desktop/hud/parts.h"
#include "common/render/runes.h"

#define READING_RANGE 6.0F
#define MEANING_BEARING (TURN_RADIANS / 20)

/* On the door, under its rune. */
#define TAG_HEIGHT 0.62F

static void draw_tag(const HudContext *context, const ViewEntity *rune) {
    const Canvas *canvas = context->canvas;
    ScreenPoint point =
        scene_project(context->scene, canvas->frame.width, canvas->frame.height, rune->position, TAG_HEIGHT);
    if (!point.visible || point.distance > READING_RANGE) {
        return;
    }
    const RuneSign *sign = rune_sign((Rune)rune->look.symbol);
    bool is_ahead = fabsf(hud_bearing(context, rune->position)) < MEANING_BEARING;
    Point at = {point.x / canvas->scale, point.y / canvas->scale};
    /* Above the crosshair, which must stay clear. */
    at.y = fminf(at.y, hud_centre(context).y - 14) - (is_ahead ? 18.0F : 0);
    float reach = 30 + (is_ahead ? font_width(canvas, sign->meaning, 13) * 0.75F
                                 : pixel_text_width(canvas, sign->name, 1.8F));
    canvas_fade(canvas, (Box){at.x - reach, at.y - 10, 2 * reach, is_ahead ? 37 : 20}, INK_SHADE,
                ALIGN_CENTRE);
    pixel_text(canvas, at, CENTRED(1.8F, colour_opaque(sign->colour)), "%s", sign->name);
    if (is_ahead) {
        font_line(canvas, (Point){at.x, at.y + 17}, CENTRED(13, INK_PARCHMENT), "%s", sign->meaning);
    }
}

void hud_draw_runes(const HudContext *context) {
    const View *view = context->view;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->look.kind == THING_RUNE) {
            draw_tag(context, seen);
        }
    }
}
