/* What a player may choose from just now. Each card is a thing's row. */
#pragma once

#include "common/content/things.h"
#include "common/protocol/wire.h"

#define OFFER_CARDS 12

/* How many relics a camp deals to each hero, who takes one. */
#define OFFER_DEALT 3

typedef struct Card {
    uint16_t thing; /* A ThingKind. */
    uint16_t price; /* In treasure. Of the free cards of one category, a player takes only one. */
} Card;

/* Its cards come first, and the rest is zero. */
typedef struct Offer {
    Card cards[OFFER_CARDS];
} Offer;

size_t offer_count(const Offer *offer);

/* NULL if the thing is not on offer. */
const Card *offer_find(const Offer *offer, ThingKind thing);

bool offer_has(const Offer *offer, Category category);

/* Ignores THING_NONE. */
void offer_add(Offer *offer, ThingKind thing, uint32_t price);

void wire_offer(Wire *wire, Offer *now, const Offer *base);
