#include "client/desktop/hud/score_table.h"

#include "client/desktop/draw/text.h"

#include <inttypes.h>

#define DOT 2.0F
#define NAME_LEFT 48.0F

/* Their right edges, from the table's. */
static const struct {
    const char *heading;
    float inset;
} columns[] = {{"DEPTH", 228}, {"LEVEL", 168}, {"KILLS", 108}, {"SCORE", 8}};

float score_table_height(const ScoreTable *table) {
    return SCORE_ROW_HEIGHT * (float)(1 + table->count + (table->own_rank > table->count));
}

static void draw_row(const Canvas *canvas, Point at, float width, const ScoreRow *row, uint32_t rank,
                     bool is_own) {
    TextStyle style = RIGHT(DOT, is_own ? INK_FLAME : INK_PARCHMENT);
    if (is_own) {
        canvas_fill(canvas, (Box){at.x, at.y - SCORE_ROW_HEIGHT / 2, width, SCORE_ROW_HEIGHT},
                    colour_faded(INK_EMBER, 0.25F));
    }
    pixel_text(canvas, (Point){at.x + NAME_LEFT - 12, at.y}, style, "%" PRIu32, rank);
    int64_t values[] = {row->depth, row->level, row->kills, row->score};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        pixel_text(canvas, (Point){at.x + width - columns[i].inset, at.y}, style, "%" PRId64, values[i]);
    }
    float room = width - NAME_LEFT - columns[0].inset - 30;
    at.x += NAME_LEFT;
    style.align = ALIGN_LEFT;
    if (pixel_font_has(row->name) && pixel_text_width(canvas, row->name, DOT) <= room) {
        pixel_text(canvas, at, style, "%s", row->name);
    } else {
        font_line(canvas, at, (TextStyle){15, style.colour, ALIGN_LEFT, .limit = room}, "%s", row->name);
    }
}

void score_table_draw(const Canvas *canvas, Point corner, float width, const ScoreTable *table) {
    Point at = {corner.x, corner.y + SCORE_ROW_HEIGHT / 2};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        pixel_text(canvas, (Point){at.x + width - columns[i].inset, at.y}, RIGHT(1.4F, INK_DIM), "%s",
                   columns[i].heading);
    }
    for (uint32_t rank = 1; rank <= table->count; rank++) {
        at.y += SCORE_ROW_HEIGHT;
        draw_row(canvas, at, width, &table->rows[rank - 1], rank, rank == table->own_rank);
    }
    if (table->own_rank > table->count) {
        draw_row(canvas, (Point){at.x, at.y + SCORE_ROW_HEIGHT}, width, &table->own, table->own_rank, true);
    }
}
