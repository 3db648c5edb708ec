#include "client/desktop/hud/feed.h"

#include "client/desktop/hud/hud_context.h"

#define LINE_TIME (10 * SECOND)
#define HEADLINE_TIME (2500 * MILLISECOND)
#define TURNING_POINT_TIME (5 * SECOND)
#define STRATUM_TITLE_SIZE 6.5F
#define SMALL_STRATUM_TITLE_SIZE 3.6F
#define ROOMY_WIDTH 1000.0F
#define WIDTH 420.0F
#define TEXT_SIZE 14.0F
#define PADDING 6.0F
#define CLOSED_HEIGHT 110.0F
/* An older line gives way sooner than stand further than this from the next. */
#define WIDEST_GAP 50.0F
#define BESIDE_THE_SQUAD (HUD_MARGIN + 204)

void feed_add(Feed *feed, Micros now, Colour colour, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    FeedLine *line = &feed->lines[feed->added++ % FEED_LINES];
    *line = (FeedLine){.colour = colour, .at = now};
    text_clean_chat(line->text, sizeof line->text, text);
}

static void mark_newest(Feed *feed, const char *label, size_t name_size) {
    FeedLine *line = &feed->lines[(feed->added - 1) % FEED_LINES];
    line->label = label;
    line->name_size = MIN(name_size, strlen(line->text));
}

static void take_event(Feed *feed, const Event *event, const Rules *rules, Micros now) {
    Wording wording = wording_of_event(event, rules);
    if (wording.title[0]) {
        feed->turning_point = wording;
        feed->turned_at = now;
        bool is_first =
            event->kind == EVENT_LANDING && (event->amount - 1) % MAX(rules->stratum_depths, 1) == 0;
        feed->entered = is_first ? stratum_at(rules, (int)CLAMP(event->amount, 1, DEPTH_MAX)) : STRATUM_NONE;
        return;
    }
    if (!wording.text[0]) {
        return;
    }
    if (event->name[0]) {
        feed_add(feed, now, wording.colour, "%s %s", event->name, wording.text);
        mark_newest(feed, NULL, strlen(event->name));
        return;
    }
    /* A kill and the level that it brings come together, and both should be read. */
    if (feed->headline.text[0] && now - feed->headline.at < HEADLINE_TIME / 3) {
        feed_add(feed, now, feed->headline.colour, "%s", feed->headline.text);
    }
    feed->headline = (FeedLine){.colour = wording.colour, .at = now};
    text_copy(feed->headline.text, sizeof feed->headline.text, wording.text);
}

static void take_reply(Feed *feed, const Reply *reply, Micros now) {
    size_t length = strlen(feed->unfinished);
    for (const char *at = reply->text; *at || (reply->is_last && length > 0); at += *at != '\0') {
        if (*at == '\n' || *at == '\0') {
            feed->unfinished[length] = '\0';
            feed_add(feed, now, reply->failed ? INK_BLOOD : INK_SPRING, "%s", feed->unfinished);
            mark_newest(feed, "REPLY", 0);
            length = 0;
        } else if (length + 1 < sizeof feed->unfinished) {
            feed->unfinished[length++] = *at;
        }
    }
    feed->unfinished[length] = '\0';
}

void feed_take_message(Feed *feed, const ServerMessage *message, const Rules *rules, Micros now) {
    const Chat *chat = &message->chat;
    if (message->kind == MESSAGE_EVENT) {
        take_event(feed, &message->event, rules, now);
    } else if (message->kind == MESSAGE_REPLY) {
        take_reply(feed, &message->reply, now);
    } else if (message->kind == MESSAGE_CHAT && chat->scope == CHAT_SERVER) {
        feed_add(feed, now, INK_SPRING, "%s", chat->text);
        mark_newest(feed, "SERVER", 0);
    } else if (message->kind == MESSAGE_CHAT) {
        feed_add(feed, now, INK_PARCHMENT, "%s: %s", chat->name, chat->text);
        mark_newest(feed, chat->scope == CHAT_ALL ? "ALL" : "PARTY", strlen(chat->name) + 1);
    }
}

const FeedLine *feed_line(const Feed *feed, size_t back) {
    return back < MIN(feed->added, FEED_LINES) ? &feed->lines[(feed->added - 1 - back) % FEED_LINES] : NULL;
}

Box feed_entry_box(const Canvas *canvas) {
    return (Box){HUD_MARGIN, canvas->height - 128, WIDTH, 28};
}

/* The name is on a plate, and the words wrap to the right of it, so nothing typed can pass for a speaker.
 * Returns what it covers. */
