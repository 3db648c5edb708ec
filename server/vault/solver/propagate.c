#include "server/vault/solver/propagate.h"

#include <assert.h>
#include <stdlib.h>

static void record(Propagator *propagator, int64_t *cell, int64_t value) {
    if (propagator->trail_size == propagator->trail_capacity) {
        propagator->trail_capacity = 2 * propagator->trail_capacity + 1024;
        propagator->trail = reallocate(propagator->trail, propagator->trail_capacity, sizeof(TrailEntry));
    }
    propagator->trail[propagator->trail_size++] = (TrailEntry){cell, *cell};
    *cell = value;
    propagator->steps--;
}

static bool *queued_flag(const Propagator *propagator, Revision revision) {
    return &propagator->queued[(size_t)revision.bound * propagator->graph.node_count + revision.node];
}

static void enqueue(Propagator *propagator, Revision revision) {
    bool *queued = queued_flag(propagator, revision);
    if (!*queued) {
        *queued = true;
        size_t place = propagator->revision_first + propagator->revision_count++;
        propagator->revisions[place < propagator->revision_capacity ? place
                                                                    : place - propagator->revision_capacity] =
            revision;
    }
}

static void enqueue_links(Propagator *propagator, uint32_t bound, const Link *first, const Link *end) {
    for (const Link *link = first; link < end; link++) {
        enqueue(propagator, (Revision){bound, link->node});
    }
}

static Revision dequeue(Propagator *propagator) {
    Revision revision = propagator->revisions[propagator->revision_first++];
    if (propagator->revision_first == propagator->revision_capacity) {
        propagator->revision_first = 0;
    }
    propagator->revision_count--;
    *queued_flag(propagator, revision) = false;
    return revision;
}

static void recount(Propagator *propagator, uint32_t variable, ValueSet before, ValueSet after) {
    for (uint32_t i = 0; i < propagator->counter_count; i++) {
        Counter *counter = &propagator->counters[i];
        if (variable < counter->first || variable >= counter->end) {
            continue;
        }
        if ((before & counter->values) && !(after & counter->values)) {
            record(propagator, &counter->possible, counter->possible - 1);
        } else if ((before & ~counter->values) && !(after & ~counter->values)) {
            record(propagator, &counter->certain, counter->certain + 1);
        }
    }
}

/* Returns false if nothing would be left. */
static bool narrow(Propagator *propagator, uint32_t variable, ValueSet values) {
    ValueSet before = propagator_domain(propagator, variable);
    ValueSet after = before & values;
    if (after == before || after == 0) {
        return after != 0;
    }
    record(propagator, &propagator->domains[variable], after);
    recount(propagator, variable, before, after);
    propagator->steps -= 2 + propagator->counter_count + propagator->bound_count;

    const Graph *graph = &propagator->graph;
    bool is_node = variable < graph->node_count;
    if (is_node || after == EDGE_LOCKED) {
        uint32_t node = is_node ? variable : graph->edges[variable - graph->node_count].from;
        for (uint32_t bound = 0; bound < propagator->bound_count; bound++) {
            enqueue(propagator, (Revision){bound, node});
        }
    }
    if (is_node && propagator->neighbour_rule_count > 0) {
        const NodeLinks *links = &graph->nodes[variable];
        enqueue(propagator, (Revision){propagator->bound_count, variable});
        enqueue_links(propagator, propagator->bound_count, links->in, links->end);
    }
    return true;
}

static int64_t sum_before(const Propagator *propagator, const Bound *bound, uint32_t node) {
    const NodeLinks *links = &propagator->graph.nodes[node];
    int64_t sum = node == 0 ? bound->start : FAR;
    for (const Link *link = links->in; link < links->out; link++) {
        sum = MIN(sum, bound->worst_after[link->node]);
    }
    return sum;
}

