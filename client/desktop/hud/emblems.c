#include "client/desktop/hud/emblems.h"

#include "common/render/emblems.h"

void emblem_draw(const Canvas *canvas, Point centre, ThingKind kind, float size) {
    int dot = canvas_pixels(canvas, size / EMBLEM_SIDE);
    dot = MAX(dot, 1);
    int left = canvas_pixels(canvas, centre.x) - EMBLEM_SIDE * dot / 2;
    int top = canvas_pixels(canvas, centre.y) - EMBLEM_SIDE * dot / 2;
    for (EmblemRun run = {0}; emblem_next_run(kind, &run);) {
        int x = left + run.x * dot;
        int y = top + run.y * dot;
        canvas_fill_pixels(canvas, (PixelBox){x, y, x + run.length * dot, y + dot}, 0xff000000U | run.colour);
    }
}