static Box draw_line(const FeedLine *line, const Canvas *canvas, Point foot, bool is_open, float opacity) {
    char name[NAME_SIZE + 1];
    text_copy(name, MIN(line->name_size + 1, sizeof name), line->text);
    const char *words = line->text + line->name_size + (line->text[line->name_size] == ' ');
    TextStyle label = LEFT(10, colour_faded(name[0] ? INK_DIM : line->colour, opacity));
    float plate_x = PADDING + (line->label ? font_width(canvas, line->label, label.size) + PADDING : 0);
    /* A long name is made smaller, since cutting it would hide its tag. */
    float room = WIDTH - plate_x - 2 * PADDING;
    float lettering = TEXT_SIZE;
    while (lettering > 4 && font_width(canvas, name, lettering) > room) {
        lettering = floorf(lettering * 0.85F);
    }
    float plate_width = name[0] ? fminf(font_width(canvas, name, lettering), room) + PADDING : 0;
    float heading = plate_x + plate_width + (name[0] ? PADDING : 0);
    bool is_stacked = heading > WIDTH * 0.6F;
    float indent = is_stacked ? plate_x + 3 * PADDING : heading;
    TextStyle style = {TEXT_SIZE, colour_faded(line->colour, opacity), ALIGN_LEFT,
                       .limit = WIDTH - PADDING - indent, .is_typed = line->label != NULL};
    float row = font_paragraph_height(canvas, style, "A");
    float drop = is_stacked ? row : 0;
    float height = drop + fmaxf(font_paragraph_height(canvas, style, words), row) + 3;
    float width = fmaxf(indent + font_width(canvas, words, TEXT_SIZE) + PADDING, heading);
    float top = foot.y - height;
    Box box = {foot.x, top, is_open ? WIDTH : fminf(width, WIDTH), height};
    canvas_fill(canvas, box, colour_faded(is_open ? INK_PANEL : INK_BAND, opacity));
    if (line->label) {
        font_line(canvas, (Point){foot.x + PADDING, top + 1 + row / 2}, label, "%s", line->label);
    }
    if (name[0]) {
        canvas_fill(canvas, (Box){foot.x + plate_x, top + 1, plate_width, row},
                    colour_faded(INK_FAINT, opacity));
        font_line(canvas, (Point){foot.x + plate_x + PADDING / 2, top + 1 + row / 2},
                  (TextStyle){lettering, colour_faded(INK_TITLE, opacity), ALIGN_LEFT, .limit = plate_width},
                  "%s", name);
    }
    font_paragraph(canvas, (Point){foot.x + indent, top + 1 + drop}, style, words);
    return box;
}

static bool rise_to_room(const Canvas *canvas, Box *box) {
    while (box->y > 0 && !occupancy_is_free(canvas, *box)) {
        box->y -= 2;
    }
    return box->y > 0;
}

void feed_draw(const Feed *feed, const Canvas *canvas, Micros now, bool is_open, size_t skipped) {
    Canvas unseen = canvas_clipped(canvas, (Box){0});
    unseen.occupancy = NULL;
    Point foot = {HUD_MARGIN, feed_entry_box(canvas).y - 6};
    float room = is_open ? foot.y - 90 : CLOSED_HEIGHT;
    const FeedLine *line;
    for (size_t back = skipped; room > 0 && (line = feed_line(feed, back)); back++) {
        float opacity = is_open ? 1 : seconds_of(line->at + LINE_TIME - now);
        if (opacity <= 0) {
            return;
        }
        Box wanted = draw_line(line, &unseen, foot, is_open, opacity);
        Box box = wanted;
        bool has_room = rise_to_room(canvas, &box);
        if (back > skipped && (!has_room || (!is_open && wanted.y - box.y > WIDEST_GAP))) {
            return;
        }
        if (!has_room) {
            /* The newest line always shows. */
            wanted.x = BESIDE_THE_SQUAD;
            box = wanted;
            box = rise_to_room(canvas, &box) ? box : wanted;
        }
        draw_line(line, canvas, (Point){box.x, box.y + box.height}, is_open, opacity);
        foot = (Point){box.x, box.y};
        room -= box.height;
    }
}

static bool is_roomy(const Canvas *canvas) {
    return canvas->height >= CANVAS_HEIGHT - 1 && canvas->width >= ROOMY_WIDTH;
}

static float stratum_title_size(const Canvas *canvas) {
    return is_roomy(canvas) ? STRATUM_TITLE_SIZE : SMALL_STRATUM_TITLE_SIZE;
}

