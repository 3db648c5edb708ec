#include "client/bot/choosing.h"

/* A card that is worth 0 or less is left. */
static int card_value(const View *view, Card card) {
    return card.price <= view->status.sheet.treasure;
}

ThingKind choosing_best_card(const View *view) {
    const Offer *offer = &view->status.offer;
    ThingKind best = THING_NONE;
    int best_value = 0;
    for (size_t i = 0; i < offer_count(offer); i++) {
        int value = card_value(view, offer->cards[i]);
        if (value > best_value) {
            best = offer->cards[i].thing;
            best_value = value;
        }
    }
    return best;
}
