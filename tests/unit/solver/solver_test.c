/* Holds the solver against an exhaustive search that lists every filling and every path. */
#include "common/base/hash.h"
#include "common/base/util.h"
#include "server/vault/solver/solver.h"
#include "tests/support/test.h"

#include <string.h>

#define MAX_NODES 7
#define MAX_EDGES (2 * MAX_NODES)
#define MAX_CONSTRAINTS 6
#define AMPLE_STEPS 100000000

typedef struct Small {
    Puzzle puzzle;
    GraphEdge edges[MAX_EDGES];
    Constraint constraints[MAX_CONSTRAINTS];
    bool exempt[MAX_NODES];
} Small;

typedef struct Answer {
    uint8_t values[MAX_NODES];
    bool locked[MAX_EDGES];
} Answer;

typedef struct Walk {
    const Puzzle *puzzle;
    const Constraint *rule;
    const Answer *answer;
    int paths, survived;
    bool broken;
} Walk;

static void walk_from(Walk *walk, uint32_t node, int32_t sum, bool alive) {
    const Constraint *rule = walk->rule;
    if (rule->exempt && rule->exempt[node]) {
        return;
    }
    sum = MIN(sum + rule->sum.scores[walk->answer->values[node]], rule->sum.ceiling);
    alive = alive && sum > rule->fatal;
    bool at_end = node == walk->puzzle->node_count - 1;
    if (rule->kind == CONSTRAINT_ALWAYS || (rule->kind == CONSTRAINT_AT_END && at_end)) {
        walk->broken |= sum < rule->least || sum > rule->most;
    }
    walk->paths += at_end;
    walk->survived += at_end && alive;
    for (uint32_t i = 0; i < walk->puzzle->edge_count; i++) {
        if (walk->puzzle->edges[i].from == node) {
            walk->broken |= rule->kind == CONSTRAINT_TO_PASS && walk->answer->locked[i] && sum < rule->least;
            walk_from(walk, walk->puzzle->edges[i].to, sum, alive);
        }
    }
}

static bool has_neighbour(const Puzzle *puzzle, const Answer *answer, uint32_t node, ValueSet values) {
    for (const GraphEdge *edge = puzzle->edges; edge < puzzle->edges + puzzle->edge_count; edge++) {
        if ((edge->from == node && (values >> answer->values[edge->to] & 1)) ||
            (edge->to == node && (values >> answer->values[edge->from] & 1))) {
            return true;
        }
    }
    return false;
}

static bool obeys(const Puzzle *puzzle, const Constraint *rule, const Answer *answer) {
    int count = 0;
    switch (rule->kind) {
    case CONSTRAINT_ONLY:
        return rule->values >> answer->values[rule->node] & 1;
    case CONSTRAINT_COUNT:
        for (uint32_t node = 0; node < puzzle->node_count; node++) {
            count += (int)(rule->values >> answer->values[node] & 1);
        }
        return count >= rule->least && count <= rule->most;
    case CONSTRAINT_LOCKS:
        for (uint32_t edge = 0; edge < puzzle->edge_count; edge++) {
            count += answer->locked[edge];
        }
        return count >= rule->least && count <= rule->most;
    case CONSTRAINT_APART:
    case CONSTRAINT_BESIDE:
        for (uint32_t node = 0; node < puzzle->node_count; node++) {
            count += (rule->values >> answer->values[node] & 1) &&
                     has_neighbour(puzzle, answer, node, rule->others) != (rule->kind == CONSTRAINT_BESIDE);
        }
        return count == 0;
    default:
        break;
    }
    Walk walk = {.puzzle = puzzle, .rule = rule, .answer = answer};
    walk_from(&walk, 0, rule->sum.start, true);
    if (rule->kind == CONSTRAINT_SHARE) {
        return 100 * walk.survived >= rule->least * walk.paths &&
               100 * walk.survived <= rule->most * walk.paths;
    }
    return !walk.broken;
}

