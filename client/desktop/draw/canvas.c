#include "client/desktop/draw/canvas.h"

#include "client/desktop/draw/occupancy.h"

#include <assert.h>
#include <math.h>

Canvas canvas_over(Frame frame, TextCache *texts, float magnification) {
    float scale =
        fminf((float)frame.width / CANVAS_WIDTH, (float)frame.height / CANVAS_HEIGHT) * magnification;
    return (Canvas){.frame = frame,
                    .clip = {0, 0, frame.width, frame.height},
                    .scale = scale,
                    .width = (float)frame.width / scale,
                    .height = (float)frame.height / scale,
                    .texts = texts};
}

int canvas_pixels(const Canvas *canvas, float units) {
    return (int)floorf(CLAMP(units * canvas->scale, -1e6F, 1e6F) + 0.5F);
}

PixelBox canvas_pixel_box(const Canvas *canvas, Box box) {
    int left = canvas_pixels(canvas, box.x);
    int top = canvas_pixels(canvas, box.y);
    int right = canvas_pixels(canvas, box.x + box.width);
    int bottom = canvas_pixels(canvas, box.y + box.height);
    return (PixelBox){left, top, MAX(right, left + (box.width > 0)), MAX(bottom, top + (box.height > 0))};
}

static PixelBox within_clip(const Canvas *canvas, PixelBox box) {
    PixelBox clip = canvas->clip;
    return (PixelBox){MAX(box.left, clip.left), MAX(box.top, clip.top), MIN(box.right, clip.right),
                      MIN(box.bottom, clip.bottom)};
}

Canvas canvas_clipped(const Canvas *canvas, Box box) {
    Canvas clipped = *canvas;
    clipped.clip = within_clip(canvas, canvas_pixel_box(canvas, box));
    return clipped;
}

static uint32_t *row_of(const Canvas *canvas, int y) {
    return canvas->frame.pixels + (ptrdiff_t)y * canvas->frame.stride;
}

/* From 0 to 256. */
static uint32_t weight_of(Colour colour) {
    return (colour >> 24) + (colour >> 31);
}

static inline uint32_t blend(uint32_t under, Colour colour, uint32_t weight) {
    uint32_t red_blue = (under & 0xff00ffU) * (256 - weight) + (colour & 0xff00ffU) * weight;
    uint32_t green = (under & 0xff00U) * (256 - weight) + (colour & 0xff00U) * weight;
    return 0xff000000U | ((red_blue & 0xff00ff00U) | (green & 0xff0000U)) >> 8;
}

void canvas_fill_pixels(const Canvas *canvas, PixelBox box, Colour colour) {
    box = within_clip(canvas, box);
    uint32_t weight = weight_of(colour);
    /* Byte by byte in 16 bits, which the compiler turns into far fewer vector steps than whole pixels. */
    uint16_t kept = (uint16_t)(256 - weight);
    uint32_t added = blend(0, colour, weight);
    for (int y = box.top; y < box.bottom && box.left < box.right; y++) {
        uint32_t *row = row_of(canvas, y) + box.left;
        uint8_t *bytes = (uint8_t *)row;
        int count = box.right - box.left;
        for (int i = 0; i < 4 * count; i++) {
            bytes[i] = (uint8_t)((uint16_t)(bytes[i] * kept) >> 8);
        }
        for (int x = 0; x < count; x++) {
            row[x] = (row[x] + (added & 0xffffffU)) | 0xff000000U;
        }
    }
}

void canvas_fill(const Canvas *canvas, Box box, Colour colour) {
    PixelBox pixels = within_clip(canvas, canvas_pixel_box(canvas, box));
    occupancy_note(canvas, pixels);
    canvas_fill_pixels(canvas, pixels, colour);
}

void canvas_fade(const Canvas *canvas, Box box, Colour colour, Align solid_side) {
    if (solid_side == ALIGN_CENTRE) {
        float half = box.width / 2;
        canvas_fade(canvas, (Box){box.x, box.y, half, box.height}, colour, ALIGN_RIGHT);
        canvas_fade(canvas, (Box){box.x + half, box.y, half, box.height}, colour, ALIGN_LEFT);
        return;
    }
    PixelBox whole = canvas_pixel_box(canvas, box);
    PixelBox part = within_clip(canvas, whole);
    int clear_x = solid_side == ALIGN_LEFT ? whole.right : whole.left - 1;
    float step = (solid_side == ALIGN_LEFT ? -1.0F : 1.0F) / (float)MAX(whole.right - whole.left, 1);
    float full = (float)weight_of(colour);
    for (int y = part.top; y < part.bottom; y++) {
        uint32_t *row = row_of(canvas, y);
        for (int x = part.left; x < part.right; x++) {
            float along = (float)(x - clear_x) * step;
            row[x] = blend(row[x], colour, (uint32_t)(int)(full * along * along * (3 - 2 * along)));
        }
    }
}

void canvas_band(const Canvas *canvas, Box box, Colour colour) {
    const float wing = 70;
    float right = box.x + box.width;
    canvas_fade(canvas, (Box){box.x - wing, box.y, wing, box.height}, colour, ALIGN_RIGHT);
    canvas_fill(canvas, box, colour);
    canvas_fade(canvas, (Box){right, box.y, wing, box.height}, colour, ALIGN_LEFT);
}

