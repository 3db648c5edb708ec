#include "client/desktop/hud/parts.h"
#include "common/render/runes.h"
#include "common/render/viewport.h"

#define READING_RANGE CELLS(6)
#define MEANING_BEARING (TURN_RADIANS / 20)

/* On the door, under its rune. */
#define TAG_HEIGHT 0.6F

/* How far a body reaches to each side, with its arms, at the least. */
#define LEAST_BODY_RADIUS 0.24F

bool hud_tag_is_covered(const Scene *scene, Frame frame, ScreenPoint tag, float half_width) {
    float focal = view_of(scene, frame.width, frame.height).lens.focal;
    for (const SceneThing *thing = scene->things; thing < scene->things + scene->thing_count; thing++) {
        Look look = thing->look;
        if (!(thing_is(look.kind, CATEGORY_PLAYER) || thing_is(look.kind, CATEGORY_ENEMY)) ||
            look.pose == POSE_SPENT || look.pose == POSE_FALLEN) {
            continue;
        }
        ScreenPoint body = scene_project(scene, frame.width, frame.height, thing->position, TAG_HEIGHT);
        float radius = most(fixed_cells(thing_row(look.kind)->radius), LEAST_BODY_RADIUS);
        if (body.in_front && body.distance < tag.distance &&
            fabsf(body.x - tag.x) < half_width + radius * focal / body.distance) {
            return true;
        }
    }
    return false;
}

bool hud_rune_faces(const ViewEntity *rune, Position reader) {
    Offset front = offset_toward(rune->heading);
    Offset way = position_offset(rune->position, reader);
    return (int64_t)front.x * way.x + (int64_t)front.y * way.y > 0;
}

/* Returns whether the rune can be read from here. */
static bool draw_name(const HudContext *context, const ViewEntity *rune) {
    const Canvas *canvas = context->canvas;
    ScreenPoint point =
        scene_project(context->scene, canvas->frame.width, canvas->frame.height, rune->position, TAG_HEIGHT);
    if (!point.visible || point.distance > fixed_cells(READING_RANGE) ||
        !hud_rune_faces(rune, context->view->body.position)) {
        return false;
    }
    const RuneSign *sign = rune_sign((Rune)rune->look.symbol);
    Point at = {point.x / canvas->scale, point.y / canvas->scale + 6};
    float width = pixel_text_width(canvas, sign->name, 1.8F) + 10;
    if (!hud_tag_is_covered(context->scene, canvas->frame, point, width / 2 * canvas->scale)) {
        canvas_fill(canvas, box_round(at, width, 16), INK_BAND);
        pixel_text(canvas, at, CENTRED(1.8F, colour_opaque(sign->colour)), "%s", sign->name);
    }
    return true;
}

static bool is_in_a_fight(const View *view) {
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (look_can_be_shot(seen->look) && !look_is_disguised(seen->look) &&
            view_sees(view, seen->position, READING_RANGE)) {
            return true;
        }
    }
    return false;
}

void hud_draw_runes(const HudContext *context) {
    const View *view = context->view;
    if (!hud_rules(context)->has_runes || is_in_a_fight(view)) {
        return;
    }
    const RuneSign *ahead = NULL;
    float least_turn = MEANING_BEARING;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (thing_has(seen->look.kind, FORETELLS) && draw_name(context, seen) &&
            fabsf(hud_bearing(context, seen->position)) < least_turn) {
            least_turn = fabsf(hud_bearing(context, seen->position));
            ahead = rune_sign((Rune)seen->look.symbol);
        }
    }
    if (ahead && hud_journey(context)->action == HAND_NONE) {
        Point at = hud_prompt_place(context);
        canvas_band(context->canvas, box_round(at, font_width(context->canvas, ahead->meaning, 15), 30),
                    INK_BAND);
        font_line(context->canvas, at, CENTRED(15, INK_PARCHMENT), "%s", ahead->meaning);
    }
}