/* Checks either the constraints that look at locks or the others. */
static bool obeys_all(const Puzzle *puzzle, const Answer *answer, bool of_locks) {
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const Constraint *rule = &puzzle->constraints[i];
        if ((rule->kind == CONSTRAINT_LOCKS || rule->kind == CONSTRAINT_TO_PASS) == of_locks &&
            !obeys(puzzle, rule, answer)) {
            return false;
        }
    }
    return true;
}

static bool some_locks_fit(const Puzzle *puzzle, Answer *answer) {
    for (uint32_t locks = 0; locks < 1U << puzzle->edge_count; locks++) {
        for (uint32_t edge = 0; edge < puzzle->edge_count; edge++) {
            answer->locked[edge] = locks >> edge & 1;
        }
        if (obeys_all(puzzle, answer, true)) {
            return true;
        }
    }
    return false;
}

static bool has_answer(const Puzzle *puzzle) {
    Answer answer = {0};
    for (uint32_t carry = 0; carry < puzzle->node_count;) {
        if (obeys_all(puzzle, &answer, false) && some_locks_fit(puzzle, &answer)) {
            return true;
        }
        for (carry = 0; carry < puzzle->node_count && ++answer.values[carry] == puzzle->value_count;
             carry++) {
            answer.values[carry] = 0;
        }
    }
    return false;
}

static Constraint random_constraint(Random *random, const Puzzle *puzzle) {
    Constraint rule = {.kind = (ConstraintKind)random_below(random, CONSTRAINT_SHARE + 1)};
    rule.node = random_below(random, puzzle->node_count);
    rule.values = 1 + random_below(random, (1U << puzzle->value_count) - 1);
    rule.others = random_below(random, 1U << puzzle->value_count);
    rule.target = random_between(random, 0, 3);
    rule.least = random_between(random, -1, 3);
    rule.most = random_percent(random, 30) ? UNBOUNDED : rule.least + random_between(random, 0, 4);
    rule.fatal = random_between(random, -2, 1);
    rule.sum.start = random_between(random, -1, 5);
    rule.sum.ceiling = rule.kind == CONSTRAINT_SHARE || random_percent(random, 40)
                           ? random_between(random, 1, 6)
                           : UNBOUNDED;
    for (uint32_t value = 0; value < puzzle->value_count; value++) {
        rule.sum.scores[value] = random_between(random, -4, 3);
    }
    if (rule.kind == CONSTRAINT_SHARE) {
        int32_t least = random_between(random, -30, 120);
        int32_t most = least + random_between(random, 0, 50);
        rule.least = CLAMP(least, 0, 100);
        rule.most = CLAMP(most, 0, 100);
    }
    return rule;
}

/* Exempts all but the nodes of two paths. */
static void exempt_nodes(Small *small, Random *random) {
    memset(small->exempt, true, sizeof small->exempt);
    small->exempt[0] = false;
    for (int path = 0; path < 2; path++) {
        for (uint32_t node = 0; node + 1 < small->puzzle.node_count;) {
            GraphEdge edge = small->edges[random_below(random, small->puzzle.edge_count)];
            node = edge.from == node ? edge.to : node;
            small->exempt[node] = false;
        }
    }
    for (Constraint *rule = small->constraints; rule < small->constraints + small->puzzle.constraint_count;
         rule++) {
        bool can_exempt =
            rule->kind == CONSTRAINT_ALWAYS || (rule->kind == CONSTRAINT_SHARE && rule->least == 100);
        rule->exempt = can_exempt && random_percent(random, 50) ? small->exempt : NULL;
    }
}

