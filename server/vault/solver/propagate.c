#include "server/vault/solver/propagate.h"

#include <assert.h>
#include <stdlib.h>

static void record(Network *network, int64_t *cell, int64_t value) {
    if (network->trail_size == network->trail_capacity) {
        network->trail_capacity = 2 * network->trail_capacity + 1024;
        network->trail = reallocate(network->trail, network->trail_capacity, sizeof(Change));
    }
    network->trail[network->trail_size++] = (Change){cell, *cell};
    *cell = value;
    network->steps--;
}

static bool *queued_flag(const Network *network, PendingWork task) {
    return &network->queued[(size_t)task.bound * network->graph.node_count + task.node];
}

static void enqueue(Network *network, PendingWork task) {
    bool *queued = queued_flag(network, task);
    if (!*queued) {
        *queued = true;
        size_t place = network->task_first + network->task_count++;
        network->tasks[place < network->task_capacity ? place : place - network->task_capacity] = task;
    }
}

static void enqueue_links(Network *network, uint32_t bound, const Link *first, const Link *end) {
    for (const Link *link = first; link < end; link++) {
        enqueue(network, (PendingWork){bound, link->node});
    }
}

static PendingWork dequeue(Network *network) {
    PendingWork task = network->tasks[network->task_first++];
    if (network->task_first == network->task_capacity) {
        network->task_first = 0;
    }
    network->task_count--;
    *queued_flag(network, task) = false;
    return task;
}

static void recount(Network *network, uint32_t variable, ValueSet before, ValueSet after) {
    for (uint32_t i = 0; i < network->counter_count; i++) {
        Counter *counter = &network->counters[i];
        if (variable < counter->first || variable >= counter->end) {
            continue;
        }
        if ((before & counter->values) && !(after & counter->values)) {
            record(network, &counter->possible, counter->possible - 1);
        } else if ((before & ~counter->values) && !(after & ~counter->values)) {
            record(network, &counter->certain, counter->certain + 1);
        }
    }
}

/* Returns false if nothing would be left. */
static bool narrow(Network *network, uint32_t variable, ValueSet values) {
    ValueSet before = network_domain(network, variable);
    ValueSet after = before & values;
    if (after == before || after == 0) {
        return after != 0;
    }
    record(network, &network->domains[variable], after);
    recount(network, variable, before, after);
    network->steps -= 2 + network->counter_count + network->bound_count;

    const Graph *graph = &network->graph;
    bool is_node = variable < graph->node_count;
    if (is_node || after == EDGE_LOCKED) {
        uint32_t node = is_node ? variable : graph->edges[variable - graph->node_count].from;
        for (uint32_t bound = 0; bound < network->bound_count; bound++) {
            enqueue(network, (PendingWork){bound, node});
        }
    }
    if (is_node && network->neighbour_rule_count > 0) {
        const Junction *junction = &graph->junctions[variable];
        enqueue(network, (PendingWork){network->bound_count, variable});
        enqueue_links(network, network->bound_count, junction->in, junction->end);
    }
    return true;
}

static int64_t sum_before(const Network *network, const Bound *bound, uint32_t node) {
    const Junction *junction = &network->graph.junctions[node];
    int64_t sum = node == 0 ? bound->start : FAR;
    for (const Link *link = junction->in; link < junction->out; link++) {
        sum = MIN(sum, bound->reach[link->node]);
    }
    return sum;
}

static int64_t need_after(const Network *network, const Bound *bound, uint32_t node) {
    const Junction *junction = &network->graph.junctions[node];
    int64_t need = junction->out == junction->end ? MAX(bound->always, bound->at_end) : bound->always;
    for (const Link *link = junction->out; link < junction->end; link++) {
        need = MAX(need, bound->ask[link->node]);
        if (network_domain(network, network->graph.node_count + link->edge) == EDGE_LOCKED) {
            need = MAX(need, bound->to_pass);
        }
    }
    return MIN(need, bound->goal);
}

int64_t network_slack(const Network *network, const Bound *bound, uint32_t node, uint32_t value) {
    return bound_advance(bound, sum_before(network, bound, node), value) - need_after(network, bound, node);
}

