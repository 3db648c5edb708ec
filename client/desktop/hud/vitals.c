#include "client/desktop/hud/icons.h"
#include "client/desktop/hud/parts.h"

#include <inttypes.h>

static void draw_health(const Canvas *canvas, const Status *status) {
    float full = (float)MAX(status->sheet.full_health, 1);
    float share = (float)status->vitals.health / full;
    float foot = canvas->height - HUD_MARGIN;
    canvas_fill(canvas, (Box){HUD_MARGIN - 8, foot - 60, HEALTH_BAR_WIDTH + 16, 70}, INK_SHADE);
    icon_draw(canvas, (Point){HUD_MARGIN + 10, foot - 42}, ICON_HEART, 3, INK_BLOOD);
    pixel_text(canvas, (Point){HUD_MARGIN + 30, foot - 42}, LEFT(4, share < 0.3F ? INK_BLOOD : INK_PARCHMENT),
               "%d", status->vitals.health);
    canvas_bar(canvas, (Box){HUD_MARGIN, foot - 24, HEALTH_BAR_WIDTH, 9}, share, INK_BLOOD);
    if (status->vitals.flask > 0) {
        float width = pixel_text(canvas, (Point){HUD_MARGIN + HEALTH_BAR_WIDTH, foot - 38},
                                 RIGHT(2.4F, INK_MOSS), "%d", status->vitals.flask);
        icon_draw(canvas, (Point){HUD_MARGIN + HEALTH_BAR_WIDTH - width - 13, foot - 41}, ICON_FLASK, 3,
                  INK_MOSS);
        canvas_fill(canvas,
                    (Box){HUD_MARGIN + HEALTH_BAR_WIDTH * share, foot - 21,
                          HEALTH_BAR_WIDTH * fminf((float)status->vitals.flask / full, 1 - share), 3},
                    INK_MOSS);
    }
    float width = 8 + pixel_text(canvas, (Point){HUD_MARGIN, foot - 3}, LEFT(1.8F, INK_PARCHMENT), "LEVEL %d",
                                 status->sheet.level);
    canvas_bar(canvas, (Box){HUD_MARGIN + width, foot - 5, HEALTH_BAR_WIDTH - width, 3},
               level_progress(&status->sheet), INK_FLAME);
}

float level_progress(const HeroSheet *sheet) {
    float gained = (float)sheet->experience - (float)sheet->level_start;
    return gained / fmaxf((float)sheet->level_end - (float)sheet->level_start, 1);
}

void hud_draw_vitals(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    const Status *status = &context->view->status;
    if (status->life != LIFE_WISP) {
        draw_health(canvas, status);
    }
    if (hud_is_armed(context)) {
        hud_draw_weapons(context);
    }
    float right = canvas->width - HUD_MARGIN;
    canvas_fade(canvas, (Box){canvas->width - 170, HUD_MARGIN - 8, 170, 52}, INK_PANEL, ALIGN_RIGHT);
    pixel_text(canvas, (Point){right, HUD_MARGIN + 9}, TITLE(4, ALIGN_RIGHT), "%" PRId64,
               status->sheet.score);
    pixel_text(canvas, (Point){right, HUD_MARGIN + 34}, RIGHT(1.8F, INK_PARCHMENT), "DEPTH %d",
               context->view->body.position.depth);
}
