#include "common/protocol/offer.h"

#include <assert.h>

size_t offer_count(const Offer *offer) {
    size_t count = 0;
    while (count < OFFER_CARDS && offer->cards[count].thing != THING_NONE) {
        count++;
    }
    return count;
}

const Card *offer_find(const Offer *offer, ThingKind thing) {
    for (size_t i = 0; i < offer_count(offer); i++) {
        if (offer->cards[i].thing == thing) {
            return &offer->cards[i];
        }
    }
    return NULL;
}

bool offer_has(const Offer *offer, Category category) {
    for (size_t i = 0; i < offer_count(offer); i++) {
        if (thing_is(offer->cards[i].thing, category)) {
            return true;
        }
    }
    return false;
}

void offer_add(Offer *offer, ThingKind thing, uint32_t price) {
    size_t count = offer_count(offer);
    assert(count < OFFER_CARDS);
    if (thing != THING_NONE) {
        offer->cards[count] = (Card){(uint16_t)thing, (uint16_t)MIN(price, UINT16_MAX)};
    }
}

void wire_offer(Wire *wire, Offer *now, const Offer *base) {
    if (!wire_differs(wire, now, base, sizeof *now)) {
        return;
    }
    for (size_t i = 0; i < OFFER_CARDS; i++) {
        WIRE_CHANGE(wire, now->cards[i].thing, base->cards[i].thing, THING_KIND_COUNT - 1);
        WIRE_CHANGE(wire, now->cards[i].price, base->cards[i].price, UINT16_MAX);
    }
}
