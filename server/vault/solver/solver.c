/* Backtracking search, with propagation after each choice. A run that meets too many dead ends was led astray
 * by an early choice, so the next starts afresh and may meet more. That limit keeps growing, which makes
 * the search complete. */
#include "common/base/hash.h"
#include "common/base/util.h"
#include "server/vault/solver/propagate.h"

#include <stdlib.h>

#define NO_VARIABLE UINT32_MAX
#define FIRST_DEAD_END_LIMIT 12
#define RUNS_WITH_TARGETS 4

/* "The variable is one of these values". On failure, the opposite is tried. */
typedef struct Choice {
    uint32_t variable;
    ValueSet values;
    uint32_t cursor;
    size_t mark;
} Choice;

typedef struct Search {
    Propagator propagator;
    const Puzzle *puzzle;
    Random random;
    uint32_t run;
    uint32_t *order; /* Of the nodes. Those before `cursor` are decided. */
    uint32_t cursor;
    uint32_t
        last_conflict; /* The variable of the last dead end. Trying it first finds the real culprit sooner. */
    Choice *choices;
} Search;

static bool undecided(const Search *search, uint32_t variable) {
    ValueSet domain = propagator_domain(&search->propagator, variable);
    return (domain & (domain - 1)) != 0;
}

/* Meets the counts first, while there is still room for them. */
static bool choose_for_count(Search *search, Choice *choice) {
    Propagator *propagator = &search->propagator;
    propagator->steps -= propagator->counter_count;
    for (uint32_t i = 0; i < propagator->counter_count; i++) {
        const Counter *counter = &propagator->counters[i];
        int32_t wanted = MAX(counter->constraint->least,
                             search->run < RUNS_WITH_TARGETS ? counter->constraint->target : 0);
        if (counter->certain >= MIN(wanted, counter->possible)) {
            continue;
        }
        uint32_t skipped = random_below(&search->random, (uint32_t)(counter->possible - counter->certain));
        propagator->steps -= counter->end - counter->first;
        for (uint32_t variable = counter->first;; variable++) {
            ValueSet domain = propagator_domain(propagator, variable);
            if ((domain & counter->values) && (domain & ~counter->values) && skipped-- == 0) {
                choice->variable = variable;
                choice->values = counter->values;
                return true;
            }
        }
    }
    return false;
}

static uint32_t draw_value(Search *search, ValueSet domain) {
    const uint16_t *weights = search->puzzle->weights;
    uint32_t total = 0;
    uint32_t count = 0;
    for (ValueSet rest = domain; rest; rest &= rest - 1) {
        total += weights[__builtin_ctz(rest)];
        count++;
    }
    search->propagator.steps -= 4 + count;
    uint32_t ticket = random_below(&search->random, total ? total : count);
    for (ValueSet rest = domain;; rest &= rest - 1) {
        uint32_t value = (uint32_t)__builtin_ctz(rest);
        uint32_t weight = total ? weights[value] : 1;
        if (ticket < weight) {
            return value;
        }
        ticket -= weight;
    }
}

/* How much room a value leaves in the constraints that have caused dead ends, in 64ths of a node's effect. */
static int64_t least_slack(Search *search, uint32_t node, uint32_t value) {
    Propagator *propagator = &search->propagator;
    int64_t tightest = 4096;
    for (uint32_t i = 0; i < propagator->bound_count; i++) {
        const Bound *bound = &propagator->bounds[i];
        int64_t span =
            bound->gains[bound->ranking[0]] - bound->gains[bound->ranking[propagator->value_count - 1]];
        propagator->steps -= bound->has_failed ? 8 : 1;
        if (bound->has_failed && span > 0 && bound_applies(bound, node)) {
            int64_t slack = propagator_slack(propagator, bound, node, value);
            tightest = MIN(tightest, MIN(slack, 64 * span) * 64 / span);
        }
    }
    int64_t lean = 0;
    for (uint32_t i = 0; i < propagator->share_count; i++) {
        const PathCount *count = &propagator->shares[i];
        lean += (count->is_optimistic ? 1 : -1) * (int64_t)count->failures * count->share->sum.scores[value];
    }
    return tightest + (lean > 0) * 16 - (lean < 0) * 16;
}

/* The first runs follow the weights alone. Later ones take the draw with the most slack, of several. */
static uint32_t choose_value(Search *search, uint32_t node) {
    ValueSet domain = propagator_domain(&search->propagator, node);
    uint32_t chosen = draw_value(search, domain);
    uint32_t rivals = search->run / 2 % 8;
    int64_t chosen_slack = rivals ? least_slack(search, node, chosen) : 0;
    for (; rivals > 0; rivals--) {
        uint32_t rival = draw_value(search, domain);
        int64_t rival_slack = least_slack(search, node, rival);
        if (rival_slack > chosen_slack) {
            chosen = rival;
            chosen_slack = rival_slack;
        }
    }
    return chosen;
}

