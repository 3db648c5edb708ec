/* Flat shapes over a frame. Lengths are in units that keep the layout the same at any window size. */
#pragma once

#include "client/desktop/draw/palette.h"
#include "common/render/renderer.h"

/* At normal size, a canvas is at least this many units across and down. */
#define CANVAS_WIDTH 860.0F
#define CANVAS_HEIGHT 600.0F

typedef struct Point {
    float x, y;
} Point;

typedef struct Box {
    float x, y, width, height;
} Box;

/* In pixels. The right and bottom edges are outside it. */
typedef struct PixelBox {
    int left, top, right, bottom;
} PixelBox;

typedef struct TextCache TextCache;
typedef struct Occupancy Occupancy;

typedef struct Canvas {
    Frame frame;
    PixelBox clip;
    float scale; /* Pixels in a unit. */
    float width, height;
    TextCache *texts;
    Occupancy *occupancy; /* NULL unless what is drawn is to be noted. */
} Canvas;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

Canvas canvas_over(Frame frame, TextCache *texts, float magnification);
Canvas canvas_clipped(const Canvas *canvas, Box box);
int canvas_pixels(const Canvas *canvas, float units);
PixelBox canvas_pixel_box(const Canvas *canvas, Box box);

void canvas_fill_pixels(const Canvas *canvas, PixelBox box, Colour colour);

/* Whatever has any size covers at least one pixel. */
void canvas_fill(const Canvas *canvas, Box box, Colour colour);

/* Fades from `colour` at one side to nothing at the other. */
void canvas_fade(const Canvas *canvas, Box box, Colour colour, Align solid_side);

/* A backing for words: solid in `box`, and fading away to each side of it. */
void canvas_band(const Canvas *canvas, Box box, Colour colour);

/* A dark sheet with ember corners. */
void canvas_panel(const Canvas *canvas, Box box);

void canvas_bar(const Canvas *canvas, Box box, float share, Colour colour);

/* Any convex shape, with smooth edges. */
#define POLYGON_CORNERS_MAX 8
void canvas_polygon(const Canvas *canvas, const Point *corners, size_t count, Colour colour);

void canvas_line(const Canvas *canvas, Point from, Point to, float thickness, Colour colour);
void canvas_diamond(const Canvas *canvas, Point centre, float radius, Colour colour);

/* `bearing` is in radians, clockwise from up. */
void canvas_arrow(const Canvas *canvas, Point centre, float radius, float bearing, Colour colour);
Point point_toward(Point from, float bearing, float distance);

/* Paints through `box`-sized coverage, a byte a pixel. */
void canvas_stencil(const Canvas *canvas, PixelBox box, const uint8_t *coverage, int pitch, Colour colour);

/* Paints `box`-sized ARGB pixels whose colours are multiplied by their alpha. Of `fade`, only the alpha
 * counts. */
void canvas_picture(const Canvas *canvas, PixelBox box, const uint32_t *pixels, int pitch, Colour fade);

static inline bool box_holds(Box box, Point point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static inline Box box_round(Point centre, float width, float height) {
    return (Box){centre.x - width / 2, centre.y - height / 2, width, height};
}

static inline Box box_centred(const Canvas *canvas, float width, float height) {
    return (Box){(canvas->width - width) / 2, (canvas->height - height) / 2, width, height};
}
