#include "client/desktop/hud/game_over.h"

#include "client/desktop/hud/score_table.h"

#include <inttypes.h>

#define WIDTH 540.0F
#define TITLE_DOT 10.0F
#define TITLE_ROOM 50.0F

float game_over_emerged(Micros age) {
    float share = fminf((float)age / GAME_OVER_EMERGING, 1);
    return share * share * share;
}

static void draw_results(const HudContext *context, const Canvas *canvas, Box box,
                         const ScoreTable *high_scores) {
    float middle = box.x + box.width / 2;
    canvas_panel(canvas, box);
    pixel_text(canvas, (Point){middle, box.y + 26}, CENTRED(2, INK_DIM), "YOUR SCORE");
    pixel_text(canvas, (Point){middle, box.y + 60}, TITLE(7, ALIGN_CENTRE), "%" PRId64,
               context->view->status.sheet.score);
    if (high_scores) {
        pixel_text(canvas, (Point){box.x + 28, box.y + 110}, LEFT(2, INK_EMBER), "HIGH SCORES");
        score_table_draw(canvas, (Point){box.x + 20, box.y + 100}, box.width - 40, high_scores);
    }
    pixel_text(canvas, (Point){middle, box.y + box.height - 28}, CENTRED(2.6F, INK_PARCHMENT),
               "PRESS %s TO RESTART", inputs_confirm_label(context->inputs));
}

void game_over_draw(const HudContext *context, Micros age, const ScoreTable *high_scores) {
    const Canvas *canvas = context->canvas;
    float slid = CLAMP((float)(age - GAME_OVER_EMERGING) / GAME_OVER_SLIDING, 0, 1);
    slid = slid * slid * (3 - 2 * slid);
    float height = high_scores ? 162 + score_table_height(high_scores) : 146;
    Box box = {(canvas->width - WIDTH) / 2, (canvas->height - height) / 2 - TITLE_ROOM, WIDTH, height};
    /* The title starts over the panel's top edge, and draws the panel after it like a blind. */
    Point title = {canvas->width / 2, box.y + TITLE_ROOM + slid * height};
    if (slid > 0) {
        Canvas revealed = canvas_clipped(canvas, (Box){box.x, box.y, WIDTH, slid * height});
        draw_results(context, &revealed, box, high_scores);
    }
    pixel_text(canvas, title,
               (TextStyle){.size = TITLE_DOT,
                           .colour = 0xffc4201cU,
                           .align = ALIGN_CENTRE,
                           .missing = 1 - game_over_emerged(age)},
               "GAME OVER");
}
