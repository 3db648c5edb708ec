#include "client/desktop/hud/caption_lines.h"

#include "client/desktop/hud/parts.h"

#define LINE_HEIGHT 22.0F
#define ARROW_ROOM 26.0F
#define WIDTH 240.0F

/* Below this, a sound is far off or behind walls. */
#define FAINT_GAIN .25F

/* At the right edge, or else beside the column that stands there. Its height tells how many lines fit. */
static Box find_room(const Captions *captions, const HudContext *context) {
    const Canvas *canvas = context->canvas;
    float width = 0;
    for (size_t i = 0; i < captions->count; i++) {
        char words[64];
        caption_words(&captions->lines[i], words, sizeof words);
        width = fmaxf(width, fminf(font_width(canvas, words, 14), WIDTH) + ARROW_ROOM);
    }
    for (size_t count = captions->count; count > 0; count--) {
        float height = LINE_HEIGHT * (float)count;
        for (int column = 0; column < 2; column++) {
            Box box = {canvas->width - HUD_MARGIN - (float)column * (MINIMAP_SIDE + 8) - width,
                       hud_centre(context).y + 55 - height, width, height};
            if (occupancy_settle(canvas, &box)) {
                return box;
            }
        }
    }
    return (Box){0};
}

void caption_lines_draw(const Captions *captions, const HudContext *context) {
    const Canvas *canvas = context->canvas;
    Box box = find_room(captions, context);
    float right = box.x + box.width;
    for (size_t i = 0; i < (size_t)lroundf(box.height / LINE_HEIGHT); i++) {
        const Caption *caption = &captions->lines[i];
        SpatialParams heard = caption->heard;
        float y = box.y + box.height - ((float)i + 0.5F) * LINE_HEIGHT;
        Colour colour = cue_patch(caption->cue)->priority == WARNING_PRIORITY ? INK_FLAME
                        : heard.gain < FAINT_GAIN                             ? INK_DIM
                                                                              : INK_PARCHMENT;
        char words[64];
        caption_words(caption, words, sizeof words);
        canvas_fade(canvas, (Box){box.x - 60, y - LINE_HEIGHT / 2, box.width + 64, LINE_HEIGHT}, INK_SHADE,
                    ALIGN_RIGHT);
        font_line(canvas, (Point){right - ARROW_ROOM, y},
                  (TextStyle){14, colour, ALIGN_RIGHT, .limit = WIDTH}, "%s", words);
        if (heard.right != 0 || heard.ahead != 0) {
            canvas_arrow(canvas, (Point){right - 9, y}, 8, atan2f(heard.right, heard.ahead), colour);
        }
    }
}
