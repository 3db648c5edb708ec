/* A puzzle's edges, listed by node. */
#pragma once

#include "server/vault/solver/solver.h"

typedef struct Link {
    uint32_t node; /* At the other end. */
    uint32_t edge;
} Link;

/* The links into a node run from `in` to `out`, and those out of it from `out` to `end`. */
typedef struct NodeLinks {
    Link *in, *out, *end;
} NodeLinks;

typedef struct Graph {
    uint32_t node_count, edge_count;
    const GraphEdge *edges; /* The puzzle's. */
    NodeLinks *nodes;
    Link *links;
} Graph;

Graph graph_create(const Puzzle *puzzle);
void graph_destroy(Graph *graph);
