#include "common/render/runes.h"

#include "common/render/vec.h"

#define STROKE_RADIUS 0.085F

/* Strokes are written in tenths. */
#define LINE(x0, y0, x1, y1)                                                                                 \
    { (x0) / 10.0F, (y0) / 10.0F, (x1) / 10.0F, (y1) / 10.0F }
#define MIRRORED(x0, y0, x1, y1) LINE(x0, y0, x1, y1), LINE(-(x0), y0, -(x1), y1)
#define STROKES(...)                                                                                         \
    sizeof((RuneStroke[]){__VA_ARGS__}) / sizeof(RuneStroke), {                                              \
        __VA_ARGS__                                                                                          \
    }

static const RuneSign signs[RUNE_COUNT] = {
    [RUNE_QUIET] = {"Quiet", "Nothing waits beyond this door", 0xb8c8d8,
                    STROKES(MIRRORED(3, 7, 7, 3), MIRRORED(7, 3, 7, -3), MIRRORED(7, -3, 3, -7),
                            LINE(-3, 7, 3, 7), LINE(-3, -7, 3, -7))},
    [RUNE_FIGHT] = {"Fight", "Guards wait beyond this door", 0xff9c40,
                    STROKES(MIRRORED(-8, -8, 8, 9), MIRRORED(-8, -2, -2, -8))},
    [RUNE_TRAP] = {"Trap", "A trap lies beyond this door", 0xe080ff,
                   STROKES(LINE(-9, -6, 9, -6), MIRRORED(9, -6, 6, 4), MIRRORED(6, 4, 3, -6),
                           MIRRORED(3, -6, 0, 8))},
    [RUNE_HEALING] = {"Healing", "There is healing beyond this door", 0x68f080,
                      STROKES(MIRRORED(0, -9, 8, 1), MIRRORED(8, 1, 8, 5), MIRRORED(8, 5, 4, 8),
                              MIRRORED(4, 8, 0, 4))},
    [RUNE_OIL] = {"Oil", "There is oil beyond this door", 0xffc060,
                  STROKES(MIRRORED(0, 9, 6, -2), MIRRORED(6, -2, 5, -6), MIRRORED(5, -6, 2, -9),
                          LINE(-2, -9, 2, -9))},
    [RUNE_TREASURE] = {"Treasure", "There is treasure beyond this door", 0xffe870,
                       STROKES(LINE(-7, -6, 7, -6), MIRRORED(7, -6, 9, 6), MIRRORED(9, 6, 4, 0),
                               MIRRORED(4, 0, 0, 8))},
    [RUNE_KEY] = {"Key", "The key lies beyond this door", 0xfff4d0,
                  STROKES(MIRRORED(0, 9, 4, 5), MIRRORED(4, 5, 0, 1), LINE(0, 1, 0, -9), LINE(0, -8, 5, -8),
                          LINE(0, -4, 4, -4))},
    [RUNE_WAY_DOWN] = {"Way down", "The hole lies beyond this door", 0x48ffe0,
                       STROKES(LINE(0, 9, 0, -5), MIRRORED(0, -5, 6, 1), LINE(-8, -9, 8, -9))},
    [RUNE_DEATH] = {"Death", "Do not expect to survive beyond this door", 0xff2818,
                    STROKES(LINE(-4, 9, 4, 9), MIRRORED(4, 9, 8, 5), MIRRORED(8, 5, 8, -1),
                            MIRRORED(8, -1, 4, -4), MIRRORED(4, -4, 4, -9), LINE(-4, -9, 4, -9),
                            LINE(0, -9, 0, -6), MIRRORED(5, 3, 2, 1), MIRRORED(2, 1, 4, 1),
                            MIRRORED(4, 1, 5, 3), LINE(0, -2, 0, -3))},
};

const RuneSign *rune_sign(Rune rune) {
    return &signs[rune];
}

static float distance_to(const RuneSign *sign, float x, float y) {
    float nearest = INFINITY;
    for (const RuneStroke *stroke = sign->strokes; stroke < sign->strokes + sign->stroke_count; stroke++) {
        Vec way = VEC(stroke->x1 - stroke->x0, stroke->y1 - stroke->y0, 0);
        Vec point = VEC(x - stroke->x0, y - stroke->y0, 0);
        Vec off = vec_sub(point, vec_scale(way, bound(vec_dot(point, way) / vec_dot(way, way), 0, 1)));
        nearest = least(nearest, vec_dot(off, off));
    }
    return sqrtf(nearest);
}

void rune_draw(Frame frame, Rune rune, uint32_t colour) {
    int side = MIN(frame.width, frame.height);
    float radius = (float)side / 2;
    for (int y = 0; y < side; y++) {
        uint32_t *row = frame.pixels + (ptrdiff_t)(y + (frame.height - side) / 2) * frame.stride +
                        (frame.width - side) / 2;
        for (int x = 0; x < side; x++) {
            float distance =
                distance_to(&signs[rune], ((float)x + 0.5F) / radius - 1, 1 - ((float)y + 0.5F) / radius);
            float cover = bound((STROKE_RADIUS - distance) * radius + 0.5F, 0, 1);
            row[x] = pixel_of(vec_scale(vec_mix(rgb(row[x]), rgb(colour), cover), 255.5F));
        }
    }
}
