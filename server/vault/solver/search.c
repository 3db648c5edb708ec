/* Backtracking over the network. A run that meets too many dead ends was led astray by an early choice, so
 * the next starts afresh and may meet more. The allowance keeps growing, which makes the search complete. */
#include "common/base/hash.h"
#include "server/vault/solver/propagate.h"

#include <stdlib.h>

#define NO_VARIABLE UINT32_MAX
#define FIRST_ALLOWANCE 12
#define RUNS_WITH_AIMS 4

/* "The variable is one of these values". On failure, the opposite is tried. */
typedef struct Choice {
    uint32_t variable;
    ValueSet values;
    uint32_t cursor;
    size_t mark;
} Choice;

typedef struct Search {
    Network network;
    const Puzzle *puzzle;
    Random random;
    uint32_t run;
    uint32_t *order; /* Of the nodes. Those before `cursor` are decided. */
    uint32_t cursor;
    uint32_t stumbled; /* The variable of the last dead end. Trying it first finds the real culprit sooner. */
    Choice *choices;
} Search;

static bool undecided(const Search *search, uint32_t variable) {
    ValueSet domain = network_domain(&search->network, variable);
    return (domain & (domain - 1)) != 0;
}

/* Meets the counts first, while there is still room for them. */
static bool choose_for_count(Search *search, Choice *choice) {
    Network *network = &search->network;
    network->steps -= network->counter_count;
    for (uint32_t i = 0; i < network->counter_count; i++) {
        const Counter *counter = &network->counters[i];
        int32_t wanted =
            MAX(counter->constraint->least, search->run < RUNS_WITH_AIMS ? counter->constraint->aim : 0);
        if (counter->certain >= MIN(wanted, counter->possible)) {
            continue;
        }
        uint32_t skipped = random_below(&search->random, (uint32_t)(counter->possible - counter->certain));
        network->steps -= counter->end - counter->first;
        for (uint32_t variable = counter->first;; variable++) {
            ValueSet domain = network_domain(network, variable);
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
    search->network.steps -= 4 + count;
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
static int64_t comfort(Search *search, uint32_t node, uint32_t value) {
    Network *network = &search->network;
    int64_t tightest = 4096;
    for (uint32_t i = 0; i < network->bound_count; i++) {
        const Bound *bound = &network->bounds[i];
        int64_t span =
            bound->gains[bound->ranking[0]] - bound->gains[bound->ranking[network->value_count - 1]];
        network->steps -= bound->troubled ? 8 : 1;
        if (bound->troubled && span > 0 && bound_applies(bound, node)) {
            int64_t slack = network_slack(network, bound, node, value);
            tightest = MIN(tightest, MIN(slack, 64 * span) * 64 / span);
        }
    }
    int64_t lean = 0;
    for (uint32_t i = 0; i < network->census_count; i++) {
        const Census *census = &network->censuses[i];
        lean += (census->hopeful ? 1 : -1) * (int64_t)census->failures * census->share->tally.scores[value];
    }
    return tightest + (lean > 0) * 16 - (lean < 0) * 16;
}

/* The first runs follow the weights alone. Later ones take the most comfortable of several draws. */
static uint32_t choose_value(Search *search, uint32_t node) {
    ValueSet domain = network_domain(&search->network, node);
    uint32_t chosen = draw_value(search, domain);
    uint32_t rivals = search->run / 2 % 8;
    int64_t chosen_comfort = rivals ? comfort(search, node, chosen) : 0;
    for (; rivals > 0; rivals--) {
        uint32_t rival = draw_value(search, domain);
        int64_t rival_comfort = comfort(search, node, rival);
        if (rival_comfort > chosen_comfort) {
            chosen = rival;
            chosen_comfort = rival_comfort;
        }
    }
    return chosen;
}

/* False when nothing is left to choose. Edges still undecided then stay open, which breaks no constraint. */
static bool choose(Search *search, Choice *choice) {
    uint32_t node_count = search->puzzle->node_count;
    *choice = (Choice){.cursor = search->cursor, .mark = search->network.trail_size};
    if (search->stumbled < node_count && undecided(search, search->stumbled)) {
        choice->variable = search->stumbled;
    } else if (choose_for_count(search, choice)) {
        return true;
    } else {
        while (search->cursor < node_count && !undecided(search, search->order[search->cursor])) {
            search->cursor++;
            search->network.steps--;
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
    search->network.steps -= search->puzzle->node_count;
    search->cursor = 0;
    search->stumbled = NO_VARIABLE;
}

/* VERDICT_OUT_OF_STEPS also stands for a spent allowance of dead ends. */
static Verdict run_once(Search *search, int64_t allowance) {
    Network *network = &search->network;
    size_t depth = 0;
    order_nodes(search);
    for (Choice choice; choose(search, &choice);) {
        search->choices[depth++] = choice;
        bool alive = network_restrict(network, choice.variable, choice.values);
        search->stumbled = alive ? NO_VARIABLE : choice.variable;
        while (!alive) {
            if (network->steps < 0 || allowance-- == 0) {
                return VERDICT_OUT_OF_STEPS;
            }
            if (depth == 0) {
                return VERDICT_IMPOSSIBLE;
            }
            choice = search->choices[--depth];
            network_undo(network, choice.mark);
            search->cursor = choice.cursor;
            alive = network_restrict(network, choice.variable, ~choice.values);
        }
    }
    return VERDICT_SOLVED;
}

static Verdict run_until_decided(Search *search) {
    size_t root = search->network.trail_size;
    for (int64_t allowance = FIRST_ALLOWANCE;; allowance += allowance / 4) {
        Verdict verdict = run_once(search, allowance);
        if (verdict != VERDICT_OUT_OF_STEPS || search->network.steps < 0) {
            return verdict;
        }
        network_undo(&search->network, root);
        search->run++;
    }
}

Verdict solver_solve(const Puzzle *puzzle, uint64_t seed, int64_t steps, const Solution *solution) {
    Search search = {.puzzle = puzzle, .random = {seed}};
    Verdict verdict = network_create(&search.network, puzzle, steps);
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
            solution->values[node] = (uint8_t)__builtin_ctz(network_domain(&search.network, node));
        }
        for (uint32_t edge = 0; edge < puzzle->edge_count; edge++) {
            solution->locked[edge] =
                network_domain(&search.network, puzzle->node_count + edge) == EDGE_LOCKED;
        }
    }
    network_destroy(&search.network);
    return verdict;
}
