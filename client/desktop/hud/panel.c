#include "client/desktop/hud/parts.h"

Box hud_open_panel(const HudContext *context, float width, float height, const char *title, Action closer) {
    const Canvas *canvas = context->canvas;
    Box box = box_centred(canvas, width, height);
    canvas_panel(canvas, box);
    Point at = {box.x + 22, box.y + 26};
    pixel_text(canvas, at, TITLE(3, ALIGN_LEFT), "%s", title);
    if (closer != ACTION_COUNT) {
        KeyLabel key = inputs_label(context->inputs, closer);
        key_hints_draw(canvas, (Point){box.x + box.width - 22, at.y}, ALIGN_RIGHT, 0.7F,
                       &(KeyHint){key.text, "Close"}, 1);
    }
    return box;
}
