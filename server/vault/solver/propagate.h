/* What each variable may still be, kept consistent with the constraints, and the means to take it back.
 * The variables are the nodes and then the edges. */
#pragma once

#include "server/vault/solver/bound.h"
#include "server/vault/solver/path_count.h"

/* The domain of an edge. */
enum { EDGE_OPEN = 1, EDGE_LOCKED = 2 };

typedef struct Counter {
    const Constraint *constraint;
    uint32_t first, end; /* The variables that it counts. */
    ValueSet values;
    int64_t certain, possible;
} Counter;

typedef struct TrailEntry {
    int64_t *cell;
    int64_t before;
} TrailEntry;

/* One bound to bring up to date at one node. The index after the last bound stands for the neighbours. */
typedef struct Revision {
    uint32_t bound, node;
} Revision;

typedef struct Propagator {
    Graph graph;
    uint32_t value_count;
    int64_t steps;    /* Left to take. */
    int64_t *domains; /* A ValueSet for each variable, widened so that one trail serves all state. */

    uint32_t bound_count, counter_count, share_count, neighbour_rule_count;
    Bound *bounds;
    Counter *counters;
    PathCount *shares;
    const Constraint **neighbour_rules;

    TrailEntry *trail;
    size_t trail_size, trail_capacity;

    Revision *revisions; /* A ring with room for every revision once. */
    bool *queued;
    size_t revision_capacity, revision_first, revision_count;
} Propagator;

/* Always makes a propagator to destroy. VERDICT_SOLVED means only that the search can begin. */
Verdict propagator_create(Propagator *propagator, const Puzzle *puzzle, int64_t steps);
void propagator_destroy(Propagator *propagator);

static inline ValueSet propagator_domain(const Propagator *propagator, uint32_t variable) {
    return (ValueSet)propagator->domains[variable];
}

/* Keeps only `values` for a variable, and draws every conclusion. False at a dead end, or out of steps. */
bool propagator_restrict(Propagator *propagator, uint32_t variable, ValueSet values);

/* Goes back to when `trail_size` was `mark`. */
void propagator_undo(Propagator *propagator, size_t mark);

/* By how much a value at a node would clear a bound, at best. */
int64_t propagator_slack(const Propagator *propagator, const Bound *bound, uint32_t node, uint32_t value);
