#include "client/desktop/hud/icons.h"
#include "client/desktop/hud/parts.h"

#define HALF_WIDTH 150.0F
#define MIDDLE (HUD_MARGIN + 9)

/* The strip shows this far to each side. */
#define REACH (TURN_RADIANS / 4)

static const char *const goal_lines[GOAL_COUNT] = {
    [GOAL_NONE] = "Explore the maze",
    [GOAL_VAULT] = "Find the vault",
    [GOAL_KEY] = "Fetch the key",
    [GOAL_CHEST] = "Open the chest",
    [GOAL_HOLE] = "Find the hole down",
    [GOAL_REVIVE] = "Stand by your fallen mate",
    [GOAL_BEACON] = "Light the beacons",
    [GOAL_EMBER] = "Fetch the ember",
    [GOAL_KEEPER] = "Hunt the keeper",
    [GOAL_SEAL] = "Take the seal",
    [GOAL_LANTERN] = "Fetch your mate's lantern",
    [GOAL_FIRE] = "Bring the lantern to a fire",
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

static const char *goal_line(const HudContext *context, GoalKind kind) {
    const Journey *journey = hud_journey(context);
    if (kind == GOAL_VAULT && journey->phase == JOURNEY_DEPTH) {
        return journey->is_carrying    ? "Carry the ember to the vault"
               : journey->is_gate_open ? "Enter the vault"
                                       : "Bring the ember to the vault";
    }
    return kind == GOAL_REVIVE && hud_rules(context)->has_camps ? "Revive your fallen mate"
                                                                : goal_lines[kind];
}

/* Leftward from `at`, with the lit ones first. */
static void draw_beacons(const HudContext *context, Point at) {
    const DepthPlan *plan = context->view->plan;
    int lit = 0;
    for (int i = 0; i < plan->task_count; i++) {
        lit += (int)(hud_journey(context)->fires_lit >> i & 1);
    }
    for (int i = 0; i < plan->task_count; i++) {
        icon_draw(context->canvas, (Point){at.x - 18 * (float)(plan->task_count - 1 - i), at.y}, ICON_FLAME,
                  1.8F, i < lit ? INK_SPRING : INK_FAINT);
    }
}

static void draw_goal(const HudContext *context, Goal goal) {
    const Canvas *canvas = context->canvas;
    Point line = {hud_centre(context).x, MIDDLE + 27};
    TextStyle style = CENTRED(15, INK_FLAME);
    if (context->view->status.life == LIFE_FALLEN) {
        font_line(canvas, line, style, "%s", hud_journey(context)->can_rise ? "" : "Wait for help");
        return;
    }
    if (goal.kind == GOAL_NONE) {
        font_line(canvas, line, style, "%s", goal_lines[goal.kind]);
        return;
    }
    /* The number is in the pixel font, which has nothing to set when it changes. */
    line.x -= goal.kind == GOAL_BEACON ? 0 : 18;
    float half = font_line(canvas, line, style, "%s", goal_line(context, goal.kind)) / 2;
    bool is_rough = hud_goal_is_rough(context);
    int paces = hud_paces(context, cell_centre(goal.cell));
    pixel_text(canvas, (Point){line.x + half + 10, line.y}, LEFT(1.8F, INK_PARCHMENT), "%s%d",
               is_rough ? "~" : "", is_rough ? (paces + 5) / 10 * 10 : paces);
    if (goal.kind == GOAL_BEACON && context->view->plan) {
        draw_beacons(context, (Point){line.x - half - 16, line.y});
    }

    float bearing = hud_bearing(context, cell_centre(goal.cell));
    Point at = place_on_strip(context, bearing);
    if (fabsf(bearing) > REACH) {
        canvas_arrow(canvas, at, 10, copysignf(REACH, bearing), INK_FLAME);
    } else if (is_rough) {
        canvas_fade(canvas, (Box){at.x - 48, at.y - 11, 96, 23}, colour_faded(INK_EMBER, 0.6F), ALIGN_CENTRE);
        canvas_diamond(canvas, at, 9, INK_SOOT);
        canvas_diamond(canvas, at, 6, INK_FLAME);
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
    canvas_band(canvas, (Box){left + 80, MIDDLE - 12, 2 * HALF_WIDTH - 60, 24}, INK_BAND);
    canvas_fade(canvas, (Box){left, MIDDLE + 12, 2 * HALF_WIDTH + 100, 1}, INK_EMBER, ALIGN_CENTRE);
    canvas_band(canvas, (Box){left + 100, MIDDLE + 13, 2 * HALF_WIDTH - 100, 28}, INK_SHADE);
    draw_rose(context);
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (thing_has(seen->look.kind, DOOMS)) {
            icon_draw(canvas, place_on_strip(context, hud_bearing(context, seen->position)), ICON_SKULL, 2.4F,
                      INK_GLOAM);
        }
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
