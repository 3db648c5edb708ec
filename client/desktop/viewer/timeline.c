#include "client/desktop/viewer/timeline.h"

#include "client/desktop/hud/hud_context.h"

#include <inttypes.h>

#define LINGERING (3 * SECOND)
#define SINKING (250 * MILLISECOND)

/* From the top of the bar to the middle of each row. */
#define DEPTHS_Y 11.0F
#define MARKS_Y 25.0F
#define TRACK_Y 38.0F
#define BUTTONS_Y 62.0F
#define HINTS_Y 89.0F

#define BUTTON_SIDE 28.0F
#define NAME_WIDTH 150.0F
#define SPEED_WIDTH 56.0F
#define MARK_REACH 6.0F
#define DEPTH_DOT 1.5F

/* As many as fit the two rows of a very wide window. */
#define PLACED_MAX 1024

typedef enum MarkShape { SHAPE_DOT, SHAPE_TICK, SHAPE_DIAMOND, SHAPE_CROSS, SHAPE_FLAG } MarkShape;

/* The words follow the player's name, and `#` stands for the amount. A kind with no row is a dot, and goes by
 * its name. Where there is no room for all, later shapes come first. */
static const struct {
    const char *words;
    Colour colour;
    MarkShape shape;
} mark_styles[EVENT_KIND_COUNT] = {
    [EVENT_JOINED] = {"joins", INK_DIM, SHAPE_TICK},
    [EVENT_LEFT] = {"leaves", INK_DIM, SHAPE_TICK},
    [EVENT_RESTART] = {"starts a new hero", INK_PARCHMENT, SHAPE_TICK},
    [EVENT_ROUND] = {"enters round #", INK_PARCHMENT, SHAPE_TICK},
    [EVENT_LEVEL] = {"reaches level #", INK_PARCHMENT, SHAPE_DOT},
    [EVENT_TRAP_SPRUNG] = {"steps on a trap", INK_EMBER, SHAPE_DOT},
    [EVENT_KEY] = {"finds the key", INK_FLAME, SHAPE_DOT},
    [EVENT_CHEST] = {"opens a chest", INK_FLAME, SHAPE_DIAMOND},
    [EVENT_FALL] = {"falls", INK_BLOOD, SHAPE_DIAMOND},
    [EVENT_REVIVAL] = {"is revived", INK_MOSS, SHAPE_DOT},
    [EVENT_DEATH] = {"dies, with a score of #", INK_BLOOD, SHAPE_CROSS},
    [EVENT_DESCENT] = {"descends to depth #", INK_SPRING, SHAPE_FLAG},
    [EVENT_CAMP] = {"reaches camp", INK_MOSS, SHAPE_DOT},
    [EVENT_LANDING] = {"lands at depth #", INK_PARCHMENT, SHAPE_TICK},
    [EVENT_KINDLED] = {"lights a fire", INK_FLAME, SHAPE_DOT},
    [EVENT_GATE] = {"hears the gate open", INK_SPRING, SHAPE_DIAMOND},
    [EVENT_GLOAM] = {"hears the Gloam come", INK_GLOAM, SHAPE_DIAMOND},
    [EVENT_WISP] = {"dies, and becomes a wisp", INK_BLOOD, SHAPE_CROSS},
    [EVENT_RETURN] = {"returns from the dead", INK_MOSS, SHAPE_DOT},
    [EVENT_WARDEN] = {"faces the warden", INK_BLOOD, SHAPE_FLAG},
    [EVENT_WARDEN_DOWN] = {"sees the warden fall", INK_FLAME, SHAPE_FLAG},
    [EVENT_VICTORY] = {"wins, with a score of #", INK_TITLE, SHAPE_FLAG},
    [EVENT_RISE] = {"rises alone", INK_MOSS, SHAPE_DOT},
};

ClockText clock_text(Tick ticks) {
    ClockText clock;
    int64_t seconds = MAX(ticks, 0) / TICKS_PER_SECOND;
    if (seconds >= 3600) {
        snprintf(clock.text, sizeof clock.text, "%" PRId64 ":%02d:%02d", seconds / 3600,
                 (int)(seconds / 60 % 60), (int)(seconds % 60));
    } else {
        snprintf(clock.text, sizeof clock.text, "%d:%02d", (int)(seconds / 60), (int)(seconds % 60));
    }
    return clock;
}

