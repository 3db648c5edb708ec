/* What covers the middle of the screen: the character sheet, tables of scores, and GAME OVER. */
#include "client/core/view_hall.h"
#include "client/desktop/hud/parts.h"
#include "client/desktop/hud/wording.h"

#include <inttypes.h>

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

static void draw_skills(const Canvas *canvas, Box box, const HeroSheet *sheet) {
    const struct {
        const char *name, *before;
        int amount;
        const char *after;
    } skills[SKILL_COUNT] = {
        [SKILL_VITALITY] = {"Vitality", "", sheet->full_health, " health"},
        [SKILL_MIGHT] = {"Might", "", sheet->shot_damage, " damage a shot"},
        [SKILL_PERCEPTION] = {"Perception", "Notices ", sheet->notice_percent, "% of traps"},
        [SKILL_TINKERING] = {"Tinkering", "Disarms ", sheet->disarm_percent, "% of them"},
    };
    /* Where traps show in light, there is no luck in noticing them. */
    for (int i = 0; i < (sheet->notice_percent > 0 ? SKILL_COUNT : SKILL_PERCEPTION); i++) {
        float y = box.y + 30 * (float)i;
        pixel_text(canvas, (Point){box.x + 22, y}, RIGHT(2.5F, INK_FLAME), "%d", sheet->skills[i]);
        font_line(canvas, (Point){box.x + 36, y}, LEFT(17, INK_PARCHMENT), "%s", skills[i].name);
        font_line(canvas, (Point){box.x + box.width, y}, RIGHT(15, INK_DIM), "%s%d%s", skills[i].before,
                  skills[i].amount, skills[i].after);
    }
}

void hud_draw_sheet(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    const Status *status = &context->view->status;
    const HeroSheet *sheet = &status->sheet;
    float rule = sheet->notice_percent > 0 ? 252 : 192;
    Box box = hud_open_panel(context, 440, rule + 68, "HERO", ACTION_SHEET);
    float left = box.x + 22;
    float width = box.width - 44;
    font_line(canvas, (Point){left, box.y + 66},
              (TextStyle){20, party_colour(status->colour), ALIGN_LEFT, .limit = width - 110}, "%s",
              hud_player_name(context, status->subject));
    pixel_text(canvas, (Point){left + width, box.y + 66}, RIGHT(2.5F, INK_PARCHMENT), "LEVEL %d",
               sheet->level);
    canvas_bar(canvas, (Box){left, box.y + 86, width, 5}, level_progress(sheet), INK_FLAME);
    font_line(canvas, (Point){left + width, box.y + 104}, RIGHT(13, INK_DIM),
              "%" PRIu32 " more experience to the next level", sheet->level_end - sheet->experience);
    draw_skills(canvas, (Box){left, box.y + 138, width, 0}, sheet);
    canvas_fade(canvas, (Box){left, box.y + rule, width, 1}, INK_EMBER, ALIGN_CENTRE);
    const struct {
        const char *name;
        int64_t amount;
    } totals[] = {{"SCORE", sheet->score}, {"TREASURE", sheet->treasure}, {"KILLS", sheet->kills}};
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        float x = left + width * ((float)i + 0.5F) / 3;
        pixel_text(canvas, (Point){x, box.y + rule + 23}, CENTRED(3, INK_PARCHMENT), "%" PRId64,
                   totals[i].amount);
        pixel_text(canvas, (Point){x, box.y + rule + 45}, CENTRED(1.5F, INK_DIM), "%s", totals[i].name);
    }
}

#define SCORE_ROW_HEIGHT 20.0F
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
    if (row->is_won) {
        pixel_text(canvas, (Point){at.x + width - columns[0].inset - 30, at.y}, RIGHT(1.4F, INK_TITLE),
                   "WON");
    }
    float room = width - NAME_LEFT - columns[0].inset - (row->is_won ? 56 : 30);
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

#define RESULTS_WIDTH 540.0F
#define CAUSE_HEIGHT 32.0F
#define TITLE_DOT 10.0F
#define TITLE_ROOM 50.0F

/* The share of the dots that show: slowly at first, then fast. */
static float game_over_emerged(Micros age) {
    float share = fminf((float)age / GAME_OVER_EMERGING, 1);
    return share * share * share;
}

static void draw_results(const HudContext *context, const Canvas *canvas, Box box,
                         const ScoreTable *high_scores) {
    float middle = box.x + box.width / 2;
    canvas_panel(canvas, box);
    const Status *status = &context->view->status;
    font_line(canvas, (Point){middle, box.y + 26}, CENTRED(18, INK_PARCHMENT), "%s",
              view_is_home(context->view)
                  ? "You put out the Gloam, and climbed into the morning"
                  : wording_of_death(status->vitals.hurt.cause, status->body.position.depth).text);
    box.y += CAUSE_HEIGHT;
    box.height -= CAUSE_HEIGHT;
    pixel_text(canvas, (Point){middle, box.y + 26}, CENTRED(2, INK_DIM), "YOUR SCORE");
    pixel_text(canvas, (Point){middle, box.y + 60}, TITLE(7, ALIGN_CENTRE), "%" PRId64, status->sheet.score);
    if (high_scores) {
        pixel_text(canvas, (Point){box.x + 28, box.y + 110}, LEFT(2, INK_EMBER), "HIGH SCORES");
        score_table_draw(canvas, (Point){box.x + 20, box.y + 100}, box.width - 40, high_scores);
    }
    pixel_text(canvas, (Point){middle, box.y + box.height - 28}, CENTRED(2.6F, INK_PARCHMENT), "PRESS %s %s",
               inputs_confirm_label(context->inputs),
               hud_rules(context)->has_camps ? "FOR THE CHRONICLE" : "TO RESTART");
}

void game_over_draw(const HudContext *context, Micros age, const ScoreTable *high_scores) {
    const Canvas *canvas = context->canvas;
    float slid = CLAMP((float)(age - GAME_OVER_EMERGING) / GAME_OVER_SLIDING, 0, 1);
    slid = slid * slid * (3 - 2 * slid);
    float height = CAUSE_HEIGHT + (high_scores ? 162 + score_table_height(high_scores) : 146);
    Box box = {(canvas->width - RESULTS_WIDTH) / 2, (canvas->height - height) / 2 - TITLE_ROOM, RESULTS_WIDTH,
               height};
    /* The title starts over the panel's top edge, and draws the panel after it like a blind. */
    Point title = {canvas->width / 2, box.y + TITLE_ROOM + slid * height};
    if (slid > 0) {
        Canvas revealed = canvas_clipped(canvas, (Box){box.x, box.y, RESULTS_WIDTH, slid * height});
        draw_results(context, &revealed, box, high_scores);
    }
    bool has_won = hud_journey(context)->has_won;
    const char *words = view_is_home(context->view) ? "VICTORY" : has_won ? "WON AND LOST" : "GAME OVER";
    /* The way home is in full daylight, against which pale letters would be lost. */
    if (view_is_home(context->view)) {
        canvas_band(canvas, box_round(title, pixel_text_width(canvas, words, TITLE_DOT), 8 * TITLE_DOT),
                    colour_faded(INK_PANEL, game_over_emerged(age)));
    }
    pixel_text(canvas, title,
               (TextStyle){.size = TITLE_DOT,
                           .colour = has_won ? INK_TITLE : 0xffc4201cU,
                           .align = ALIGN_CENTRE,
                           .missing = 1 - game_over_emerged(age)},
               "%s", words);
}