static int64_t need_after(const Propagator *propagator, const Bound *bound, uint32_t node) {
    const NodeLinks *links = &propagator->graph.nodes[node];
    int64_t need = links->out == links->end ? MAX(bound->always, bound->at_end) : bound->always;
    for (const Link *link = links->out; link < links->end; link++) {
        need = MAX(need, bound->need_before[link->node]);
        if (propagator_domain(propagator, propagator->graph.node_count + link->edge) == EDGE_LOCKED) {
            need = MAX(need, bound->to_pass);
        }
    }
    return MIN(need, bound->goal);
}

int64_t propagator_slack(const Propagator *propagator, const Bound *bound, uint32_t node, uint32_t value) {
    return bound_advance(bound, sum_before(propagator, bound, node), value) -
           need_after(propagator, bound, node);
}

/* Sums flow forward and needs flow backward; a value that cannot bridge the two is dropped. */
static bool revise_bound(Propagator *propagator, Revision revision) {
    Bound *bound = &propagator->bounds[revision.bound];
    if (!bound_applies(bound, revision.node)) {
        return true;
    }
    const NodeLinks *links = &propagator->graph.nodes[revision.node];
    int64_t sum = sum_before(propagator, bound, revision.node);
    int64_t need = need_after(propagator, bound, revision.node);

    ValueSet domain = propagator_domain(propagator, revision.node);
    uint32_t best = 0;
    while (!(domain >> bound->ranking[best] & 1)) {
        best++;
    }
    int64_t reach = bound_advance(bound, sum, bound->ranking[best]);
    if (reach < need) {
        bound->has_failed = true;
        return false;
    }
    uint32_t worst = propagator->value_count - 1;
    for (; bound_advance(bound, sum, bound->ranking[worst]) < need; worst--) {
        domain &= ~(1U << bound->ranking[worst]);
    }
    propagator->steps -= 4 + (links->end - links->in) + (best + propagator->value_count - worst) / 2;
    narrow(propagator, revision.node, domain);

    if (reach != bound->worst_after[revision.node]) {
        record(propagator, &bound->worst_after[revision.node], reach);
        enqueue_links(propagator, revision.bound, links->out, links->end);
        for (const Link *link = links->out; reach < bound->to_pass && link < links->end; link++) {
            narrow(propagator, propagator->graph.node_count + link->edge, EDGE_OPEN);
        }
    }
    int64_t need_before = need <= bound->floor ? -FAR : need - bound->gains[bound->ranking[best]];
    if (need_before != bound->need_before[revision.node]) {
        record(propagator, &bound->need_before[revision.node], need_before);
        enqueue_links(propagator, revision.bound, links->in, links->out);
    }
    return true;
}

static bool keep_apart(Propagator *propagator, const Constraint *rule, uint32_t node) {
    const NodeLinks *links = &propagator->graph.nodes[node];
    ValueSet banned = 0;
    for (const Link *link = links->in; link < links->end; link++) {
        ValueSet neighbour = propagator_domain(propagator, link->node);
        banned |= neighbour & ~rule->values ? 0 : rule->others;
        banned |= neighbour & ~rule->others ? 0 : rule->values;
    }
    return narrow(propagator, node, ~banned);
}

static bool keep_beside(Propagator *propagator, const Constraint *rule, uint32_t node) {
    const NodeLinks *links = &propagator->graph.nodes[node];
    uint32_t candidates = 0;
    uint32_t candidate = 0;
    for (const Link *link = links->in; link < links->end; link++) {
        if (propagator_domain(propagator, link->node) & rule->others) {
            candidates++;
            candidate = link->node;
        }
    }
    if (candidates == 1 && !(propagator_domain(propagator, node) & ~rule->values)) {
        return narrow(propagator, candidate, rule->others);
    }
    return candidates > 0 || narrow(propagator, node, ~rule->values);
}

