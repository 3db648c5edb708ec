#include "server/vault/solver/graph.h"

#include "common/base/util.h"

#include <assert.h>
#include <stdlib.h>

Graph graph_create(const Puzzle *puzzle) {
    Graph graph = {.node_count = puzzle->node_count,
                   .edge_count = puzzle->edge_count,
                   .edges = puzzle->edges,
                   .nodes = allocate(puzzle->node_count, sizeof(NodeLinks)),
                   .links = allocate(2 * (size_t)puzzle->edge_count + 1, sizeof(Link))};
    struct {
        uint32_t in, out;
    } *degrees = allocate(graph.node_count, sizeof *degrees);
    for (uint32_t edge = 0; edge < graph.edge_count; edge++) {
        assert(graph.edges[edge].from < graph.edges[edge].to && graph.edges[edge].to < graph.node_count);
        degrees[graph.edges[edge].from].out++;
        degrees[graph.edges[edge].to].in++;
    }
    Link *next = graph.links;
    for (uint32_t node = 0; node < graph.node_count; node++) {
        assert(degrees[node].in > 0 || node == 0);
        assert(degrees[node].out > 0 || node == graph.node_count - 1);
        Link *middle = next + degrees[node].in;
        graph.nodes[node] = (NodeLinks){middle, middle, middle};
        next = middle + degrees[node].out;
    }
    for (uint32_t edge = 0; edge < graph.edge_count; edge++) {
        GraphEdge ends = graph.edges[edge];
        *--graph.nodes[ends.to].in = (Link){ends.from, edge};
        *graph.nodes[ends.from].end++ = (Link){ends.to, edge};
    }
    free(degrees);
    return graph;
}

void graph_destroy(Graph *graph) {
    free(graph->nodes);
    free(graph->links);
}