Box timeline_box(const Canvas *canvas, TimelinePart part) {
    float top = canvas->height - TIMELINE_HEIGHT;
    float right = canvas->width - HUD_MARGIN;
    float players = right - 2 * BUTTON_SIDE - NAME_WIDTH;
    float speeds = players - 2 * BUTTON_SIDE - SPEED_WIDTH - 24;
    const float lefts[] = {[TIMELINE_PREVIOUS_MARK] = HUD_MARGIN,
                           [TIMELINE_PAUSE] = HUD_MARGIN + BUTTON_SIDE + 4,
                           [TIMELINE_NEXT_MARK] = HUD_MARGIN + 2 * (BUTTON_SIDE + 4),
                           [TIMELINE_SLOWER] = speeds,
                           [TIMELINE_FASTER] = speeds + BUTTON_SIDE + SPEED_WIDTH,
                           [TIMELINE_PREVIOUS_PLAYER] = players,
                           [TIMELINE_NEXT_PLAYER] = right - BUTTON_SIDE};
    return part < TIMELINE_TRACK
               ? (Box){lefts[part], top + BUTTONS_Y - BUTTON_SIDE / 2, BUTTON_SIDE, BUTTON_SIDE}
           : part == TIMELINE_TRACK ? (Box){0, top, canvas->width, BUTTONS_Y - BUTTON_SIDE / 2}
                                    : (Box){0, top, canvas->width, TIMELINE_HEIGHT};
}

TimelinePart timeline_part_at(const Canvas *canvas, Point point) {
    TimelinePart part = 0;
    while (part < TIMELINE_OUTSIDE && !box_holds(timeline_box(canvas, part), point)) {
        part++;
    }
    return part;
}

static float track_width(const Canvas *canvas) {
    return canvas->width - 2 * HUD_MARGIN;
}

static float x_of(const Viewer *viewer, const Canvas *canvas, FractionalTick moment) {
    return HUD_MARGIN + track_width(canvas) * viewer_share_at(viewer, moment);
}

FractionalTick timeline_moment_at(const Viewer *viewer, const Canvas *canvas, float x) {
    return viewer_moment_at(viewer, (x - HUD_MARGIN) / track_width(canvas));
}

typedef struct PlacedMark {
    const RecordedEvent *mark;
    Point at; /* From the top of the bar. */
    float half_width;
} PlacedMark;

static bool is_own(const Viewer *viewer, const RecordedEvent *mark) {
    return strcmp(mark->name, viewer->watched_name) == 0;
}

static PlacedMark place_mark(const Viewer *viewer, const Canvas *canvas, const RecordedEvent *mark) {
    PlacedMark placed = {mark, {x_of(viewer, canvas, fractional_tick(mark->tick)), MARKS_Y}, 4.5F};
    if (mark_styles[mark->kind].shape == SHAPE_FLAG) {
        char number[24];
        snprintf(number, sizeof number, "%" PRId64, mark->amount);
        placed.at.y = DEPTHS_Y;
        placed.half_width = pixel_text_width(canvas, number, DEPTH_DOT) / 2 + 5;
    }
    return placed;
}

/* Chooses marks that do not overlap, by their shape and then the watched player's first. */
static size_t place_marks(const Viewer *viewer, const Canvas *canvas, PlacedMark placed[PLACED_MAX]) {
    size_t count = 0;
    for (int rank = 2 * SHAPE_FLAG + 1; rank >= 0; rank--) {
        for (size_t i = 0; i < viewer->mark_count && count < PLACED_MAX; i++) {
            const RecordedEvent *mark = viewer->marks[i];
            if ((int)mark_styles[mark->kind].shape != rank / 2 || is_own(viewer, mark) != rank % 2) {
                continue;
            }
            PlacedMark next = placed[count] = place_mark(viewer, canvas, mark);
            size_t other = count;
            while (other > 0 && (placed[other - 1].at.y != next.at.y ||
                                 fabsf(placed[other - 1].at.x - next.at.x) >=
                                     placed[other - 1].half_width + next.half_width)) {
                other--;
            }
            count += other == 0;
        }
    }
    return count;
}

