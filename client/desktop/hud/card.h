/* A thing's card, made from its row. */
#pragma once

#include "client/desktop/draw/canvas.h"
#include "common/content/things.h"

#define CARD_WIDTH 198.0F
#define CARD_HEIGHT 396.0F

typedef struct CardFace {
    ThingKind thing;
    uint32_t price;       /* In treasure, or 0. */
    const char *obstacle; /* Why it cannot be taken, or NULL. */
    const char *note;     /* At its foot, if there is no obstacle. May be NULL. */
    bool is_selected;
} CardFace;

/* That of its sort of card, or a calling's own. */
Colour card_colour(ThingKind kind);

void card_draw(const Canvas *canvas, Box box, CardFace face);

/* Only the emblem, in a small frame. */
void card_draw_tile(const Canvas *canvas, Box box, ThingKind kind, bool is_selected);

/* Whether all its words fit a card of the usual size. */
bool card_fits(const Canvas *canvas, ThingKind kind);
