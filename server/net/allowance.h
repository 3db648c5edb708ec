/* Limits how often something may happen, while letting a burst through. */
#pragma once

#include "common/base/clock.h"
#include "common/base/util.h"

/* All zero is a full allowance. */
typedef struct Allowance {
    Micros owed_until;
} Allowance;

/* Each use costs some time, and at most `credit` may be owed. */
static inline bool allowance_spend(Allowance *allowance, Micros now, Micros cost, Micros credit) {
    Micros owed_until = MAX(allowance->owed_until, now) + cost;
    if (owed_until > now + credit) {
        return false;
    }
    allowance->owed_until = owed_until;
    return true;
}
