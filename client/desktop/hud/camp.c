/* The camp, which is also the lobby. */
#include "client/desktop/hud/icons.h"
#include "client/desktop/hud/parts.h"
#include "client/desktop/hud/wording.h"

#define PANEL_WIDTH 206.0F
#define PADDING 12.0F
#define INNER_WIDTH (PANEL_WIDTH - 2 * PADDING)
#define ROW_HEIGHT 21.0F

typedef struct Camper {
    EntityId id;
    Colour colour;
    const char *state; /* NULL if they are ready. */
} Camper;

static bool awaits_stragglers(const HudContext *context) {
    return hud_journey(context)->phase != JOURNEY_CAMP;
}

static const char *state_of(const HudContext *context, const ViewEntity *mate) {
    if (mate->position.depth != context->view->body.position.depth) {
        return mate->look.pose == POSE_FALLEN ? "FALLEN" : look_is_wisp(mate->look) ? "WISP" : "ABOVE";
    }
    return awaits_stragglers(context) ? "HERE" : mate->look.is_ready ? NULL : "RESTING";
}

static size_t list_campers(const HudContext *context, Camper campers[SQUAD_SIZE]) {
    const View *view = context->view;
    ViewEntity own = {.look.is_ready = hud_journey(context)->is_ready, .position = view->body.position};
    campers[0] = (Camper){view->status.subject, party_colour(view->status.colour), state_of(context, &own)};
    size_t count = 1;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count && count < SQUAD_SIZE;
         seen++) {
        if (hud_is_mate(context, seen)) {
            campers[count++] = (Camper){seen->id, party_colour(seen->look.colour), state_of(context, seen)};
        }
    }
    return count;
}

static void draw_camper(const HudContext *context, const Camper *camper, Point at) {
    const Canvas *canvas = context->canvas;
    float width =
        pixel_text(canvas, (Point){at.x + INNER_WIDTH, at.y}, RIGHT(1.4F, camper->state ? INK_DIM : INK_MOSS),
                   "%s", camper->state ? camper->state : "READY");
    if (camper->state) {
        canvas_diamond(canvas, (Point){at.x + 6, at.y}, 3, INK_FAINT);
    } else {
        icon_draw(canvas, (Point){at.x + 6, at.y}, ICON_TICK, 1.7F, INK_MOSS);
    }
    font_line(canvas, (Point){at.x + 18, at.y},
              (TextStyle){14, camper->colour, ALIGN_LEFT, .limit = INNER_WIDTH - width - 24}, "%s",
              hud_player_name(context, camper->id));
}

static void draw_lobby(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    Camper campers[SQUAD_SIZE];
    size_t count = list_campers(context, campers);
    const char *invitation = context->invitation;
    if (count == 1 && !invitation) {
        return;
    }
    TextStyle small = {11, INK_SPRING, ALIGN_LEFT, .limit = INNER_WIDTH};
    float invitation_height = invitation ? font_paragraph_height(canvas, small, invitation) : 0;
    Box box = {HUD_MARGIN - 8, HUD_MARGIN - 8, PANEL_WIDTH,
               36 + ROW_HEIGHT * (float)count + (invitation ? invitation_height + 58 : 0)};
    canvas_panel(canvas, box);
    Point at = {box.x + PADDING, box.y + 18};
    pixel_text(canvas, at, LEFT(1.8F, INK_EMBER), "PARTY");
    for (size_t i = 0; i < count; i++) {
        at.y += ROW_HEIGHT;
        draw_camper(context, &campers[i], at);
    }
    if (invitation) {
        bool has_keys = !context->inputs->prefers_gamepad;
        pixel_text(canvas, (Point){at.x, at.y + 26}, LEFT(1.8F, INK_EMBER), "INVITE FRIENDS");
        font_paragraph(canvas, (Point){at.x, at.y + 36}, small, invitation);
        key_hints_draw(canvas, (Point){at.x, at.y + invitation_height + 54}, ALIGN_LEFT, 1,
                       &(KeyHint){has_keys ? "Ctrl+C" : "Start", "Copy the invitation"}, 1);
    }
}

static void draw_state(const HudContext *context, Point at) {
    const Canvas *canvas = context->canvas;
    const Journey *journey = hud_journey(context);
    int missing = journey->awaited - journey->ready;
    TextStyle style = CENTRED(15, INK_FLAME);
    if (awaits_stragglers(context)) {
        font_line(canvas, at, style, "Waiting for %d more to come down", missing);
    } else if (journey->countdown_ticks > 0) {
        font_line(canvas, at, style,
                  missing > 0 ? "Most are ready. The party leaves in" : "The party leaves in");
        pixel_text(canvas, (Point){at.x, at.y + 50}, TITLE(9, ALIGN_CENTRE), "%d",
                   whole_seconds(journey->countdown_ticks));
    } else if (journey->ready > 0) {
        font_line(canvas, at, style, "%d of %d ready", journey->ready, journey->awaited);
    } else {
        font_line(canvas, at, CENTRED(14, INK_DIM), "You are safe here, and your torch burns no oil");
    }
}

void hud_draw_camp(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    Point at = {hud_centre(context).x, HUD_MARGIN + 12};
    /* On a narrow screen the heading gives way to the lobby. */
    at.x = fmaxf(at.x, HUD_MARGIN + PANEL_WIDTH + 146);
    canvas_band(canvas, (Box){at.x - 130, HUD_MARGIN - 8, 260, 84}, INK_SHADE);
    pixel_text(canvas, at, TITLE(4, ALIGN_CENTRE), "CAMP");
    if (context->view->plan) {
        font_line(canvas, (Point){at.x, at.y + 28}, CENTRED(15, INK_PARCHMENT), "Next: %s",
                  wording_of_demand(context->view->plan).text);
    }
    draw_state(context, (Point){at.x, at.y + 49});
    draw_lobby(context);
    hud_draw_tier(context);
}
