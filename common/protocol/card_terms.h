/* Whether a hero can take a card. The server decides by this, and clients and bots ask the same. */
#pragma once

#include "common/protocol/status.h"

/* What a hero has to pay with. */
typedef struct Means {
    int64_t treasure;
    int health, full_health;
    int fuel_ticks;
    int gloam_seconds; /* Until it comes. */
} Means;

Means card_terms_means(const Status *status);

/* Why not, in a few words. NULL if the card can be taken. */
const char *card_terms_obstacle(Card card, Means means, const Rules *rules);

static inline bool card_terms_are_met(Card card, const Status *status) {
    return !card_terms_obstacle(card, card_terms_means(status), mode_rules(status->mode));
}
