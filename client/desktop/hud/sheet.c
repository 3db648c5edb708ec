/* The character sheet. */
#include "client/desktop/hud/parts.h"

#include <inttypes.h>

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
    for (int i = 0; i < SKILL_COUNT; i++) {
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
    Box box = hud_open_panel(context, 440, 320, "HERO", ACTION_SHEET);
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
    canvas_fade(canvas, (Box){left, box.y + 252, width, 1}, INK_EMBER, ALIGN_CENTRE);
    const struct {
        const char *name;
        int64_t amount;
    } totals[] = {{"SCORE", sheet->score}, {"TREASURE", sheet->treasure}, {"KILLS", sheet->kills}};
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        float x = left + width * ((float)i + 0.5F) / 3;
        pixel_text(canvas, (Point){x, box.y + 275}, CENTRED(3, INK_PARCHMENT), "%" PRId64, totals[i].amount);
        pixel_text(canvas, (Point){x, box.y + 297}, CENTRED(1.5F, INK_DIM), "%s", totals[i].name);
    }
}
