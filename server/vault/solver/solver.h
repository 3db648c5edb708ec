/* Gives each node of an acyclic graph a value, and locks some edges, so that constraints on counts,
 * neighbours and every path hold. After Horswill and Foged, "Fast Procedural Level Population with
 * Playability Constraints" (AIIDE 2012). The same arguments give the same answer on any machine. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SOLVER_MAX_VALUES 32

/* Stands for no bound: use it as a `most` or `ceiling`, and its negative as a `least`. */
#define UNBOUNDED INT32_MAX

/* Bit i stands for value i. */
typedef uint32_t ValueSet;

/* `from` is the lower. */
typedef struct GraphEdge {
    uint32_t from, to;
} GraphEdge;

/* A running sum along a path. Each node adds the score of its value; what exceeds the ceiling is lost. */
typedef struct RunningSum {
    int32_t start, ceiling;
    int32_t scores[SOLVER_MAX_VALUES];
} RunningSum;

typedef enum ConstraintKind {
    CONSTRAINT_ONLY,    /* `node` holds one of `values`. */
    CONSTRAINT_COUNT,   /* From `least` to `most` nodes hold one of `values`. */
    CONSTRAINT_LOCKS,   /* From `least` to `most` edges are locked. */
    CONSTRAINT_APART,   /* No edge joins one of `values` to one of `others`. */
    CONSTRAINT_BESIDE,  /* An edge joins each of `values` to at least one of `others`. */
    CONSTRAINT_ALWAYS,  /* After each node of every path, the sum is from `least` to `most`. */
    CONSTRAINT_AT_END,  /* The same, after the last node only. */
    CONSTRAINT_TO_PASS, /* On every path, the sum is at least `least` before each locked edge. */
    CONSTRAINT_SHARE,   /* On `least` to `most` percent of the paths, the sum stays above `fatal`. */
} ConstraintKind;

/* A share takes memory for each node and each level from `fatal` to the ceiling, so it needs a ceiling.
 * On a graph of more than 2^56 paths, only shares of 0% and 100% can be decided. */
typedef struct Constraint {
    ConstraintKind kind;
    uint32_t node;
    ValueSet values, others;
    int32_t least, most;
    int32_t target; /* For counts and locks: how many to try for. A wish, which never costs a solution. */
    int32_t fatal;
    RunningSum sum;
    /* NULL, or by node: paths through these need not keep the sum's limits. Each other node must lie on a
     * path that avoids them all. A share of neither 0% nor 100% counts every path regardless. */
    const bool *exempt;
} Constraint;

/* Paths run from node 0 to the last node, and every node lies on one. */
typedef struct Puzzle {
    uint32_t node_count, edge_count, value_count, constraint_count;
    const GraphEdge *edges;
    const Constraint *constraints;
    uint16_t weights[SOLVER_MAX_VALUES]; /* The odds of trying each value. One of 0 is tried last. */
} Puzzle;

/* The caller's arrays, by node and by edge. They are written only on success. */
typedef struct Solution {
    uint8_t *values;
    bool *locked;
} Solution;

typedef enum Verdict { VERDICT_SOLVED, VERDICT_IMPOSSIBLE, VERDICT_OUT_OF_STEPS } Verdict;

/* A step is about one look at a node, an edge or a value, so `steps` bounds both time and memory.
 * `solution` may be NULL. */
Verdict solver_solve(const Puzzle *puzzle, uint64_t seed, int64_t steps, const Solution *solution);

/* If the puzzle is not solved, marks in `in_conflict`, by constraint, a set that fails by itself and from
 * which none can be spared, as far as `steps` for each trial can tell. Returns the verdict on that set. */
Verdict solver_find_conflict(const Puzzle *puzzle, uint64_t seed, int64_t steps, bool *in_conflict);
