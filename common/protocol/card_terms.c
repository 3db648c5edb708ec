#include "common/protocol/card_terms.h"

Means card_terms_means(const Status *status) {
    return (Means){status->sheet.treasure, status->vitals.health, status->sheet.full_health,
                   (int)status->journey.fuel_ticks, status->journey.gloam_seconds};
}

const char *card_terms_obstacle(Card card, Means means, const Rules *rules) {
    const ThingRow *row = thing_row(card.thing);
    const BargainRow *terms = &row->bargain;
    int fuel_ticks = means.fuel_ticks + terms->oil_seconds * TICKS_PER_SECOND;
    if (card.price > means.treasure) {
        return "Too little treasure";
    }
    if (means.health + terms->health < 1) {
        return "Too little health";
    }
    if (terms->health > 0 && means.health >= means.full_health) {
        return "You are unhurt";
    }
    if (terms->oil_seconds != 0 && (fuel_ticks < 0 || fuel_ticks > rules->fuel_limit_ticks)) {
        return fuel_ticks < 0 ? "Too little oil" : "No room for the oil";
    }
    return terms->gloam_seconds != 0 && means.gloam_seconds <= MAX(-terms->gloam_seconds, 0)
               ? "The Gloam is too near"
               : NULL;
}
