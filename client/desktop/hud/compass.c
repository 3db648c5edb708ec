#include "client/desktop/hud/parts.h"

#define HALF_WIDTH 150.0F
#define MIDDLE (HUD_MARGIN + 9)

/* The strip shows this far to each side. */
#define REACH (TURN_RADIANS / 4)

static const char *const goal_lines[GOAL_COUNT] = {
    [GOAL_NONE] = "Explore the maze",   [GOAL_VAULT] = "Find the vault",
    [GOAL_KEY] = "Fetch the key",       [GOAL_CHEST] = "Open the chest",
    [GOAL_HOLE] = "Find the hole down", [GOAL_REVIVE] = "Stand by your fallen mate",
};

static Point place_on_strip(const HudContext *context, float bearing) {
    return (Point){hud_centre(context).x + CLAMP(bearing / REACH, -1, 1) * HALF_WIDTH, MIDDLE};
}

static void draw_rose(const HudContext *context) {
    for (int step = 0; step < 24; step++) {
        float bearing = hud_turn_to(context, (Angle)(step * 65536 / 24));
        float opacity = 3 * (1 - fabsf(bearing) / REACH);
        Point at = place_on_strip(context, bearing);
        if (opacity > 0 && step % 6 == 0) {
            pixel_text(context->canvas, at, CENTRED(2, colour_faded(INK_PARCHMENT, opacity)), "%c",
                       "ESWN"[step / 6]);
        } else if (opacity > 0) {
            canvas_fill(context->canvas, (Box){at.x, at.y - 3, 1, 6}, colour_faded(INK_DIM, opacity));
        }
    }
}

static void draw_goal(const HudContext *context, Goal goal) {
    const Canvas *canvas = context->canvas;
    Point line = {hud_centre(context).x, MIDDLE + 27};
    TextStyle style = CENTRED(15, INK_FLAME);
    bool is_fallen = context->view->status.life == LIFE_FALLEN;
    if (goal.kind == GOAL_NONE || is_fallen) {
        font_line(canvas, line, style, "%s", is_fallen ? "Wait for help" : goal_lines[goal.kind]);
        return;
    }
    /* The number is in the pixel font, which has nothing to set when it changes. */
    line.x -= 18;
    line.x += 10 + font_line(canvas, line, style, "%s", goal_lines[goal.kind]) / 2;
    pixel_text(canvas, line, LEFT(1.8F, INK_PARCHMENT), "%d", hud_paces(context, cell_centre(goal.cell)));

    float bearing = hud_bearing(context, cell_centre(goal.cell));
    Point at = place_on_strip(context, bearing);
    if (fabsf(bearing) > REACH) {
        canvas_arrow(canvas, at, 10, copysignf(REACH, bearing), INK_FLAME);
    } else {
        canvas_diamond(canvas, at, 11, INK_SOOT);
        canvas_diamond(canvas, at, 9, INK_FLAME);
        canvas_diamond(canvas, at, 3.5F, INK_SOOT);
    }
}

void hud_draw_compass(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    const View *view = context->view;
    float left = hud_centre(context).x - HALF_WIDTH - 50;
    canvas_fade(canvas, (Box){left, MIDDLE - 12, 2 * HALF_WIDTH + 100, 24}, INK_PANEL, ALIGN_CENTRE);
    canvas_fade(canvas, (Box){left, MIDDLE + 12, 2 * HALF_WIDTH + 100, 1}, INK_EMBER, ALIGN_CENTRE);
    canvas_fade(canvas, (Box){left, MIDDLE + 13, 2 * HALF_WIDTH + 100, 28}, INK_SHADE, ALIGN_CENTRE);
    draw_rose(context);
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        bool is_shown = thing_has(seen->look.kind, POINTS_OUT) ||
                        (hud_is_mate(context, seen) && seen->look.pose != POSE_SPENT);
        if (is_shown && seen->position.depth == view->body.position.depth) {
            Point at = place_on_strip(context, hud_bearing(context, seen->position));
            if (thing_has(seen->look.kind, POINTS_OUT)) {
                canvas_arrow(canvas, (Point){at.x, at.y - 12}, 6, TURN_RADIANS / 2,
                             party_colour(seen->look.colour));
            } else {
                canvas_fill(canvas, (Box){at.x - 4, at.y + 9, 8, 4}, party_colour(seen->look.colour));
            }
        }
    }
    draw_goal(context, view->status.goal);
}