/* Above the depth's own number and task. */
static void draw_stratum(const StratumRow *row, const Canvas *canvas, Point at, TextStyle style,
                         float opacity) {
    char title[32];
    text_copy(title, sizeof title, row->title);
    SDL_strupr(title);
    style.size = stratum_title_size(canvas);
    float width = fmaxf(pixel_text_width(canvas, title, style.size), font_width(canvas, row->epigraph, 17));
    canvas_band(canvas, box_round((Point){at.x, at.y + 14}, width, 90), colour_faded(INK_SHADE, opacity));
    pixel_text(canvas, at, style, "%s", title);
    font_line(canvas, (Point){at.x, at.y + 41}, CENTRED(17, colour_faded(INK_FLAME, opacity)), "%s",
              row->epigraph);
}

static float stratum_width(const Feed *feed, const Canvas *canvas, float least) {
    if (feed->entered == STRATUM_NONE) {
        return least;
    }
    const StratumRow *row = stratum_row(feed->entered);
    return fmaxf(least, fmaxf(pixel_text_width(canvas, row->title, stratum_title_size(canvas)),
                              font_width(canvas, row->epigraph, 17)));
}

static void draw_turning_point(const Feed *feed, const Canvas *canvas, const DepthPlan *plan, Micros now) {
    Wording wording = feed->turning_point;
    float opacity = fminf(seconds_of(feed->turned_at + TURNING_POINT_TIME - now), 1);
    if (!wording.title[0] || opacity <= 0) {
        return;
    }
    /* A landing's event can come before the snapshot that tells what the depth asks. */
    if (!wording.text[0] && plan) {
        text_copy(wording.text, sizeof wording.text, wording_of_demand(plan).text);
        wording.text[0] = (char)SDL_toupper(wording.text[0]);
    }
    Point at = {canvas->width / 2, canvas->height / 2 - 150};
    TextStyle style = wording.colour == INK_PARCHMENT ? TITLE(5, ALIGN_CENTRE) : CENTRED(5, wording.colour);
    style.colour = colour_faded(style.colour, opacity);
    style.missing = fmaxf(1 - 2 * seconds_of(now - feed->turned_at), 0);
    float width =
        fmaxf(pixel_text_width(canvas, wording.title, style.size), font_width(canvas, wording.text, 17));
    /* Where there is no room for both, the stratum's name comes first, and then the depth's task. */
    Box both = box_round((Point){at.x, at.y + 50}, stratum_width(feed, canvas, width), 162);
    bool names_stratum = feed->entered != STRATUM_NONE;
    if (names_stratum && canvas->height >= CANVAS_HEIGHT - 1 && occupancy_settle(canvas, &both)) {
        draw_stratum(stratum_row(feed->entered), canvas, (Point){at.x, both.y + 31}, style, opacity);
        at.y = both.y + 114;
        style.size = 3;
    } else if (names_stratum && now - feed->turned_at < TURNING_POINT_TIME / 2) {
        at = occupancy_place(canvas, at, box_round((Point){at.x, at.y + 14}, both.width, 90));
        draw_stratum(stratum_row(feed->entered), canvas, at, style, opacity);
        return;
    } else {
        at = occupancy_place(canvas, at, box_round((Point){at.x, at.y + 12}, width, 72));
    }
    canvas_band(canvas, box_round((Point){at.x, at.y + 12}, width, 72), colour_faded(INK_SHADE, opacity));
    pixel_text(canvas, at, style, "%s", wording.title);
    font_line(canvas, (Point){at.x, at.y + 32}, CENTRED(17, colour_faded(INK_PARCHMENT, opacity)), "%s",
              wording.text);
}

void feed_draw_headline(const Feed *feed, const Canvas *canvas, const DepthPlan *plan, Micros now) {
    draw_turning_point(feed, canvas, plan, now);
    const FeedLine *line = &feed->headline;
    float opacity = 2 * seconds_of(line->at + HEADLINE_TIME - now);
    if (line->text[0] && opacity > 0) {
        Point at = {canvas->width / 2, canvas->height / 2 - 70 - 5 * seconds_of(now - line->at)};
        at = occupancy_place(canvas, at, box_round(at, font_width(canvas, line->text, 19), 30));
        canvas_band(canvas, box_round(at, font_width(canvas, line->text, 19) - 30, 30),
                    colour_faded(INK_BAND, opacity));
        font_line(canvas, at, CENTRED(19, colour_faded(line->colour, opacity)), "%s", line->text);
    }
}
