/* What each variable may still be, kept consistent with the constraints, and the means to take it back.
 * The variables are the nodes and then the edges. */
#pragma once

#include "server/vault/solver/bound.h"
#include "server/vault/solver/census.h"

/* The domain of an edge. */
enum { EDGE_OPEN = 1, EDGE_LOCKED = 2 };

typedef struct Counter {
    const Constraint *constraint;
    uint32_t first, end; /* The variables that it counts. */
    ValueSet values;
    int64_t certain, possible;
} Counter;

typedef struct Change {
    int64_t *cell;
    int64_t before;
} Change;

/* One bound to bring up to date at one node. The index after the last bound stands for the neighbours. */
typedef struct PendingWork {
    uint32_t bound, node;
} PendingWork;

typedef struct Network {
    Graph graph;
    uint32_t value_count;
    int64_t steps;    /* Left to take. */
    int64_t *domains; /* A ValueSet for each variable, widened so that one trail serves all state. */

    uint32_t bound_count, counter_count, census_count, neighbour_rule_count;
    Bound *bounds;
    Counter *counters;
    Census *censuses;
    const Constraint **neighbour_rules;

    Change *trail;
    size_t trail_size, trail_capacity;

    PendingWork *tasks; /* A ring with room for every task once. */
    bool *queued;
    size_t task_capacity, task_first, task_count;
} Network;

/* Always makes a network to destroy. VERDICT_SOLVED means only that the search can begin. */
Verdict network_create(Network *network, const Puzzle *puzzle, int64_t steps);
void network_destroy(Network *network);

static inline ValueSet network_domain(const Network *network, uint32_t variable) {
    return (ValueSet)network->domains[variable];
}

/* Keeps only `values` for a variable, and draws every conclusion. False at a dead end, or out of steps. */
bool network_restrict(Network *network, uint32_t variable, ValueSet values);

/* Goes back to when `trail_size` was `mark`. */
void network_undo(Network *network, size_t mark);

/* By how much a value at a node would clear a bound, at best. */
int64_t network_slack(const Network *network, const Bound *bound, uint32_t node, uint32_t value);