/* False when nothing is left to choose. Edges still undecided then stay open, which breaks no constraint. */
static bool choose(Search *search, Choice *choice) {
    uint32_t node_count = search->puzzle->node_count;
    *choice = (Choice){.cursor = search->cursor, .mark = search->propagator.trail_size};
    if (search->last_conflict < node_count && undecided(search, search->last_conflict)) {
        choice->variable = search->last_conflict;
    } else if (choose_for_count(search, choice)) {
        return true;
    } else {
        while (search->cursor < node_count && !undecided(search, search->order[search->cursor])) {
            search->cursor++;
            search->propagator.steps--;
        }
        if (search->cursor == node_count) {
            return false;
        }
        choice->variable = search->order[search->cursor];
    }
    choice->values = 1U << choose_value(search, choice->variable);
    return true;
}

/* A shuffled order spreads scarce values evenly. Path order meets tight sums better. Runs take turns. */
static void order_nodes(Search *search) {
    for (uint32_t node = 0; node < search->puzzle->node_count; node++) {
        uint32_t place = search->run % 2 ? node : random_below(&search->random, node + 1);
        search->order[node] = search->order[place];
        search->order[place] = node;
    }
    search->propagator.steps -= search->puzzle->node_count;
    search->cursor = 0;
    search->last_conflict = NO_VARIABLE;
}

/* VERDICT_OUT_OF_STEPS also stands for too many dead ends. */
static Verdict run_once(Search *search, int64_t dead_ends) {
    Propagator *propagator = &search->propagator;
    size_t depth = 0;
    order_nodes(search);
    for (Choice choice; choose(search, &choice);) {
        search->choices[depth++] = choice;
        bool alive = propagator_restrict(propagator, choice.variable, choice.values);
        search->last_conflict = alive ? NO_VARIABLE : choice.variable;
        while (!alive) {
            if (propagator->steps < 0 || dead_ends-- == 0) {
                return VERDICT_OUT_OF_STEPS;
            }
            if (depth == 0) {
                return VERDICT_IMPOSSIBLE;
            }
            choice = search->choices[--depth];
            propagator_undo(propagator, choice.mark);
            search->cursor = choice.cursor;
            alive = propagator_restrict(propagator, choice.variable, ~choice.values);
        }
    }
    return VERDICT_SOLVED;
}

static Verdict run_until_decided(Search *search) {
    size_t root = search->propagator.trail_size;
    for (int64_t dead_ends = FIRST_DEAD_END_LIMIT;; dead_ends += dead_ends / 4) {
        Verdict verdict = run_once(search, dead_ends);
        if (verdict != VERDICT_OUT_OF_STEPS || search->propagator.steps < 0) {
            return verdict;
        }
        propagator_undo(&search->propagator, root);
        search->run++;
    }
}

Verdict solver_solve(const Puzzle *puzzle, uint64_t seed, int64_t steps, const Solution *solution) {
    Search search = {.puzzle = puzzle, .random = {seed}};
    Verdict verdict = propagator_create(&search.propagator, puzzle, steps);
    if (verdict == VERDICT_SOLVED) {
        /* Each choice takes at least one value from a variable. */
        size_t deepest = (size_t)puzzle->node_count * puzzle->value_count + puzzle->edge_count;
        search.choices = reallocate(NULL, deepest, sizeof(Choice));
        search.order = allocate(puzzle->node_count, sizeof(uint32_t));
        verdict = run_until_decided(&search);
        free(search.choices);
        free(search.order);
    }
    if (verdict == VERDICT_SOLVED && solution) {
        for (uint32_t node = 0; node < puzzle->node_count; node++) {
            solution->values[node] = (uint8_t)__builtin_ctz(propagator_domain(&search.propagator, node));
        }
        for (uint32_t edge = 0; edge < puzzle->edge_count; edge++) {
            solution->locked[edge] =
                propagator_domain(&search.propagator, puzzle->node_count + edge) == EDGE_LOCKED;
        }
    }
    propagator_destroy(&search.propagator);
    return verdict;
}

/* Leaves out each constraint in turn, for good if the rest still fail. */
Verdict solver_find_conflict(const Puzzle *puzzle, uint64_t seed, int64_t steps, bool *in_conflict) {
    Verdict verdict = solver_solve(puzzle, seed, steps, NULL);
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        in_conflict[i] = verdict != VERDICT_SOLVED;
    }
    if (verdict == VERDICT_SOLVED) {
        return verdict;
    }
    Constraint *kept = allocate((size_t)puzzle->constraint_count + 1, sizeof *kept);
    Puzzle trial = *puzzle;
    trial.constraints = kept;
    for (uint32_t spared = 0; spared < puzzle->constraint_count; spared++) {
        trial.constraint_count = 0;
        for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
            if (in_conflict[i] && i != spared) {
                kept[trial.constraint_count++] = puzzle->constraints[i];
            }
        }
        /* A proof is never traded for a set that is merely hard. */
        Verdict without = solver_solve(&trial, seed, steps, NULL);
        if (without == VERDICT_IMPOSSIBLE || without == verdict) {
            in_conflict[spared] = false;
            verdict = without;
        }
    }
    free(kept);
    return verdict;
}
