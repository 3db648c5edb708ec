#include "common/base/fixed.h"

#include <assert.h>
#include <stdlib.h>

Fixed fixed_root(int64_t square) {
    assert(square >= 0);
    if (square == 0) {
        return 0;
    }
    /* Newton's method falls steadily from any guess above the root. */
    int64_t root = INT64_C(1) << ((65 - __builtin_clzll((uint64_t)square)) / 2);
    for (int64_t next; (next = (root + square / root) / 2) < root;) {
        root = next;
    }
    return (Fixed)root;
}

/* For a slope from 0 to 1: a straight line to an eighth of a turn, plus a bow. */
static int32_t octant_angle(int64_t rise, int64_t run) {
    Fixed slope = (Fixed)(rise * FIXED_ONE / run);
    Fixed bow = fixed_mul(slope, FIXED_ONE - slope);
    return slope / 8 + fixed_mul(bow, 2552 + fixed_mul(slope, 692));
}

Angle fixed_atan2(Fixed y, Fixed x) {
    if (x == 0 && y == 0) {
        return 0;
    }
    int64_t run = llabs(x);
    int64_t rise = llabs(y);
    int32_t angle = rise <= run ? octant_angle(rise, run) : ANGLE_QUARTER - octant_angle(run, rise);
    if (x < 0) {
        angle = ANGLE_HALF - angle;
    }
    return (Angle)(y < 0 ? -angle : angle);
}

Fixed fixed_exp2(Fixed power) {
    assert(power >= 0 && power <= 14 * FIXED_ONE);
    Fixed part = power % FIXED_ONE;
    /* A cubic that meets 1 and 2 exactly, so that the pieces join. */
    Fixed within = FIXED_ONE + fixed_mul(part, 45576 + fixed_mul(part, 14830 + fixed_mul(part, 5130)));
    return within << (power / FIXED_ONE);
}