static void make_small(Small *small, uint64_t seed, int32_t max_nodes) {
    Random random = {seed};
    Puzzle *puzzle = &small->puzzle;
    *puzzle = (Puzzle){.edges = small->edges, .constraints = small->constraints};
    puzzle->node_count = (uint32_t)random_between(&random, 1, max_nodes);
    puzzle->value_count = (uint32_t)random_between(&random, 1, puzzle->node_count > 5 ? 3 : 4);
    bool leads_on[MAX_NODES] = {0};
    for (uint32_t node = 1; node < puzzle->node_count; node++) {
        uint32_t from = random_below(&random, node);
        small->edges[puzzle->edge_count++] = (GraphEdge){from, node};
        leads_on[from] = true;
    }
    for (uint32_t node = 0; node + 1 < puzzle->node_count; node++) {
        if (!leads_on[node]) {
            uint32_t to = node + 1 + random_below(&random, puzzle->node_count - node - 1);
            small->edges[puzzle->edge_count++] = (GraphEdge){node, to};
        }
    }
    for (uint32_t value = 0; value < puzzle->value_count; value++) {
        puzzle->weights[value] = (uint16_t)random_below(&random, 4);
    }
    puzzle->constraint_count = random_below(&random, MAX_CONSTRAINTS + 1);
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        small->constraints[i] = random_constraint(&random, puzzle);
    }
    exempt_nodes(small, &random);
}

TEST(says_impossible_exactly_when_exhaustive_search_does) {
    int solved = 0;
    for (uint64_t seed = 0; seed < 6000; seed++) {
        Small small;
        Answer answer;
        make_small(&small, seed, seed % 8 ? MAX_NODES - 1 : MAX_NODES);
        Verdict verdict =
            solver_solve(&small.puzzle, seed, AMPLE_STEPS, &(Solution){answer.values, answer.locked});
        if (verdict == VERDICT_SOLVED) {
            assert_true(obeys_all(&small.puzzle, &answer, false) && obeys_all(&small.puzzle, &answer, true));
            solved++;
        } else {
            assert_int_equal(verdict, VERDICT_IMPOSSIBLE);
            assert_false(has_answer(&small.puzzle));
        }
    }
    assert_between(solved, 2000, 4000);
}

static bool conflict_has_answer(const Puzzle *puzzle, const bool *in_conflict, uint32_t spared) {
    Constraint kept[MAX_CONSTRAINTS];
    Puzzle part = *puzzle;
    part.constraints = kept;
    part.constraint_count = 0;
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        if (in_conflict[i] && i != spared) {
            kept[part.constraint_count++] = puzzle->constraints[i];
        }
    }
    return has_answer(&part);
}

TEST(finds_a_conflict_from_which_nothing_can_be_spared) {
    int joint_conflicts = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        Small small;
        bool in_conflict[MAX_CONSTRAINTS];
        make_small(&small, seed, 5);
        Verdict verdict = solver_find_conflict(&small.puzzle, seed, AMPLE_STEPS, in_conflict);
        assert_int_equal(conflict_has_answer(&small.puzzle, in_conflict, MAX_CONSTRAINTS),
                         verdict == VERDICT_SOLVED);
        int count = 0;
        for (uint32_t i = 0; i < small.puzzle.constraint_count; i++) {
            assert_true(!in_conflict[i] || conflict_has_answer(&small.puzzle, in_conflict, i));
            count += in_conflict[i];
        }
        joint_conflicts += count > 1;
    }
    assert_between(joint_conflicts, 30, 1500);
}

TEST(running_out_of_steps_never_changes_an_answer) {
    int cut_short = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        Small small;
        make_small(&small, seed, MAX_NODES);
        Verdict verdict = solver_solve(&small.puzzle, seed, (int64_t)(seed % 400), NULL);
        cut_short += verdict == VERDICT_OUT_OF_STEPS;
        assert_true(verdict == VERDICT_OUT_OF_STEPS ||
                    verdict == solver_solve(&small.puzzle, seed, AMPLE_STEPS, NULL));
    }
    assert_between(cut_short, 300, 2700);
}

#define LONG_NODES 601