const RecordedEvent *timeline_mark_at(const Viewer *viewer, const Canvas *canvas, Point point) {
    PlacedMark placed[PLACED_MAX];
    const RecordedEvent *nearest = NULL;
    float least = INFINITY;
    for (size_t i = place_marks(viewer, canvas, placed); i-- > 0;) {
        float across = fabsf(placed[i].at.x - point.x);
        if (across < fminf(least, placed[i].half_width + 1) &&
            fabsf(canvas->height - TIMELINE_HEIGHT + placed[i].at.y - point.y) <= MARK_REACH + 1) {
            nearest = placed[i].mark;
            least = across;
        }
    }
    return nearest;
}

static TimelinePart pointed_part(const Viewer *viewer, const Canvas *canvas) {
    return viewer->is_dragging   ? TIMELINE_TRACK
           : viewer->has_pointer ? timeline_part_at(canvas, viewer->pointer)
                                 : TIMELINE_OUTSIDE;
}

float timeline_raised(const Viewer *viewer, const Canvas *canvas, Micros now) {
    if (!viewer_is_playing(viewer) || pointed_part(viewer, canvas) != TIMELINE_OUTSIDE) {
        return 1;
    }
    float left = (float)(viewer->last_touch + LINGERING + SINKING - now) / SINKING;
    return CLAMP(left, 0, 1);
}

static void draw_mark(const Viewer *viewer, const Canvas *canvas, const RecordedEvent *mark, Point at) {
    Colour colour = colour_faded(mark_styles[mark->kind].words ? mark_styles[mark->kind].colour : INK_DIM,
                                 is_own(viewer, mark) ? 1 : 0.5F);
    switch (mark_styles[mark->kind].shape) {
    case SHAPE_DOT:
        canvas_diamond(canvas, at, 2.6F, colour);
        break;
    case SHAPE_TICK:
        canvas_fill(canvas, (Box){at.x - 0.7F, at.y - 5, 1.4F, 10}, colour);
        break;
    case SHAPE_DIAMOND:
        canvas_diamond(canvas, at, 4.2F, colour);
        break;
    case SHAPE_CROSS:
        canvas_line(canvas, (Point){at.x - 4, at.y - 4}, (Point){at.x + 4, at.y + 4}, 2.4F, colour);
        canvas_line(canvas, (Point){at.x + 4, at.y - 4}, (Point){at.x - 4, at.y + 4}, 2.4F, colour);
        break;
    case SHAPE_FLAG:
        canvas_fill(canvas, (Box){at.x - 0.5F, at.y + 6, 1, TRACK_Y - DEPTHS_Y - 8},
                    colour_faded(colour, 0.4F));
        pixel_text(canvas, at, CENTRED(DEPTH_DOT, colour), "%" PRId64, mark->amount);
        break;
    }
}

static void draw_marks(const Viewer *viewer, const Canvas *canvas, float top) {
    PlacedMark placed[PLACED_MAX];
    for (size_t i = 0, count = place_marks(viewer, canvas, placed); i < count; i++) {
        draw_mark(viewer, canvas, placed[i].mark, (Point){placed[i].at.x, top + placed[i].at.y});
    }
}

static void draw_track(const Viewer *viewer, const Canvas *canvas, float y) {
    float x = x_of(viewer, canvas, playback_moment(viewer->playback));
    canvas_fill(canvas, (Box){HUD_MARGIN, y - 2.5F, track_width(canvas), 5}, INK_FAINT);
    canvas_fill(canvas, (Box){HUD_MARGIN, y - 2.5F, x - HUD_MARGIN, 5}, INK_EMBER);
    canvas_diamond(canvas, (Point){x, y}, 9, INK_SOOT);
    canvas_diamond(canvas, (Point){x, y}, 7, INK_TITLE);
}

