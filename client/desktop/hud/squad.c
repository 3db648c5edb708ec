/* Other players: the squad's list, and tags in the world. */
#include "client/desktop/hud/icons.h"
#include "client/desktop/hud/parts.h"

#define ROW_HEIGHT 30.0F
#define ROW_WIDTH 120.0F
#define TAGS_MAX 24
#define STRANGER_TAG_RANGE 7

static void draw_mate(const HudContext *context, const ViewEntity *mate, float y) {
    const Canvas *canvas = context->canvas;
    Colour colour = mate->look.pose == POSE_SPENT ? INK_FAINT : party_colour(mate->look.colour);
    bool is_here = mate->position.depth == context->view->body.position.depth;
    float left = HUD_MARGIN + 26;
    canvas_fill(canvas, (Box){HUD_MARGIN - 4, y - 10, ROW_WIDTH + 36, ROW_HEIGHT - 2}, INK_SHADE);
    if (is_here && mate->look.pose != POSE_SPENT) {
        canvas_arrow(canvas, (Point){HUD_MARGIN + 9, y + 4}, 9, hud_bearing(context, mate->position), colour);
    }
    font_line(canvas, (Point){left, y}, (TextStyle){13, colour, ALIGN_LEFT, .limit = ROW_WIDTH}, "%s",
              hud_player_name(context, mate->id));
    TextStyle state = LEFT(1.4F, mate->look.pose == POSE_FALLEN ? INK_BLOOD : INK_DIM);
    if (mate->look.pose == POSE_FALLEN || mate->look.pose == POSE_SPENT) {
        pixel_text(canvas, (Point){left, y + 13}, state, mate->look.pose == POSE_FALLEN ? "FALLEN!" : "OUT");
    } else if (look_is_wisp(mate->look)) {
        pixel_text(canvas, (Point){left, y + 13}, LEFT(1.4F, INK_SPRING), "WISP");
    } else if (!is_here && hud_rules(context)->has_camps) {
        pixel_text(canvas, (Point){left, y + 13}, state, "IN CAMP");
    } else if (rules_are_dark(hud_rules(context))) {
        /* In the colours and the order of the player's own gauges. */
        canvas_bar(canvas, (Box){left, y + 10, 66, 4}, (float)mate->look.health / LOOK_FULL_HEALTH,
                   INK_BLOOD);
        canvas_bar(canvas, (Box){left + 72, y + 10, ROW_WIDTH - 72, 4}, (float)mate->look.oil / 100,
                   mate->look.light > 0 ? INK_FLAME : INK_SPRING);
        if (mate->look.carried) {
            icon_draw(canvas, (Point){left + ROW_WIDTH + 18, y + 3}, ICON_FLAME, 2, INK_EMBER);
        }
    } else if (!is_here) {
        pixel_text(canvas, (Point){left, y + 13}, state, "DEPTH %d", mate->position.depth);
    } else {
        canvas_bar(canvas, (Box){left, y + 10, ROW_WIDTH, 4}, (float)mate->look.health / LOOK_FULL_HEALTH,
                   colour);
    }
}

void hud_draw_squad(const HudContext *context) {
    const View *view = context->view;
    int rows = 0;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count && rows < SQUAD_SIZE;
         seen++) {
        if (hud_is_mate(context, seen)) {
            draw_mate(context, seen, HUD_MARGIN + 4 + ROW_HEIGHT * (float)rows++);
        }
    }
}

/* Returns whether it was drawn. Markers and fallen mates show through walls. */
static bool draw_tag(const HudContext *context, const ViewEntity *seen) {
    const Canvas *canvas = context->canvas;
    bool calls =
        thing_has(seen->look.kind, POINTS_OUT) || (seen->look.pose == POSE_FALLEN && seen->look.is_mate);
    ScreenPoint point = scene_project(context->scene, canvas->frame.width, canvas->frame.height,
                                      seen->position, seen->look.pose == POSE_FALLEN ? 0.3F : 0.76F);
    /* A wisp has to find its party again from the other side of a wall. */
    bool is_sensed = seen->look.is_mate && context->view->status.life == LIFE_WISP;
    if (calls || is_sensed ? !point.in_front
                           : !point.visible || (!seen->look.is_mate && point.distance > STRANGER_TAG_RANGE)) {
        return false;
    }
    Point at = {point.x / canvas->scale, point.y / canvas->scale};
    if (!box_holds((Box){0, 0, canvas->width, canvas->height}, at)) {
        return false;
    }
    Colour colour = seen->look.is_mate || calls ? party_colour(seen->look.colour) : INK_DIM;
    if (calls) {
        canvas_arrow(canvas, at, 8, TURN_RADIANS / 2, colour);
        at.y -= 16;
    }
    if (thing_has(seen->look.kind, POINTS_OUT)) {
        pixel_text(canvas, at, CENTRED(1.8F, colour), "%d", hud_paces(context, seen->position));
        if (seen->look.target != THING_NONE && !thing_has(seen->look.target, POINTS_OUT)) {
            font_line(canvas, (Point){at.x, at.y - 16}, CENTRED(14, colour), "%s",
                      thing_row(seen->look.target)->title);
        }
    } else {
        font_line(canvas, (Point){at.x, at.y - 6}, (TextStyle){14, colour, ALIGN_CENTRE, .limit = 220},
                  "%s%s", calls ? "Revive " : "", hud_player_name(context, seen->id));
    }
    return true;
}

void hud_draw_tags(const HudContext *context) {
    const View *view = context->view;
    int drawn = 0;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        bool is_player = thing_is(seen->look.kind, CATEGORY_PLAYER) && seen->look.pose != POSE_SPENT &&
                         seen->id != view->status.subject;
        bool has_room = drawn < TAGS_MAX || seen->look.is_mate || thing_has(seen->look.kind, POINTS_OUT);
        if ((is_player || thing_has(seen->look.kind, POINTS_OUT)) && has_room &&
            seen->position.depth == view->body.position.depth) {
            drawn += draw_tag(context, seen);
        }
    }
}