/* A chain of diamonds, with 2^200 paths. */
static Puzzle diamonds(GraphEdge *edges, const Constraint *constraint) {
    Puzzle puzzle = {LONG_NODES, 0, 2, 1, edges, constraint, {1, 1}};
    for (uint32_t top = 0; top + 1 < LONG_NODES; top += 3) {
        for (uint32_t side = top + 1; side <= top + 2; side++) {
            edges[puzzle.edge_count++] = (GraphEdge){top, side};
            edges[puzzle.edge_count++] = (GraphEdge){side, top + 3};
        }
    }
    return puzzle;
}

TEST(propagation_finds_a_needle_among_more_paths_than_could_be_listed) {
    GraphEdge edges[2 * LONG_NODES];
    uint8_t values[LONG_NODES];
    bool locked[2 * LONG_NODES];
    Constraint all_ones = {
        .kind = CONSTRAINT_AT_END, .least = 401, .most = UNBOUNDED, .sum = {0, UNBOUNDED, {0, 1}}};
    Puzzle puzzle = diamonds(edges, &all_ones);
    assert_int_equal(solver_solve(&puzzle, 1, 100000, &(Solution){values, locked}), VERDICT_SOLVED);
    assert_null(memchr(values, 0, sizeof values));
    all_ones.least++;
    assert_int_equal(solver_solve(&puzzle, 1, 100000, NULL), VERDICT_IMPOSSIBLE);
}

TEST(a_share_of_uncountable_paths_is_left_undecided) {
    GraphEdge edges[2 * LONG_NODES];
    Constraint half = {.kind = CONSTRAINT_SHARE, .least = 50, .most = 100, .sum = {5, 5, {-1, 1}}};
    Puzzle puzzle = diamonds(edges, &half);
    assert_int_equal(solver_solve(&puzzle, 1, AMPLE_STEPS, NULL), VERDICT_OUT_OF_STEPS);
}

TEST(a_hopeless_search_stops_at_its_bound) {
    /* Even scores never make an odd sum, which intervals cannot see. */
    GraphEdge edges[2 * LONG_NODES];
    Constraint odd = {.kind = CONSTRAINT_AT_END, .least = 401, .most = 401, .sum = {0, UNBOUNDED, {0, 2}}};
    Puzzle puzzle = diamonds(edges, &odd);
    assert_int_equal(solver_solve(&puzzle, 1, 2000000, NULL), VERDICT_OUT_OF_STEPS);
}

TEST(values_follow_their_weights) {
    GraphEdge edges[2 * LONG_NODES];
    uint8_t values[LONG_NODES];
    bool locked[2 * LONG_NODES];
    Puzzle puzzle = diamonds(edges, &(Constraint){.kind = CONSTRAINT_LOCKS, .most = UNBOUNDED, .target = 7});
    puzzle.value_count = 3;
    puzzle.weights[1] = 3;
    assert_int_equal(solver_solve(&puzzle, 1, AMPLE_STEPS, &(Solution){values, locked}), VERDICT_SOLVED);
    int counts[3] = {0};
    int locks = 0;
    for (uint32_t node = 0; node < LONG_NODES; node++) {
        counts[values[node]]++;
    }
    for (uint32_t edge = 0; edge < puzzle.edge_count; edge++) {
        locks += locked[edge];
    }
    assert_between(counts[0], 120, 180);
    assert_int_equal(counts[2], 0);
    assert_int_equal(locks, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(says_impossible_exactly_when_exhaustive_search_does),
        cmocka_unit_test(finds_a_conflict_from_which_nothing_can_be_spared),
        cmocka_unit_test(running_out_of_steps_never_changes_an_answer),
        cmocka_unit_test(propagation_finds_a_needle_among_more_paths_than_could_be_listed),
        cmocka_unit_test(a_share_of_uncountable_paths_is_left_undecided),
        cmocka_unit_test(a_hopeless_search_stops_at_its_bound),
        cmocka_unit_test(values_follow_their_weights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
