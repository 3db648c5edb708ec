#include "client/desktop/hud/parts.h"

Box hud_open_panel(const HudContext *context, float width, float height, const char *title, Action closer) {
    const Canvas *canvas = context->canvas;
    Box box = box_centred(canvas, width, height);
    canvas_panel(canvas, box);
    Point at = {box.x + 22, box.y + 26};
    pixel_text(canvas, at, (PixelStyle){.dot = 3, .colour = INK_TITLE, .burning = true}, "%s", title);
    if (closer != ACTION_COUNT) {
        KeyLabel key = inputs_label(context->inputs, closer);
        at.x = box.x + box.width - 22 - type_key_hint(canvas, at, key.text, "Close", 0);
        type_key_hint(canvas, at, key.text, "Close", 0.7F);
    }
    return box;
}