static bool revise_neighbours(Propagator *propagator, uint32_t node) {
    const NodeLinks *links = &propagator->graph.nodes[node];
    propagator->steps -= 2 + propagator->neighbour_rule_count * (1 + links->end - links->in);
    for (uint32_t i = 0; i < propagator->neighbour_rule_count; i++) {
        const Constraint *rule = propagator->neighbour_rules[i];
        if (!(rule->kind == CONSTRAINT_APART ? keep_apart : keep_beside)(propagator, rule, node)) {
            return false;
        }
    }
    return true;
}

static bool revise_counter(Propagator *propagator, const Counter *counter) {
    int32_t least = counter->constraint->least;
    int32_t most = counter->constraint->most;
    propagator->steps--;
    if (counter->certain > most || counter->possible < least) {
        return false;
    }
    if (counter->certain < counter->possible && (counter->certain == most || counter->possible == least)) {
        ValueSet kept = counter->certain == most ? ~counter->values : counter->values;
        propagator->steps -= counter->end - counter->first;
        for (uint32_t variable = counter->first; variable < counter->end; variable++) {
            /* This leaves alone a variable that is already decided the other way. */
            narrow(propagator, variable, kept);
        }
    }
    return true;
}

static bool propagate(Propagator *propagator) {
    size_t settled;
    do {
        while (propagator->revision_count > 0) {
            Revision revision = dequeue(propagator);
            bool alive = revision.bound < propagator->bound_count
                             ? revise_bound(propagator, revision)
                             : revise_neighbours(propagator, revision.node);
            if (!alive || propagator->steps < 0) {
                return false;
            }
        }
        settled = propagator->trail_size;
        for (uint32_t i = 0; i < propagator->counter_count; i++) {
            if (!revise_counter(propagator, &propagator->counters[i])) {
                return false;
            }
        }
    } while (propagator->trail_size != settled);

    for (uint32_t i = 0; i < propagator->share_count; i++) {
        if (!path_count_allows(&propagator->shares[i], &propagator->graph, propagator->domains,
                               &propagator->steps)) {
            propagator->shares[i].failures++;
            return false;
        }
    }
    return propagator->steps >= 0;
}

bool propagator_restrict(Propagator *propagator, uint32_t variable, ValueSet values) {
    return narrow(propagator, variable, values) && propagate(propagator);
}

void propagator_undo(Propagator *propagator, size_t mark) {
    while (propagator->revision_count > 0) {
        dequeue(propagator);
    }
    while (propagator->trail_size > mark) {
        TrailEntry change = propagator->trail[--propagator->trail_size];
        *change.cell = change.before;
    }
}

static void add_counter(Propagator *propagator, const Constraint *constraint, ValueSet all_values) {
    const Graph *graph = &propagator->graph;
    Counter counter = {constraint, graph->node_count, graph->node_count + graph->edge_count, EDGE_LOCKED,
                       0,          graph->edge_count};
    if (constraint->kind == CONSTRAINT_COUNT) {
        ValueSet values = constraint->values & all_values;
        counter = (Counter){constraint,
                            0,
                            graph->node_count,
                            values,
                            values == all_values ? graph->node_count : 0,
                            values ? graph->node_count : 0};
    }
    propagator->counters[propagator->counter_count++] = counter;
}

static void add_constraint(Propagator *propagator, const Constraint *constraint, ValueSet all_values) {
    const Graph *graph = &propagator->graph;
    if (constraint->kind == CONSTRAINT_COUNT || constraint->kind == CONSTRAINT_LOCKS) {
        add_counter(propagator, constraint, all_values);
    } else if (constraint->kind == CONSTRAINT_APART || constraint->kind == CONSTRAINT_BESIDE) {
        propagator->neighbour_rules[propagator->neighbour_rule_count++] = constraint;
    } else if (constraint->kind == CONSTRAINT_SHARE) {
        assert(constraint->least <= 100 && constraint->most >= 0);
        if (constraint->least > 0 && constraint->least < 100) {
            propagator->shares[propagator->share_count++] = path_count_create(graph, constraint, true);
        }
        if (constraint->most > 0 && constraint->most < 100) {
            propagator->shares[propagator->share_count++] = path_count_create(graph, constraint, false);
        }
    }
    Bound derived[BOUNDS_PER_CONSTRAINT];
    for (uint32_t i = bound_derive(derived, constraint, propagator->value_count); i-- > 0;) {
        Bound *bound = &derived[i];
        bound->worst_after = allocate(2 * (size_t)graph->node_count, sizeof(int64_t));
        bound->need_before = bound->worst_after + graph->node_count;
        for (uint32_t node = 0; node < graph->node_count; node++) {
            bound->worst_after[node] = FAR;
            bound->need_before[node] = -FAR;
        }
        propagator->bounds[propagator->bound_count++] = *bound;
    }
}

