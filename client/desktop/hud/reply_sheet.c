#include "client/desktop/hud/reply_sheet.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FEED_LINES_MAX 3
#define LINES_SHOWN 26
#define LINE_HEIGHT 19.0F
#define TEXT_SIZE 14.0F
#define COLUMNS_MAX 16
#define COLUMN_GAP 18.0F
#define PADDING 22.0F
#define CELL_SIZE 256

/* The server parts its columns with two spaces or more. */
#define SEPARATOR "  "

typedef struct Row {
    char cells[COLUMNS_MAX][CELL_SIZE];
    size_t count;
} Row;

bool reply_sheet_take(ReplySheet *sheet, const Reply *reply) {
    size_t length = sheet->is_whole ? 0 : strlen(sheet->text);
    text_copy(sheet->text + length, sizeof sheet->text - length, reply->text);
    sheet->is_whole = reply->is_last;
    sheet->scroll = 0;
    sheet->line_count = 1;
    for (const char *at = sheet->text; *at; at++) {
        sheet->line_count += *at == '\n';
    }
    return sheet->is_whole && sheet->line_count > FEED_LINES_MAX;
}

void reply_sheet_scroll(ReplySheet *sheet, int lines) {
    int last = MAX((int)sheet->line_count - LINES_SHOWN, 0);
    sheet->scroll = (size_t)CLAMP((int)sheet->scroll + lines, 0, last);
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line != '\0');
}

static void split(const char *line, Row *row) {
    const char *end = line + strcspn(line, "\n");
    for (row->count = 0; line < end && row->count < COLUMNS_MAX; line += strspn(line, " ")) {
        const char *gap = strstr(line, SEPARATOR);
        size_t length = (size_t)((gap && gap < end ? gap : end) - line);
        char *cell = row->cells[row->count++];
        text_copy(cell, MIN(length + 1, CELL_SIZE), line);
        text_clean(cell, CELL_SIZE, cell);
        line += length;
    }
}

/* Returns the width of the whole. */
static float measure(const Canvas *canvas, const char *line, size_t lines, float widths[COLUMNS_MAX]) {
    Row row;
    for (; lines-- > 0; line = next_line(line)) {
        split(line, &row);
        for (size_t i = 0; i < row.count; i++) {
            widths[i] = fmaxf(widths[i], font_width(canvas, row.cells[i], TEXT_SIZE) + COLUMN_GAP);
        }
    }
    float total = 0;
    for (size_t i = 0; i < COLUMNS_MAX; i++) {
        total += widths[i];
    }
    return total;
}

void reply_sheet_draw(const ReplySheet *sheet, const Canvas *canvas, bool names_gamepad) {
    const char *line = sheet->text;
    for (size_t i = 0; i < sheet->scroll; i++) {
        line = next_line(line);
    }
    size_t shown = MIN(sheet->line_count - sheet->scroll, LINES_SHOWN);
    float widths[COLUMNS_MAX] = {0};
    float whole = fmaxf(measure(canvas, line, shown, widths), 1);
    float shrink = fminf((canvas->width - 3 * PADDING) / whole, 1);
    Box box = box_centred(canvas, fmaxf(whole * shrink + 2 * PADDING, 440), (float)shown * LINE_HEIGHT + 66);
    canvas_panel(canvas, box);
    Point at = {box.x + PADDING, box.y + 24};
    pixel_text(canvas, at, TITLE(3, ALIGN_LEFT), "REPLY");
    char place[64];
    snprintf(place, sizeof place, "%zu to %zu of %zu", sheet->scroll + 1, sheet->scroll + shown,
             sheet->line_count);
    KeyHint hints[] = {{names_gamepad ? "Start" : "Esc", "Close"},
                       {names_gamepad ? "D-pad" : "Wheel", place}};
    key_hints_draw(canvas, (Point){box.x + box.width - PADDING, at.y}, ALIGN_RIGHT, 0.8F, hints,
                   shown < sheet->line_count ? 2 : 1);
    Row row;
    for (size_t i = 0; i < shown; i++, line = next_line(line)) {
        split(line, &row);
        at = (Point){box.x + PADDING, box.y + 58 + LINE_HEIGHT * (float)i};
        for (size_t column = 0; column < row.count; column++) {
            font_line(canvas, at, LEFT(TEXT_SIZE * shrink, column == 0 ? INK_SPRING : INK_PARCHMENT), "%s",
                      row.cells[column]);
            at.x += widths[column] * shrink;
        }
    }
}
