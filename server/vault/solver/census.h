/* Counts the paths on which a tally stays above a fatal level, over (node, level) and without listing them.
 */
#pragma once

#include "server/vault/solver/graph.h"

typedef struct CensusRow {
    int32_t score;       /* The one that this row was worked out with. */
    int32_t first, last; /* The levels in use. Level 0 is just above fatal. */
} CensusRow;

/* One side of a share. With each node at its best score, enough paths must survive; with each at its worst,
 * few enough. Once every node is decided, both are exact. */
typedef struct Census {
    const Constraint *share;
    bool hopeful; /* Takes the best scores, and checks `least`. */
    int32_t level_count;
    uint32_t rows_known; /* Rows are kept, and redone from the first node whose score has changed. */
    CensusRow *rows;
    uint64_t *paths; /* By node and level. */
    uint64_t path_count;
    uint32_t failures;
} Census;

#define CENSUS_MAX_PATHS ((uint64_t)1 << 56)

/* `path_count` comes out above CENSUS_MAX_PATHS if there are too many to count. */
Census census_create(const Graph *graph, const Constraint *share, bool hopeful);
void census_destroy(Census *census);

/* Whether the share can still be met with these values left to each node. Takes its cost from `steps`. */
bool census_allows(Census *census, const Graph *graph, const int64_t *domains, int64_t *steps);