/* Sums flow forward and needs flow backward; a value that cannot bridge the two is dropped. */
static bool revise_bound(Network *network, PendingWork task) {
    Bound *bound = &network->bounds[task.bound];
    if (!bound_applies(bound, task.node)) {
        return true;
    }
    const Junction *junction = &network->graph.junctions[task.node];
    int64_t sum = sum_before(network, bound, task.node);
    int64_t need = need_after(network, bound, task.node);

    ValueSet domain = network_domain(network, task.node);
    uint32_t best = 0;
    while (!(domain >> bound->ranking[best] & 1)) {
        best++;
    }
    int64_t reach = bound_advance(bound, sum, bound->ranking[best]);
    if (reach < need) {
        bound->troubled = true;
        return false;
    }
    uint32_t worst = network->value_count - 1;
    for (; bound_advance(bound, sum, bound->ranking[worst]) < need; worst--) {
        domain &= ~(1U << bound->ranking[worst]);
    }
    network->steps -= 4 + (junction->end - junction->in) + (best + network->value_count - worst) / 2;
    narrow(network, task.node, domain);

    if (reach != bound->reach[task.node]) {
        record(network, &bound->reach[task.node], reach);
        enqueue_links(network, task.bound, junction->out, junction->end);
        for (const Link *link = junction->out; reach < bound->to_pass && link < junction->end; link++) {
            narrow(network, network->graph.node_count + link->edge, EDGE_OPEN);
        }
    }
    int64_t ask = need <= bound->floor ? -FAR : need - bound->gains[bound->ranking[best]];
    if (ask != bound->ask[task.node]) {
        record(network, &bound->ask[task.node], ask);
        enqueue_links(network, task.bound, junction->in, junction->out);
    }
    return true;
}

static bool keep_apart(Network *network, const Constraint *rule, uint32_t node) {
    const Junction *junction = &network->graph.junctions[node];
    ValueSet banned = 0;
    for (const Link *link = junction->in; link < junction->end; link++) {
        ValueSet neighbour = network_domain(network, link->node);
        banned |= neighbour & ~rule->values ? 0 : rule->others;
        banned |= neighbour & ~rule->others ? 0 : rule->values;
    }
    return narrow(network, node, ~banned);
}

static bool keep_beside(Network *network, const Constraint *rule, uint32_t node) {
    const Junction *junction = &network->graph.junctions[node];
    uint32_t candidates = 0;
    uint32_t candidate = 0;
    for (const Link *link = junction->in; link < junction->end; link++) {
        if (network_domain(network, link->node) & rule->others) {
            candidates++;
            candidate = link->node;
        }
    }
    if (candidates == 1 && !(network_domain(network, node) & ~rule->values)) {
        return narrow(network, candidate, rule->others);
    }
    return candidates > 0 || narrow(network, node, ~rule->values);
}

static bool revise_neighbours(Network *network, uint32_t node) {
    const Junction *junction = &network->graph.junctions[node];
    network->steps -= 2 + network->neighbour_rule_count * (1 + junction->end - junction->in);
    for (uint32_t i = 0; i < network->neighbour_rule_count; i++) {
        const Constraint *rule = network->neighbour_rules[i];
        if (!(rule->kind == CONSTRAINT_APART ? keep_apart : keep_beside)(network, rule, node)) {
            return false;
        }
    }
    return true;
}

static bool revise_counter(Network *network, const Counter *counter) {
    int32_t least = counter->constraint->least;
    int32_t most = counter->constraint->most;
    network->steps--;
    if (counter->certain > most || counter->possible < least) {
        return false;
    }
    if (counter->certain < counter->possible && (counter->certain == most || counter->possible == least)) {
        ValueSet kept = counter->certain == most ? ~counter->values : counter->values;
        network->steps -= counter->end - counter->first;
        for (uint32_t variable = counter->first; variable < counter->end; variable++) {
            /* This leaves alone a variable that is already decided the other way. */
            narrow(network, variable, kept);
        }
    }
    return true;
}

static bool propagate(Network *network) {
    size_t settled;
    do {
        while (network->task_count > 0) {
            PendingWork task = dequeue(network);
            bool alive = task.bound < network->bound_count ? revise_bound(network, task)
                                                           : revise_neighbours(network, task.node);
            if (!alive || network->steps < 0) {
                return false;
            }
        }
        settled = network->trail_size;
        for (uint32_t i = 0; i < network->counter_count; i++) {
            if (!revise_counter(network, &network->counters[i])) {
                return false;
            }
        }
    } while (network->trail_size != settled);

    for (uint32_t i = 0; i < network->census_count; i++) {
        if (!census_allows(&network->censuses[i], &network->graph, network->domains, &network->steps)) {
            network->censuses[i].failures++;
            return false;
        }
    }
    return network->steps >= 0;
}

bool network_restrict(Network *network, uint32_t variable, ValueSet values) {
    return narrow(network, variable, values) && propagate(network);
}

void network_undo(Network *network, size_t mark) {
    while (network->task_count > 0) {
        dequeue(network);
    }
    while (network->trail_size > mark) {
        Change change = network->trail[--network->trail_size];
        *change.cell = change.before;
    }
}

