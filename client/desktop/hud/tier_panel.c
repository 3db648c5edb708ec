/* In camp: the tier or the day that the party plays, and the rules that come with it. */
#include "client/desktop/hud/parts.h"

#define PANEL_WIDTH 206.0F
#define PADDING 12.0F

/* Below the score and the treasure. */
#define PANEL_TOP 136.0F

static const TextStyle rule_style = {12, INK_DIM, ALIGN_LEFT, .limit = PANEL_WIDTH - 2 * PADDING};

/* Returns their height, and draws them unless `at` is NULL. */
static float lay_out_rules(const Canvas *canvas, Tier tier, const Point *at) {
    float height = 0;
    for (Tier other = 0; other < TIER_COUNT; other++) {
        const TierRow *row = tier_row(other);
        if (row->rule == NO_TIER_RULE || !tier_includes(tier, other)) {
            continue;
        }
        if (at) {
            font_paragraph(canvas, (Point){at->x, at->y + height}, rule_style, row->words);
        }
        height += font_paragraph_height(canvas, rule_style, row->words) + 5;
    }
    return height;
}

void hud_draw_tier(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    Board board = status_board(&context->view->status);
    const TierRow *row = tier_row(board.tier);
    if (row->rule == NO_TIER_RULE && board.day == 0) {
        return;
    }
    Box box = {canvas->width - HUD_MARGIN + 8 - PANEL_WIDTH, PANEL_TOP, PANEL_WIDTH,
               (board.day ? 54.0F : 36.0F) + lay_out_rules(canvas, board.tier, NULL)};
    canvas_panel(canvas, box);
    Point at = {box.x + PADDING, box.y + 18};
    if (board.day) {
        pixel_text(canvas, at, LEFT(1.8F, INK_SPRING), "DAILY %s", day_text(board.day).text);
        at.y += 18;
    }
    pixel_text(canvas, at, LEFT(1.8F, INK_EMBER), "TIER %d: %s", row->number, row->title);
    lay_out_rules(canvas, board.tier, &(Point){at.x, at.y + 12});
}
