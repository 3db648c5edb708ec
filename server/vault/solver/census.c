#include "server/vault/solver/census.h"

#include "common/base/util.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

Census census_create(const Graph *graph, const Constraint *share, bool hopeful) {
    assert(share->tally.ceiling != UNBOUNDED);
    Census census = {.share = share,
                     .hopeful = hopeful,
                     .level_count = MAX(share->tally.ceiling - share->fatal, 0),
                     .rows = allocate(graph->node_count, sizeof(CensusRow))};
    census.paths = reallocate(NULL, graph->node_count, (size_t)MAX(census.level_count, 1) * sizeof(uint64_t));
    for (uint32_t node = 0; node < graph->node_count; node++) {
        const Junction *junction = &graph->junctions[node];
        census.path_count = node == 0;
        for (const Link *link = junction->in; link < junction->out; link++) {
            census.path_count = MIN(census.path_count + census.paths[link->node], CENSUS_MAX_PATHS + 1);
        }
        census.paths[node] = census.path_count;
    }
    return census;
}

void census_destroy(Census *census) {
    free(census->rows);
    free(census->paths);
}

static uint64_t *row_paths(const Census *census, uint32_t node) {
    return census->paths + (size_t)node * (size_t)census->level_count;
}

static int32_t extreme_score(const Census *census, ValueSet domain) {
    int32_t extreme = census->share->tally.scores[__builtin_ctz(domain)];
    while ((domain &= domain - 1) != 0) {
        int32_t score = census->share->tally.scores[__builtin_ctz(domain)];
        extreme = census->hopeful ? MAX(extreme, score) : MIN(extreme, score);
    }
    return extreme;
}

static void count_first_row(Census *census, int32_t score) {
    int32_t level = MIN(census->share->tally.start + score - census->share->fatal, census->level_count) - 1;
    census->rows[0] = (CensusRow){score, MAX(level, 0), level};
    if (level >= 0) {
        census->paths[level] = 1;
    }
}

/* Returns the steps taken. */
static int64_t count_row(Census *census, const Junction *junction, uint32_t node, int32_t score) {
    int32_t top = census->level_count - 1;
    CensusRow row = {score, top + 1, -1};
    for (const Link *link = junction->in; link < junction->out; link++) {
        CensusRow before = census->rows[link->node];
        if (before.first <= before.last && before.last + score >= 0) {
            row.first = MIN(row.first, CLAMP(before.first + score, 0, top));
            row.last = MAX(row.last, MIN(before.last + score, top));
        }
    }
    census->rows[node] = row;
    int64_t steps = 3 * (junction->out - junction->in);
    if (row.first > row.last) {
        return steps;
    }
    uint64_t *paths = row_paths(census, node);
    memset(paths + row.first, 0, (size_t)(row.last - row.first + 1) * sizeof *paths);
    for (const Link *link = junction->in; link < junction->out; link++) {
        CensusRow before = census->rows[link->node];
        const uint64_t *arriving = row_paths(census, link->node);
        int32_t level = MAX(before.first, -score);
        for (int32_t uncapped = MIN(before.last, top - score); level <= uncapped; level++) {
            paths[level + score] += arriving[level];
        }
        for (; level <= before.last; level++) {
            paths[top] += arriving[level];
        }
        steps += (MAX(before.last - before.first, 0) + row.last - row.first) / 8;
    }
    return steps;
}

bool census_allows(Census *census, const Graph *graph, const int64_t *domains, int64_t *steps) {
    for (uint32_t node = 0; node < graph->node_count; node++) {
        int32_t score = extreme_score(census, (ValueSet)domains[node]);
        *steps -= 1 + __builtin_popcount((ValueSet)domains[node]) / 2;
        if (node < census->rows_known && census->rows[node].score == score) {
            continue;
        }
        census->rows_known = node + 1;
        if (node == 0) {
            count_first_row(census, score);
        } else {
            *steps -= count_row(census, &graph->junctions[node], node, score);
        }
    }
    uint32_t last = graph->node_count - 1;
    uint64_t survivors = 0;
    for (int32_t level = census->rows[last].first; level <= census->rows[last].last; level++) {
        survivors += row_paths(census, last)[level];
    }
    return census->hopeful ? 100 * survivors >= (uint64_t)census->share->least * census->path_count
                           : 100 * survivors <= (uint64_t)census->share->most * census->path_count;
}