/* A triangle that points right if `width` is positive. */
static void draw_triangle(const Canvas *canvas, Point centre, float width, Colour colour) {
    float half = fabsf(width) * 0.6F;
    float back = centre.x - width / 2;
    float turn = width > 0 ? half : -half;
    canvas_polygon(canvas,
                   (Point[]){{back, centre.y - turn}, {back + width, centre.y}, {back, centre.y + turn}}, 3,
                   colour);
}

static void draw_button(const Viewer *viewer, const Canvas *canvas, TimelinePart part, float drop) {
    Box box = timeline_box(canvas, part);
    box.y += drop;
    Point at = {box.x + box.width / 2, box.y + box.height / 2};
    bool is_pointed_at = pointed_part(viewer, canvas) == part;
    Colour colour = is_pointed_at || part == TIMELINE_PAUSE ? INK_TITLE : INK_DIM;
    canvas_fill(canvas, box, is_pointed_at ? colour_faded(INK_EMBER, 0.35F) : 0);
    if (part == TIMELINE_PAUSE && !viewer->is_paused && !viewer_is_at_end(viewer)) {
        canvas_fill(canvas, (Box){at.x - 6, at.y - 8, 4, 16}, colour);
        canvas_fill(canvas, (Box){at.x + 2, at.y - 8, 4, 16}, colour);
    } else if (part == TIMELINE_PAUSE) {
        draw_triangle(canvas, at, 14, colour);
    } else if (part == TIMELINE_SLOWER || part == TIMELINE_FASTER) {
        canvas_fill(canvas, (Box){at.x - 6, at.y - 1, 12, 2}, colour);
        canvas_fill(canvas, (Box){at.x - 1, at.y - 6, 2, 12}, part == TIMELINE_FASTER ? colour : 0);
    } else {
        float way = part == TIMELINE_NEXT_MARK || part == TIMELINE_NEXT_PLAYER ? 1 : -1;
        bool is_for_marks = part <= TIMELINE_NEXT_MARK;
        draw_triangle(canvas, (Point){at.x - (is_for_marks ? 4 * way : 0), at.y}, 9 * way, colour);
        canvas_diamond(canvas, (Point){at.x + 5 * way, at.y}, 4, is_for_marks ? colour : 0);
    }
}

static void draw_readings(const Viewer *viewer, const Canvas *canvas, float y) {
    const PlaybackInfo *info = playback_info(viewer->playback);
    Point at = {timeline_box(canvas, TIMELINE_NEXT_MARK).x + BUTTON_SIDE + 14, y};
    TextStyle style = LEFT(2.2F, INK_PARCHMENT);
    ClockText length = clock_text(info->last_tick - info->first_tick);
    /* Room for the longest time, so that nothing shifts as it counts. */
    at.x += pixel_text_width(canvas, length.text, style.size) + 4;
    pixel_text(canvas, at, RIGHT(style.size, INK_PARCHMENT), "%s",
               clock_text(whole_tick(playback_moment(viewer->playback)) - info->first_tick).text);
    at.x += 8;
    at.x += 20 + pixel_text(canvas, at, LEFT(style.size, INK_FAINT), "/ %s", length.text);
    style.colour = INK_FLAME;
    if (viewer_is_at_end(viewer)) {
        pixel_text(canvas, at, style, info->is_cut_short ? "CUT SHORT HERE" : "THE END");
    } else if (viewer->is_paused) {
        pixel_text(canvas, at, style, "PAUSED");
    }
    style = CENTRED(2.2F, viewer->speed_percent == 100 ? INK_PARCHMENT : INK_FLAME);
    at.x = timeline_box(canvas, TIMELINE_FASTER).x - SPEED_WIDTH / 2;
    pixel_text(canvas, at, style, "%d%%", viewer->speed_percent);
    at.x = timeline_box(canvas, TIMELINE_NEXT_PLAYER).x - NAME_WIDTH / 2;
    font_line(canvas, at,
              (TextStyle){16, party_colour(viewer->view.status.colour), ALIGN_CENTRE, .limit = NAME_WIDTH},
              "%s", viewer->watched_name);
}

