/* What a card says. Its numbers are the row's own, so the game, `gloam-server content` and the docs agree. */
#pragma once

#include "common/content/things.h"

#define CARD_PARTS 2

typedef struct CardPart {
    const char *heading; /* NULL if it needs none. */
    bool is_price;
    char text[PERKS_TEXT_SIZE]; /* Empty if the card has no such part. */
} CardPart;

typedef struct CardText {
    const char *sort; /* Such as "Relic". NULL for a thing that has no card. */
    CardPart parts[CARD_PARTS];
} CardText;

CardText card_text(ThingKind kind);
