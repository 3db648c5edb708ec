/* The link's round trip and loss over the last ten seconds. */
#pragma once

#include "client/desktop/hud/hud_context.h"

#define NET_GRAPH_SAMPLES 100

/* All zero is empty. */
typedef struct NetGraph {
    LinkQuality samples[NET_GRAPH_SAMPLES];
    size_t taken;
    Micros next_sample;
} NetGraph;

void net_graph_sample(NetGraph *graph, const Client *client, Micros now);
void net_graph_draw(const NetGraph *graph, const HudContext *context, float frames_per_second);
