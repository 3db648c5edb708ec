/* Counts the paths on which a sum stays above a fatal level, by node and level, without listing them. */
#pragma once

#include "server/vault/solver/graph.h"

typedef struct PathCountRow {
    int32_t score;       /* The one that this row was worked out with. */
    int32_t first, last; /* The levels in use. Level 0 is just above fatal. */
} PathCountRow;

/* One side of a share. With each node at its best score, enough paths must survive; with each at its worst,
 * few enough. Once every node is decided, both are exact. */
typedef struct PathCount {
    const Constraint *share;
    bool is_optimistic; /* Takes the best scores, and checks `least`. */
    int32_t level_count;
    uint32_t rows_known; /* Rows are kept, and redone from the first node whose score has changed. */
    PathCountRow *rows;
    uint64_t *paths; /* By node and level. */
    uint64_t total;
    uint32_t failures;
} PathCount;

#define PATH_COUNT_MAX ((uint64_t)1 << 56)

/* `total` comes out above PATH_COUNT_MAX if there are too many to count. */
PathCount path_count_create(const Graph *graph, const Constraint *share, bool is_optimistic);
void path_count_destroy(PathCount *count);

/* Whether the share can still be met with these values left to each node. Takes its cost from `steps`. */
bool path_count_allows(PathCount *count, const Graph *graph, const int64_t *domains, int64_t *steps);