static void draw_hints(const Canvas *canvas, const Inputs *inputs, float y) {
    char winding[2 * sizeof(KeyLabel) + 4] = "LT / RT";
    bool is_gamepad = inputs->prefers_gamepad;
    if (!is_gamepad) {
        snprintf(winding, sizeof winding, "%s / %s", inputs_label(inputs, ACTION_LEFT).text,
                 inputs_label(inputs, ACTION_RIGHT).text);
    }
    KeyHint hints[] = {{is_gamepad ? "A" : "Space", "Pause"},
                       {winding, "Wind"},
                       {is_gamepad ? "LB / RB" : "PgUp / PgDn", "Events"},
                       {"Up / Down", "Speed"},
                       {"Left / Right", "Eyes"}};
    key_hints_draw(canvas, (Point){canvas->width / 2, y}, ALIGN_CENTRE, 0.7F, hints, COUNT_OF(hints));
}

static void describe_mark(const RecordedEvent *mark, char *text, size_t size) {
    const char *words =
        mark_styles[mark->kind].words ? mark_styles[mark->kind].words : event_name(mark->kind);
    int before = (int)strcspn(words, "#");
    if (words[before]) {
        snprintf(text, size, "   %s %.*s%" PRId64 "%s", mark->name, before, words, mark->amount,
                 words + before + 1);
    } else {
        snprintf(text, size, "   %s %s", mark->name, words);
    }
}

static void draw_tip(const Viewer *viewer, const Canvas *canvas) {
    const RecordedEvent *mark =
        viewer->is_dragging ? NULL : timeline_mark_at(viewer, canvas, viewer->pointer);
    FractionalTick moment =
        mark ? fractional_tick(mark->tick) : timeline_moment_at(viewer, canvas, viewer->pointer.x);
    char text[192];
    size_t length =
        (size_t)snprintf(text, sizeof text, "%s",
                         clock_text(whole_tick(moment) - playback_info(viewer->playback)->first_tick).text);
    if (mark) {
        describe_mark(mark, text + length, sizeof text - length);
    }
    float x = x_of(viewer, canvas, moment);
    float top = canvas->height - TIMELINE_HEIGHT;
    float width = font_width(canvas, text, 14) + 20;
    Box box = {CLAMP(x - width / 2, 4, canvas->width - width - 4), top - 32, width, 26};
    canvas_fill(canvas, (Box){x - 0.5F, top - 6, 1, mark ? 9 : TRACK_Y + 9}, INK_PARCHMENT);
    canvas_panel(canvas, box);
    font_line(canvas, (Point){box.x + 10, box.y + 13}, LEFT(14, INK_PARCHMENT), "%s", text);
}

void timeline_draw(const Viewer *viewer, const Canvas *canvas, const Inputs *inputs, Micros now) {
    float raised = timeline_raised(viewer, canvas, now);
    if (raised == 0) {
        float played = canvas->width * viewer_share_at(viewer, playback_moment(viewer->playback));
        canvas_fill(canvas, (Box){0, canvas->height - 3, canvas->width, 3}, INK_SHADE);
        canvas_fill(canvas, (Box){0, canvas->height - 3, played, 3}, INK_EMBER);
        return;
    }
    float top = canvas->height - raised * TIMELINE_HEIGHT;
    canvas_fill(canvas, (Box){0, top, canvas->width, TIMELINE_HEIGHT}, INK_PANEL);
    canvas_fill(canvas, (Box){0, top, canvas->width, 1}, colour_faded(INK_EMBER, 0.5F));
    draw_marks(viewer, canvas, top);
    draw_track(viewer, canvas, top + TRACK_Y);
    for (TimelinePart part = 0; part < TIMELINE_TRACK; part++) {
        draw_button(viewer, canvas, part, (1 - raised) * TIMELINE_HEIGHT);
    }
    draw_readings(viewer, canvas, top + BUTTONS_Y);
    draw_hints(canvas, inputs, top + HINTS_Y);
    if (pointed_part(viewer, canvas) == TIMELINE_TRACK) {
        draw_tip(viewer, canvas);
    }
}
