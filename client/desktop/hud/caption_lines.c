#include "client/desktop/hud/caption_lines.h"

#define LINE_HEIGHT 22.0F
#define ARROW_ROOM 26.0F

/* Below this, a sound is far off or behind walls. */
#define FAINT_GAIN .25F

void caption_lines_draw(const Captions *captions, const HudContext *context) {
    const Canvas *canvas = context->canvas;
    float right = canvas->width - HUD_MARGIN;
    for (size_t i = 0; i < captions->count; i++) {
        const Caption *caption = &captions->lines[i];
        SpatialParams heard = caption->heard;
        float y = hud_centre(context).y + 44 - (float)i * LINE_HEIGHT;
        Colour colour = cue_patch(caption->cue)->priority == WARNING_PRIORITY ? INK_FLAME
                        : heard.gain < FAINT_GAIN                             ? INK_DIM
                                                                              : INK_PARCHMENT;
        char words[64];
        caption_words(caption, words, sizeof words);
        canvas_fade(canvas, (Box){right - 260, y - LINE_HEIGHT / 2, 260 + HUD_MARGIN, LINE_HEIGHT}, INK_SHADE,
                    ALIGN_RIGHT);
        font_line(canvas, (Point){right - ARROW_ROOM, y}, (TextStyle){14, colour, ALIGN_RIGHT, .limit = 240},
                  "%s", words);
        if (heard.right != 0 || heard.ahead != 0) {
            canvas_arrow(canvas, (Point){right - 9, y}, 8, atan2f(heard.right, heard.ahead), colour);
        }
    }
}