void canvas_panel(const Canvas *canvas, Box box) {
    const float arm = 14;
    canvas_fill(canvas, box, INK_PANEL);
    for (int side = 0; side < 2; side++) {
        float far = (float)side;
        canvas_fill(canvas, (Box){box.x, box.y + far * (box.height - 1), box.width, 1}, INK_FAINT);
        canvas_fill(canvas, (Box){box.x + far * (box.width - 1), box.y, 1, box.height}, INK_FAINT);
    }
    for (int corner = 0; corner < 4; corner++) {
        float right = (float)(corner & 1);
        float low = (float)(corner >> 1);
        canvas_fill(canvas, (Box){box.x + right * (box.width - arm), box.y + low * (box.height - 2), arm, 2},
                    INK_EMBER);
        canvas_fill(canvas, (Box){box.x + right * (box.width - 2), box.y + low * (box.height - arm), 2, arm},
                    INK_EMBER);
    }
}

void canvas_bar(const Canvas *canvas, Box box, float share, Colour colour) {
    canvas_fill(canvas, (Box){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, INK_PANEL);
    canvas_fill(canvas, box, colour_faded(colour, 0.18F));
    box.width *= CLAMP(share, 0, 1);
    canvas_fill(canvas, box, colour);
    box.height *= 0.3F;
    canvas_fill(canvas, box, 0x38ffffffU);
}

/* The distance of a pixel inside an edge is x * across + y * down + base. */
typedef struct PolygonEdge {
    float across, down, base;
} PolygonEdge;

void canvas_polygon(const Canvas *canvas, const Point *corners, size_t count, Colour colour) {
    assert(count >= 3 && count <= POLYGON_CORNERS_MAX);
    float winding = (corners[1].x - corners[0].x) * (corners[2].y - corners[0].y) -
                    (corners[1].y - corners[0].y) * (corners[2].x - corners[0].x);
    PolygonEdge edges[POLYGON_CORNERS_MAX];
    PixelBox box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < count; i++) {
        Point from = corners[i];
        Point to = corners[(i + 1) % count];
        float length = copysignf(hypotf(to.x - from.x, to.y - from.y) + 1e-6F, winding);
        float across = (from.y - to.y) / length;
        float down = (to.x - from.x) / length;
        edges[i] = (PolygonEdge){across, down, 0.5F - (from.x * across + from.y * down) * canvas->scale};
        int x = canvas_pixels(canvas, from.x);
        int y = canvas_pixels(canvas, from.y);
        box = (PixelBox){MIN(box.left, x - 1), MIN(box.top, y - 1), MAX(box.right, x + 1),
                         MAX(box.bottom, y + 1)};
    }
    box = within_clip(canvas, box);
    float full = (float)weight_of(colour);
    for (int y = box.top; y < box.bottom; y++) {
        uint32_t *row = row_of(canvas, y);
        for (int x = box.left; x < box.right; x++) {
            float cover = 1;
            for (size_t i = 0; i < count; i++) {
                float inside =
                    ((float)x + 0.5F) * edges[i].across + ((float)y + 0.5F) * edges[i].down + edges[i].base;
                cover = MIN(cover, inside);
            }
            if (cover > 0) {
                row[x] = blend(row[x], colour, (uint32_t)(full * cover));
            }
        }
    }
}

Point point_toward(Point from, float bearing, float distance) {
    return (Point){from.x + sinf(bearing) * distance, from.y - cosf(bearing) * distance};
}

void canvas_line(const Canvas *canvas, Point from, Point to, float thickness, Colour colour) {
    float across = atan2f(to.y - from.y, to.x - from.x);
    float half = thickness / 2;
    Point corners[] = {point_toward(from, across, half), point_toward(to, across, half),
                       point_toward(to, across, -half), point_toward(from, across, -half)};
    canvas_polygon(canvas, corners, COUNT_OF(corners), colour);
}

void canvas_diamond(const Canvas *canvas, Point centre, float radius, Colour colour) {
    Point corners[] = {{centre.x, centre.y - radius},
                       {centre.x + radius, centre.y},
                       {centre.x, centre.y + radius},
                       {centre.x - radius, centre.y}};
    canvas_polygon(canvas, corners, COUNT_OF(corners), colour);
}

void canvas_arrow(const Canvas *canvas, Point centre, float radius, float bearing, Colour colour) {
    /* Two halves that overlap a little, so that no seam shows between them. */
    for (int side = -1; side <= 1; side += 2) {
        Point corners[] = {point_toward(centre, bearing, radius),
                           point_toward(centre, bearing + 2.4F * (float)side, radius),
                           point_toward(centre, bearing + 3.6F * (float)side, radius * 0.3F)};
        canvas_polygon(canvas, corners, COUNT_OF(corners), colour);
    }
}

void canvas_stencil(const Canvas *canvas, PixelBox box, const uint8_t *coverage, int pitch, Colour colour) {
    PixelBox part = within_clip(canvas, box);
    uint32_t weight = weight_of(colour);
    for (int y = part.top; y < part.bottom; y++) {
        uint32_t *row = row_of(canvas, y);
        const uint8_t *covers = coverage + (ptrdiff_t)(y - box.top) * pitch;
        for (int x = part.left; x < part.right; x++) {
            row[x] = blend(row[x], colour, (covers[x - box.left] + 1U) * weight >> 8);
        }
    }
}

void canvas_picture(const Canvas *canvas, PixelBox box, const uint32_t *pixels, int pitch, Colour fade) {
    PixelBox part = within_clip(canvas, box);
    uint32_t weight = weight_of(fade);
    for (int y = part.top; y < part.bottom; y++) {
        uint32_t *row = row_of(canvas, y);
        const uint32_t *colours = pixels + (ptrdiff_t)(y - box.top) * pitch;
        for (int x = part.left; x < part.right; x++) {
            Colour colour = colours[x - box.left];
            uint32_t whole = blend(row[x], 0, weight_of(colour)) + (colour & 0xffffffU);
            row[x] = blend(row[x], whole, weight);
        }
    }
}
