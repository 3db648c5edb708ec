/* Which relic a bot takes, going by the styles and the merit that rows declare. */
#pragma once

#include "client/core/view.h"
#include "common/base/hash.h"

/* What a relic is worth to this hero, given their calling, weapons and relics so far. It is above 0. */
int relic_choice_value(const Status *status, ThingKind relic);

/* The best of the relics on offer, or with `random` any of them. `shunned` is taken only if there is no
 * other. THING_NONE if none is on offer. */
ThingKind relic_choice_pick(const Status *status, ThingKind shunned, Random *random);

/* The Style bits that the hero's rows reward. Of two that pull apart, only the stronger is there. */
uint32_t relic_choice_leaning(const Status *status);
