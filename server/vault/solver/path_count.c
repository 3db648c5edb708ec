#include "server/vault/solver/path_count.h"

#include "common/base/util.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

PathCount path_count_create(const Graph *graph, const Constraint *share, bool is_optimistic) {
    assert(share->sum.ceiling != UNBOUNDED);
    PathCount count = {.share = share,
                       .is_optimistic = is_optimistic,
                       .level_count = MAX(share->sum.ceiling - share->fatal, 0),
                       .rows = allocate(graph->node_count, sizeof(PathCountRow))};
    count.paths = reallocate(NULL, graph->node_count, (size_t)MAX(count.level_count, 1) * sizeof(uint64_t));
    for (uint32_t node = 0; node < graph->node_count; node++) {
        const NodeLinks *links = &graph->nodes[node];
        count.total = node == 0;
        for (const Link *link = links->in; link < links->out; link++) {
            count.total = MIN(count.total + count.paths[link->node], PATH_COUNT_MAX + 1);
        }
        count.paths[node] = count.total;
    }
    return count;
}

void path_count_destroy(PathCount *count) {
    free(count->rows);
    free(count->paths);
}

static uint64_t *row_paths(const PathCount *count, uint32_t node) {
    return count->paths + (size_t)node * (size_t)count->level_count;
}

static int32_t extreme_score(const PathCount *count, ValueSet domain) {
    int32_t extreme = count->share->sum.scores[__builtin_ctz(domain)];
    while ((domain &= domain - 1) != 0) {
        int32_t score = count->share->sum.scores[__builtin_ctz(domain)];
        extreme = count->is_optimistic ? MAX(extreme, score) : MIN(extreme, score);
    }
    return extreme;
}

static void count_first_row(PathCount *count, int32_t score) {
    int32_t level = MIN(count->share->sum.start + score - count->share->fatal, count->level_count) - 1;
    count->rows[0] = (PathCountRow){score, MAX(level, 0), level};
    if (level >= 0) {
        count->paths[level] = 1;
    }
}

/* Returns the steps taken. */
static int64_t count_row(PathCount *count, const NodeLinks *links, uint32_t node, int32_t score) {
    int32_t top = count->level_count - 1;
    PathCountRow row = {score, top + 1, -1};
    for (const Link *link = links->in; link < links->out; link++) {
        PathCountRow before = count->rows[link->node];
        if (before.first <= before.last && before.last + score >= 0) {
            row.first = MIN(row.first, CLAMP(before.first + score, 0, top));
            row.last = MAX(row.last, MIN(before.last + score, top));
        }
    }
    count->rows[node] = row;
    int64_t steps = 3 * (links->out - links->in);
    if (row.first > row.last) {
        return steps;
    }
    uint64_t *paths = row_paths(count, node);
    memset(paths + row.first, 0, (size_t)(row.last - row.first + 1) * sizeof *paths);
    for (const Link *link = links->in; link < links->out; link++) {
        PathCountRow before = count->rows[link->node];
        const uint64_t *arriving = row_paths(count, link->node);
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

bool path_count_allows(PathCount *count, const Graph *graph, const int64_t *domains, int64_t *steps) {
    for (uint32_t node = 0; node < graph->node_count; node++) {
        int32_t score = extreme_score(count, (ValueSet)domains[node]);
        *steps -= 1 + __builtin_popcount((ValueSet)domains[node]) / 2;
        if (node < count->rows_known && count->rows[node].score == score) {
            continue;
        }
        count->rows_known = node + 1;
        if (node == 0) {
            count_first_row(count, score);
        } else {
            *steps -= count_row(count, &graph->nodes[node], node, score);
        }
    }
    uint32_t last = graph->node_count - 1;
    uint64_t survivors = 0;
    for (int32_t level = count->rows[last].first; level <= count->rows[last].last; level++) {
        survivors += row_paths(count, last)[level];
    }
    return count->is_optimistic ? 100 * survivors >= (uint64_t)count->share->least * count->total
                                : 100 * survivors <= (uint64_t)count->share->most * count->total;
}
