/* Which parts of a frame have been drawn on, so that what can move keeps clear of what cannot. A canvas that
 * has an Occupancy notes its fills and its text by itself. */
#pragma once

#include "client/desktop/draw/canvas.h"

#define OCCUPANCY_ROWS 256
#define OCCUPANCY_WORDS 8

/* All zero is empty. Its cells are spread evenly over the frame. */
struct Occupancy {
    uint64_t rows[OCCUPANCY_ROWS][OCCUPANCY_WORDS];
};

void occupancy_note(const Canvas *canvas, PixelBox box);

/* Whether it lies on the canvas, with nothing under it. */
bool occupancy_is_free(const Canvas *canvas, Box box);

/* Moves the box up or down to the nearest free place. Returns false, and leaves it, if there is none. */
bool occupancy_settle(const Canvas *canvas, Box *box);

/* The same for what is drawn about a point, and covers `box`. Returns the point as moved. */
Point occupancy_place(const Canvas *canvas, Point at, Box box);
