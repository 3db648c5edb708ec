#include "server/vault/solver/bound.h"

/* `sign` is 1 for a lower bound and -1 for an upper. */
static Bound *start_bound(Bound *bound, const RunningSum *sum, uint32_t value_count, int64_t sign) {
    int64_t ceiling = sum->ceiling == UNBOUNDED ? FAR : sum->ceiling;
    *bound = (Bound){.start = sign * sum->start,
                     .floor = sign < 0 ? -ceiling : -FAR,
                     .ceiling = sign < 0 ? FAR : ceiling,
                     .always = -FAR,
                     .at_end = -FAR,
                     .to_pass = -FAR,
                     .goal = FAR};
    for (uint32_t value = 0; value < value_count; value++) {
        bound->gains[value] = sign * sum->scores[value];
        uint32_t rank = value;
        for (; rank > 0 && bound->gains[bound->ranking[rank - 1]] < bound->gains[value]; rank--) {
            bound->ranking[rank] = bound->ranking[rank - 1];
        }
        bound->ranking[rank] = (uint8_t)value;
    }
    return bound;
}

uint32_t bound_derive(Bound *bounds, const Constraint *constraint, uint32_t value_count) {
    const RunningSum *sum = &constraint->sum;
    uint32_t count = 0;
    if (constraint->kind == CONSTRAINT_ALWAYS || constraint->kind == CONSTRAINT_AT_END) {
        for (int64_t sign = 1; sign >= -1; sign -= 2) {
            int64_t least = sign * (sign > 0 ? constraint->least : constraint->most);
            if (least > -UNBOUNDED) {
                Bound *bound = start_bound(&bounds[count++], sum, value_count, sign);
                *(constraint->kind == CONSTRAINT_ALWAYS ? &bound->always : &bound->at_end) = least;
            }
        }
    } else if (constraint->kind == CONSTRAINT_TO_PASS) {
        start_bound(&bounds[count++], sum, value_count, 1)->to_pass = constraint->least;
    } else if (constraint->kind == CONSTRAINT_SHARE) {
        /* "All" and "none" need no counting of paths. */
        if (constraint->least == 100) {
            start_bound(&bounds[count++], sum, value_count, 1)->always = (int64_t)constraint->fatal + 1;
        }
        if (constraint->most == 0) {
            Bound *bound = start_bound(&bounds[count++], sum, value_count, -1);
            bound->goal = bound->at_end = -(int64_t)constraint->fatal;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        bounds[i].exempt = constraint->exempt;
    }
    return count;
}
