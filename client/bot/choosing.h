/* Which calling, bargain or ware a bot takes. relic_choice.h has the relics. */
#pragma once

#include "client/core/view.h"

typedef struct Taste {
    ThingKind calling; /* THING_NONE leaves it to the server, which gives the one that the party lacks. */
    bool defers;       /* To a person, and so pays with nothing that is the party's. */
} Taste;

/* THING_NONE if none is worth taking. */
ThingKind choosing_best_card(const Status *status, Taste taste);
