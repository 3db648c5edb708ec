/* Finds a minimal conflict by leaving out each constraint in turn, for good if the rest still fail. */
#include "common/base/util.h"
#include "server/vault/solver/solver.h"

#include <stdlib.h>

Verdict solver_blame(const Puzzle *puzzle, uint64_t seed, int64_t steps, bool *blamed) {
    Verdict verdict = solver_solve(puzzle, seed, steps, NULL);
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        blamed[i] = verdict != VERDICT_SOLVED;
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
            if (blamed[i] && i != spared) {
                kept[trial.constraint_count++] = puzzle->constraints[i];
            }
        }
        /* A proof is never traded for a set that is merely hard. */
        Verdict without = solver_solve(&trial, seed, steps, NULL);
        if (without == VERDICT_IMPOSSIBLE || without == verdict) {
            blamed[spared] = false;
            verdict = without;
        }
    }
    free(kept);
    return verdict;
}
