#include "client/desktop/hud/net_graph.h"

#define SAMPLE_PERIOD (100 * MILLISECOND)
#define PLOT_HEIGHT 34.0F

void net_graph_sample(NetGraph *graph, const Client *client, Micros now) {
    if (now >= graph->next_sample) {
        graph->next_sample = now + SAMPLE_PERIOD;
        graph->samples[graph->taken++ % NET_GRAPH_SAMPLES] = client_link_quality(client);
    }
}

static void draw_row(const Canvas *canvas, Box box, size_t row, const char *name, double value, int decimals,
                     const char *unit) {
    float y = box.y + 58 + 15.5F * (float)row;
    pixel_text(canvas, (Point){box.x + 10, y}, LEFT(1.5F, INK_DIM), "%s", name);
    pixel_text(canvas, (Point){box.x + box.width - 10, y}, RIGHT(1.5F, INK_PARCHMENT), "%.*f%s", decimals,
               value, unit);
}

static double in_cells(uint64_t coordinate) {
    return ldexp((double)(int64_t)coordinate, -32);
}

void net_graph_draw(const NetGraph *graph, const HudContext *context, float frames_per_second) {
    const Canvas *canvas = context->canvas;
    Box box = {canvas->width - HUD_MARGIN - 170, canvas->height - 273, 170, 197};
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
    LinkQuality link = client_link_quality(context->client);
    const Body *body = &context->view->body;
    size_t row = 0;
    draw_row(canvas, box, row++, "PING", (double)link.round_trip / MILLISECOND, 0, " MS");
    draw_row(canvas, box, row++, "JITTER", (double)link.jitter / MILLISECOND, 0, " MS");
    draw_row(canvas, box, row++, "LOSS", link.loss_percent, 0, "%");
    draw_row(canvas, box, row++, "LEAD", (double)link.input_lead / MILLISECOND, 0, " MS");
    draw_row(canvas, box, row++, "DELAY", (double)link.view_delay / MILLISECOND, 0, " MS");
    draw_row(canvas, box, row++, "FRAMES", (double)frames_per_second, 0, "/S");
    /* What `gloam map` and `gloam shot` need to find this place again. */
    draw_row(canvas, box, row++, "X", in_cells(body->position.x), 1, "");
    draw_row(canvas, box, row++, "Y", in_cells(body->position.y), 1, "");
    draw_row(canvas, box, row, "HEADING", body->heading * 90.0 / ANGLE_QUARTER, 0, "");
}
