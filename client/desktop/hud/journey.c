/* The rows under the small map. */
#include "client/desktop/hud/icons.h"
#include "client/desktop/hud/parts.h"

#include <inttypes.h>

#define ROW_HEIGHT 38.0F

/* Moves `corner`, the row's top right, down to the next. */
static void draw_row(const Canvas *canvas, Point *corner, Icon icon, Colour colour, const char *figure,
                     const char *label) {
    canvas_fill(canvas, (Box){corner->x - MINIMAP_SIDE - 2, corner->y, MINIMAP_SIDE + 4, ROW_HEIGHT - 3},
                INK_SHADE);
    icon_draw(canvas, (Point){corner->x - MINIMAP_SIDE + 12, corner->y + 13}, icon, 2, colour);
    pixel_text(canvas, (Point){corner->x - 4, corner->y + 12}, RIGHT(2.6F, colour), "%s", figure);
    font_line(canvas, (Point){corner->x - 4, corner->y + 27}, RIGHT(11, INK_DIM), "%s", label);
    corner->y += ROW_HEIGHT;
}

void hud_draw_journey(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    const Journey *journey = hud_journey(context);
    bool is_under_map = context->settings->minimap && !journey->is_in_camp;
    Point corner = {canvas->width - HUD_MARGIN, MINIMAP_TOP + (is_under_map ? MINIMAP_SIDE + 7 : 0)};
    char figure[24];
    if (journey->is_in_camp && journey->depth > 1) {
        snprintf(figure, sizeof figure, "%" PRId64, context->view->status.sheet.treasure);
        draw_row(canvas, &corner, ICON_TREASURE, INK_FLAME, figure, "to spend");
    }
    if (journey->is_in_camp) {
        return;
    }
    int seconds = journey->gloam_seconds;
    bool is_timed = journey->phase == JOURNEY_DEPTH && journey->hall == HALL_NONE;
    if (is_timed && seconds > 0) {
        snprintf(figure, sizeof figure, "%d:%02d", seconds / 60, seconds % 60);
        draw_row(canvas, &corner, ICON_SKULL, seconds > GLOAM_WARNING_SECONDS ? INK_DIM : INK_GLOAM, figure,
                 "until the Gloam");
    } else if (is_timed) {
        draw_row(canvas, &corner, ICON_SKULL, colour_faded(INK_GLOAM, hud_pulse(context)), "RUN",
                 "the Gloam is loose");
    }
    if (journey->carried_treasure > 0) {
        snprintf(figure, sizeof figure, "%" PRIu32, journey->carried_treasure);
        draw_row(canvas, &corner, ICON_TREASURE, INK_FLAME, figure, "to carry down");
    }
    if (journey->can_rise && context->view->status.life == LIFE_ALIVE) {
        draw_row(canvas, &corner, ICON_HEART, INK_DIM, "1", "second chance");
    }
    if (journey->lanterns > 0) {
        snprintf(figure, sizeof figure, "%d", journey->lanterns);
        draw_row(canvas, &corner, ICON_LANTERN, INK_SPRING, figure, "to bring to a fire");
    }
}
