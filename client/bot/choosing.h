/* Which card of an offer a bot takes. */
#pragma once

#include "client/core/view.h"

/* THING_NONE if none is worth taking. */
ThingKind choosing_best_card(const View *view);
