/* One side of the interval that a running sum must keep to. An upper bound is a lower bound on the negated
 * sum, so one piece of propagation serves both. */
#pragma once

#include "common/base/util.h"
#include "server/vault/solver/solver.h"

/* Further than any sum gets, with room to add a score. */
#define FAR ((int64_t)1 << 56)

typedef struct Bound {
    int64_t gains[SOLVER_MAX_VALUES];
    uint8_t ranking[SOLVER_MAX_VALUES]; /* The values, by falling gain. */
    int64_t start, floor, ceiling;
    int64_t always, at_end, to_pass; /* The least that the sum may be at those places. */
    int64_t goal;                    /* A path that ever gets this high has nothing more to meet. */

    /* By node, supposing that each undecided node takes its best gain: */
    int64_t *worst_after; /* the sum after the node, on the worst path to it; */
    int64_t *need_before; /* the least sum before the node that satisfies every path onward. */

    const bool *exempt; /* The constraint's. */
    bool has_failed;    /* It has caused a dead end. */
} Bound;

#define BOUNDS_PER_CONSTRAINT 2

/* Writes the bounds that a constraint amounts to, without their arrays, and returns how many. */
uint32_t bound_derive(Bound *bounds, const Constraint *constraint, uint32_t value_count);

static inline bool bound_applies(const Bound *bound, uint32_t node) {
    return !bound->exempt || !bound->exempt[node];
}

/* Never falls when `sum` or the gain rises, which is why the worst path speaks for all. */
static inline int64_t bound_advance(const Bound *bound, int64_t sum, uint32_t value) {
    sum = CLAMP(sum + bound->gains[value], bound->floor, bound->ceiling);
    return sum >= bound->goal ? FAR : sum;
}