static void add_counter(Network *network, const Constraint *constraint, ValueSet all_values) {
    const Graph *graph = &network->graph;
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
    network->counters[network->counter_count++] = counter;
}

static void add_constraint(Network *network, const Constraint *constraint, ValueSet all_values) {
    const Graph *graph = &network->graph;
    if (constraint->kind == CONSTRAINT_COUNT || constraint->kind == CONSTRAINT_LOCKS) {
        add_counter(network, constraint, all_values);
    } else if (constraint->kind == CONSTRAINT_APART || constraint->kind == CONSTRAINT_BESIDE) {
        network->neighbour_rules[network->neighbour_rule_count++] = constraint;
    } else if (constraint->kind == CONSTRAINT_SHARE) {
        assert(constraint->least <= 100 && constraint->most >= 0);
        if (constraint->least > 0 && constraint->least < 100) {
            network->censuses[network->census_count++] = census_create(graph, constraint, true);
        }
        if (constraint->most > 0 && constraint->most < 100) {
            network->censuses[network->census_count++] = census_create(graph, constraint, false);
        }
    }
    Bound derived[BOUNDS_PER_CONSTRAINT];
    for (uint32_t i = bound_derive(derived, constraint, network->value_count); i-- > 0;) {
        Bound *bound = &derived[i];
        bound->reach = allocate(2 * (size_t)graph->node_count, sizeof(int64_t));
        bound->ask = bound->reach + graph->node_count;
        for (uint32_t node = 0; node < graph->node_count; node++) {
            bound->reach[node] = FAR;
            bound->ask[node] = -FAR;
        }
        network->bounds[network->bound_count++] = *bound;
    }
}

static bool settle(Network *network, const Puzzle *puzzle) {
    for (uint32_t bound = 0; bound <= network->bound_count; bound++) {
        for (uint32_t node = 0; node < puzzle->node_count; node++) {
            enqueue(network, (PendingWork){bound, node});
        }
    }
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const Constraint *constraint = &puzzle->constraints[i];
        if (constraint->kind == CONSTRAINT_ONLY) {
            assert(constraint->node < puzzle->node_count);
            if (!narrow(network, constraint->node, constraint->values)) {
                return false;
            }
        }
    }
    return propagate(network);
}

Verdict network_create(Network *network, const Puzzle *puzzle, int64_t steps) {
    assert(puzzle->node_count > 0 && puzzle->value_count > 0 && puzzle->value_count <= SOLVER_MAX_VALUES);
    size_t room = (size_t)puzzle->constraint_count + 1;
    uint32_t variable_count = puzzle->node_count + puzzle->edge_count;
    *network = (Network){.graph = graph_create(puzzle),
                         .value_count = puzzle->value_count,
                         .steps = steps,
                         .domains = allocate(variable_count, sizeof(int64_t)),
                         .bounds = reallocate(NULL, BOUNDS_PER_CONSTRAINT * room, sizeof(Bound)),
                         .counters = allocate(room, sizeof(Counter)),
                         .censuses = allocate(2 * room, sizeof(Census)),
                         .neighbour_rules = allocate(room, sizeof(const Constraint *))};
    ValueSet all_values = UINT32_MAX >> (SOLVER_MAX_VALUES - puzzle->value_count);
    for (uint32_t variable = 0; variable < variable_count; variable++) {
        network->domains[variable] = variable < puzzle->node_count ? all_values : EDGE_OPEN | EDGE_LOCKED;
    }
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        add_constraint(network, &puzzle->constraints[i], all_values);
    }
    network->task_capacity = (size_t)(network->bound_count + 1) * puzzle->node_count;
    network->tasks = allocate(network->task_capacity, sizeof(PendingWork));
    network->queued = allocate(network->task_capacity, sizeof(bool));

    if (network->census_count > 0 && network->censuses[0].path_count > CENSUS_MAX_PATHS) {
        return VERDICT_OUT_OF_STEPS;
    }
    if (settle(network, puzzle)) {
        return VERDICT_SOLVED;
    }
    return network->steps < 0 ? VERDICT_OUT_OF_STEPS : VERDICT_IMPOSSIBLE;
}

void network_destroy(Network *network) {
    for (uint32_t i = 0; i < network->bound_count; i++) {
        free(network->bounds[i].reach);
    }
    for (uint32_t i = 0; i < network->census_count; i++) {
        census_destroy(&network->censuses[i]);
    }
    graph_destroy(&network->graph);
    free(network->domains);
    free(network->bounds);
    free(network->counters);
    free(network->censuses);
    free(network->neighbour_rules);
    free(network->trail);
    free(network->tasks);
    free(network->queued);
}
