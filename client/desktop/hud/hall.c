/* The HUD in a warden's hall: its name and health, the answer to each threat, and the ending's words. */
#include "client/core/view_hall.h"
#include "client/desktop/hud/icons.h"
#include "client/desktop/hud/parts.h"

#define BAR_WIDTH 372.0F
#define BAR_GAP 4.0F
#define EDGE_WIDTH 110.0F
#define LINE_SECONDS 4.0F

/* Returns where it found room. */
static Point draw_banded(const Canvas *canvas, Point at, float size, Colour colour, const char *words) {
    at = occupancy_place(canvas, at, box_round(at, font_width(canvas, words, size), size + 8));
    canvas_band(canvas, box_round(at, font_width(canvas, words, size), size + 12), INK_BAND);
    font_line(canvas, at, CENTRED(size, colour), "%s", words);
    return at;
}

static bool is_open_to_viewer(const View *view, const ViewEntity *warden) {
    return warden && warden->look.pose != POSE_SWELLING &&
           (warden->look.is_exposed ||
            (view_warden_phase(view)->opening == OPEN_TO_DARK_EYES && view->body.is_shuttered));
}

/* One length of bar for each phase. */
static void draw_health(const HudContext *context, Point at, Colour colour) {
    float left = (float)hud_journey(context)->warden_health * WARDEN_PHASES / WARDEN_FULL_HEALTH;
    float width = (BAR_WIDTH - BAR_GAP * (WARDEN_PHASES - 1)) / WARDEN_PHASES;
    for (int i = 0; i < WARDEN_PHASES; i++) {
        Box box = {at.x - BAR_WIDTH / 2 + (float)i * (width + BAR_GAP), at.y - 5, width, 10};
        canvas_fill(context->canvas, (Box){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, INK_FAINT);
        canvas_fill(context->canvas, box, INK_SOOT);
        box.width *= CLAMP(left - (float)i, 0, 1);
        canvas_fill(context->canvas, box, colour);
    }
}

static void draw_fires(const HudContext *context, Point at) {
    const DepthPlan *plan = context->view->plan;
    for (int i = 0; plan && i < plan->fire_count && hall_holds(cell_centre(plan->fires[i].cell)); i++) {
        bool is_lit = hud_journey(context)->fires_lit >> i & 1;
        icon_draw(context->canvas, (Point){at.x - 16 * (float)i, at.y}, is_lit ? ICON_FLAME : ICON_COLD_FIRE,
                  1.7F, is_lit ? INK_FLAME : INK_DIM);
    }
}

static void draw_warden(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    const View *view = context->view;
    const ViewEntity *warden = view_warden(view);
    const WardenPhase *phase = view_warden_phase(view);
    bool is_open = is_open_to_viewer(view, warden);
    Point at = {hud_centre(context).x, HUD_MARGIN + 4};
    canvas_band(canvas, (Box){at.x - BAR_WIDTH / 2 + 20, at.y - 14, BAR_WIDTH - 40, 66}, INK_BAND);
    pixel_text(canvas, (Point){at.x - BAR_WIDTH / 2, at.y}, TITLE(2.8F, ALIGN_LEFT), "%s",
               view_warden_row(view)->title);
    draw_fires(context, (Point){at.x + BAR_WIDTH / 2 - 7, at.y});
    draw_health(context, (Point){at.x, at.y + 19},
                is_open ? colour_faded(INK_FLAME, hud_pulse(context)) : INK_BLOOD);
    font_line(canvas, (Point){at.x, at.y + 39}, CENTRED(15, is_open ? INK_FLAME : INK_PARCHMENT), "%s",
              is_open ? "Exposed: your shots do full harm" : phase->advice);
    if (warden && warden->look.pose == POSE_SWELLING) {
        draw_banded(canvas, (Point){at.x, canvas->height * 0.7F}, 22, INK_TITLE, phase->cry);
    }
    float bearing = warden ? hud_bearing(context, warden->position) : 0;
    if (fabsf(bearing) > TURN_RADIANS / 8) {
        canvas_arrow(canvas, point_toward(hud_centre(context), bearing, 120), 11, bearing, INK_BLOOD);
    }
}

/* The soonest of those that would hurt the viewer as they are, or else the soonest that they have found
 * refuge from. Its kind is THING_NONE if there is neither. */
static Threat pressing_threat(const View *view, bool *is_safe) {
    Threat pressing = {.age = INT32_MIN};
    Surroundings surroundings = view_surroundings(view);
    *is_safe = true;
    for (const ViewEntity *seen = view->things; view->plan && seen < view->things + view->thing_count;
         seen++) {
        Threat threat = view_threat(view, seen);
        if (!threat_looms_over(&threat, view->body.position, 0)) {
            continue;
        }
        bool is_spared = threat_spares(&threat, &view->body, &surroundings);
        if (is_spared == *is_safe ? threat.age > pressing.age : !is_spared) {
            pressing = threat;
            *is_safe = is_spared;
        }
    }
    return pressing;
}

static void draw_warning(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    bool is_safe;
    Threat threat = pressing_threat(context->view, &is_safe);
    if (threat.kind == THING_NONE || context->view->status.life != LIFE_ALIVE) {
        return;
    }
    float filled = fminf(1 + (float)threat.age / (float)threat_row(&threat)->warning_ticks, 1);
    Colour colour = is_safe ? INK_MOSS : INK_BLOOD;
    Point at = {hud_centre(context).x, hud_centre(context).y + 74};
    at = draw_banded(canvas, at, 20, is_safe ? INK_MOSS : INK_TITLE, thing_row(threat.kind)->hint);
    canvas_bar(canvas, (Box){at.x - 70, at.y + 17, 140, 4}, filled, colour);
    if (!is_safe) {
        Colour edge = colour_faded(colour, 0.2F + 0.3F * filled);
        canvas_fade(canvas, (Box){0, 0, EDGE_WIDTH, canvas->height}, edge, ALIGN_LEFT);
        canvas_fade(canvas, (Box){canvas->width - EDGE_WIDTH, 0, EDGE_WIDTH, canvas->height}, edge,
                    ALIGN_RIGHT);
    }
}

static void draw_gathering(const HudContext *context, Point at) {
    const View *view = context->view;
    char line[96];
    int seconds = whole_seconds(hud_journey(context)->hall_ticks);
    if (view_is_in_hall(view)) {
        snprintf(line, sizeof line, "%s wakes in %d", view_warden_row(view)->title, seconds);
        pixel_text(context->canvas, at, TITLE(3.4F, ALIGN_CENTRE), "%s",
                   view_warden_row(view)->warden.hall_title);
        draw_banded(context->canvas, (Point){at.x, at.y + 56}, 17, INK_FLAME, line);
        draw_banded(context->canvas, (Point){at.x, at.y + 28}, 15, INK_PARCHMENT,
                    view_warden_row(view)->hint);
    } else {
        snprintf(line, sizeof line, "A mate has found the warden's hall. You follow in %d", seconds);
        draw_banded(context->canvas, (Point){at.x, at.y + 62}, 15, INK_FLAME, line);
    }
}

static void draw_ways_on(const HudContext *context, Point at) {
    const Journey *journey = hud_journey(context);
    if (journey->depth != hall_last_depth()) {
        draw_banded(context->canvas, at, 15, INK_FLAME, "The way down is open, in the middle of the hall");
        return;
    }
    char line[64] = "Go home by the daylight, and start anew";
    if (journey->hall_ticks > 0) {
        snprintf(line, sizeof line, "The party goes home in %d", whole_seconds(journey->hall_ticks));
    } else if (journey->is_ready) {
        snprintf(line, sizeof line, "The party goes home when most of it chooses to");
    }
    draw_banded(context->canvas, at, 17, INK_TITLE, "You have won");
    draw_banded(context->canvas, (Point){at.x, at.y + 28}, 15, INK_FLAME, line);
    draw_banded(context->canvas, (Point){at.x, at.y + 55}, 15, INK_GLOAM,
                "Or take the hole, and go on down without end");
}

void hud_draw_hall(const HudContext *context) {
    HallStage stage = hud_journey(context)->hall;
    Point at = {hud_centre(context).x, HUD_MARGIN + 10};
    if (stage == HALL_GATHERING) {
        draw_gathering(context, at);
    } else if (stage == HALL_FIGHT && view_is_in_hall(context->view)) {
        draw_warden(context);
        draw_warning(context);
    } else if (stage == HALL_OPEN && view_is_in_hall(context->view)) {
        draw_ways_on(context, at);
    }
}

void hud_draw_ending(const HudContext *context) {
    static const char *const lines[] = {
        "All the light that it ever swallowed comes back.",
        "It climbs through the hollow, the foundry, the cistern and the tombs.",
        "Far above, for the first time in an age, it is morning."};
    const Canvas *canvas = context->canvas;
    float seconds = (float)(ENDING_TICKS - hud_journey(context)->hall_ticks) / TICKS_PER_SECOND;
    float left = (float)hud_journey(context)->hall_ticks / TICKS_PER_SECOND;
    float since_end = seconds - (float)WARDEN_DYING_TICKS / TICKS_PER_SECOND;
    float glare = since_end < 0 ? 1 + since_end : 1 - since_end / 2;
    canvas_fill(canvas, (Box){0, 0, canvas->width, canvas->height},
                colour_faded(0xfffff4d8U, glare * (context->settings->flashes ? 0.9F : 0.25F)));
    float border = 72 * fminf(fminf(seconds, left), 1);
    canvas_fill(canvas, (Box){0, 0, canvas->width, border}, INK_SOOT);
    canvas_fill(canvas, (Box){0, canvas->height - border, canvas->width, border}, INK_SOOT);
    float told = (since_end - 1) / LINE_SECONDS;
    size_t line = (size_t)fmaxf(told, 0);
    Point foot = {canvas->width / 2, canvas->height - 36};
    size_t line_count = COUNT_OF(lines);
    if (told >= 0 && line < line_count) {
        float share = told - (float)line;
        font_line(canvas, foot, CENTRED(21, colour_faded(INK_PARCHMENT, 7 * fminf(share, 1 - share))), "%s",
                  lines[line]);
    } else if (told >= 0) {
        TextStyle title = TITLE(8, ALIGN_CENTRE);
        title.missing = CLAMP(1 - (told - (float)line_count) * 3, 0, 1);

        pixel_text(canvas, foot, title, "THE GLOAM IS NO MORE");
    }
}