static bool settle(Propagator *propagator, const Puzzle *puzzle) {
    for (uint32_t bound = 0; bound <= propagator->bound_count; bound++) {
        for (uint32_t node = 0; node < puzzle->node_count; node++) {
            enqueue(propagator, (Revision){bound, node});
        }
    }
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const Constraint *constraint = &puzzle->constraints[i];
        if (constraint->kind == CONSTRAINT_ONLY) {
            assert(constraint->node < puzzle->node_count);
            if (!narrow(propagator, constraint->node, constraint->values)) {
                return false;
            }
        }
    }
    return propagate(propagator);
}

Verdict propagator_create(Propagator *propagator, const Puzzle *puzzle, int64_t steps) {
    assert(puzzle->node_count > 0 && puzzle->value_count > 0 && puzzle->value_count <= SOLVER_MAX_VALUES);
    size_t room = (size_t)puzzle->constraint_count + 1;
    uint32_t variable_count = puzzle->node_count + puzzle->edge_count;
    *propagator = (Propagator){.graph = graph_create(puzzle),
                               .value_count = puzzle->value_count,
                               .steps = steps,
                               .domains = allocate(variable_count, sizeof(int64_t)),
                               .bounds = reallocate(NULL, BOUNDS_PER_CONSTRAINT * room, sizeof(Bound)),
                               .counters = allocate(room, sizeof(Counter)),
                               .shares = allocate(2 * room, sizeof(PathCount)),
                               .neighbour_rules = allocate(room, sizeof(const Constraint *))};
    ValueSet all_values = UINT32_MAX >> (SOLVER_MAX_VALUES - puzzle->value_count);
    for (uint32_t variable = 0; variable < variable_count; variable++) {
        propagator->domains[variable] = variable < puzzle->node_count ? all_values : EDGE_OPEN | EDGE_LOCKED;
    }
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        add_constraint(propagator, &puzzle->constraints[i], all_values);
    }
    propagator->revision_capacity = (size_t)(propagator->bound_count + 1) * puzzle->node_count;
    propagator->revisions = allocate(propagator->revision_capacity, sizeof(Revision));
    propagator->queued = allocate(propagator->revision_capacity, sizeof(bool));

    if (propagator->share_count > 0 && propagator->shares[0].total > PATH_COUNT_MAX) {
        return VERDICT_OUT_OF_STEPS;
    }
    if (settle(propagator, puzzle)) {
        return VERDICT_SOLVED;
    }
    return propagator->steps < 0 ? VERDICT_OUT_OF_STEPS : VERDICT_IMPOSSIBLE;
}

void propagator_destroy(Propagator *propagator) {
    for (uint32_t i = 0; i < propagator->bound_count; i++) {
        free(propagator->bounds[i].worst_after);
    }
    for (uint32_t i = 0; i < propagator->share_count; i++) {
        path_count_destroy(&propagator->shares[i]);
    }
    graph_destroy(&propagator->graph);
    free(propagator->domains);
    free(propagator->bounds);
    free(propagator->counters);
    free(propagator->shares);
    free(propagator->neighbour_rules);
    free(propagator->trail);
    free(propagator->revisions);
    free(propagator->queued);
}
