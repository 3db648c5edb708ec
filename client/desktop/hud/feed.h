/* Recent chat, events and admins' replies, as lines that fade. */
#pragma once

#include "client/desktop/draw/text.h"
#include "client/desktop/hud/wording.h"
#include "common/content/strata.h"
#include "common/os/clock.h"
#include "common/protocol/server_message.h"

#define FEED_LINES 64

typedef struct FeedLine {
    char text[NAME_SIZE + CHAT_SIZE + 16];
    size_t name_size;  /* So many bytes at the start are a player's name. */
    const char *label; /* Who speaks or to whom, if it is chat. No player can choose it. */
    Colour colour;
    Micros at;
} FeedLine;

/* All zero is empty. */
typedef struct Feed {
    FeedLine lines[FEED_LINES];
    size_t added;
    FeedLine headline;          /* The player's own latest event, shown above the crosshair. */
    char unfinished[CHAT_SIZE]; /* A reply's line that its next part continues. */
    Wording turning_point;
    Micros turned_at;
    Stratum entered; /* If the turning point is a landing in the first depth of one. */
} Feed;

void feed_add(Feed *feed, Micros now, Colour colour, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void feed_take_message(Feed *feed, const ServerMessage *message, const Rules *rules, Micros now);

/* 0 is the newest. NULL past the oldest. */
const FeedLine *feed_line(const Feed *feed, size_t back);

/* While `is_open`, old lines show too, less the `skipped` newest. */
void feed_draw(const Feed *feed, const Canvas *canvas, Micros now, bool is_open, size_t skipped);

/* The headline and the turning point. `plan` may be NULL. */
void feed_draw_headline(const Feed *feed, const Canvas *canvas, const DepthPlan *plan, Micros now);

/* Where the line being typed goes. */
Box feed_entry_box(const Canvas *canvas);
