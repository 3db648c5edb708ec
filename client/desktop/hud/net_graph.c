#include "client/desktop/hud/net_graph.h"

#define SAMPLE_PERIOD (100 * MILLISECOND)
#define PLOT_HEIGHT 34.0F

void net_graph_sample(NetGraph *graph, const Client *client, Micros now) {
    if (now >= graph->next_sample) {
        graph->next_sample = now + SAMPLE_PERIOD;
        graph->samples[graph->taken++ % NET_GRAPH_SAMPLES] = client_link_quality(client);
    }
}

void net_graph_draw(const NetGraph *graph, const Sight *sight, float frames_per_second) {
    const Canvas *canvas = sight->canvas;
    Box box = {canvas->width - HUD_MARGIN - 170, canvas->height - 226, 170, 150};
    canvas_panel(canvas, box);
    Micros highest = 100 * MILLISECOND;
    for (size_t i = 0; i < NET_GRAPH_SAMPLES; i++) {
        highest = MAX(highest, graph->samples[i].round_trip);
    }
    for (size_t i = 0; i < NET_GRAPH_SAMPLES; i++) {
        const LinkQuality *sample = &graph->samples[(graph->taken + i) % NET_GRAPH_SAMPLES];
        float height = PLOT_HEIGHT * (float)sample->round_trip / (float)highest;
        float x = box.x + 10 + 1.5F * (float)i;
        /* Round trips rise from the foot and loss hangs from the top. */
        canvas_fill(canvas, (Box){x, box.y + 10 + PLOT_HEIGHT - height, 1.5F, height}, INK_MOSS);
        canvas_fill(canvas,
                    (Box){x, box.y + 10, 1.5F, PLOT_HEIGHT * (float)MIN(sample->loss_percent, 25) / 25},
                    INK_BLOOD);
    }
    LinkQuality link = client_link_quality(sight->client);
    const struct {
        const char *name;
        int64_t value;
        const char *unit;
    } rows[] = {{"PING", link.round_trip / MILLISECOND, " MS"},
                {"JITTER", link.jitter / MILLISECOND, " MS"},
                {"LOSS", link.loss_percent, "%"},
                {"LEAD", link.input_lead / MILLISECOND, " MS"},
                {"DELAY", link.view_delay / MILLISECOND, " MS"},
                {"FRAMES", lroundf(frames_per_second), "/S"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        float y = box.y + 58 + 15.5F * (float)i;
        pixel_text(canvas, (Point){box.x + 10, y}, (PixelStyle){.dot = 1.5F, .colour = INK_DIM}, "%s",
                   rows[i].name);
        pixel_text(canvas, (Point){box.x + box.width - 10, y},
                   (PixelStyle){.dot = 1.5F, .colour = INK_PARCHMENT, .align = ALIGN_RIGHT}, "%d%s",
                   (int)rows[i].value, rows[i].unit);
    }
}
