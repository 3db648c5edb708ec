/* One depth of a chronicle from above: the routes, the walls beside them, and where things happened. */
#pragma once

#include "client/desktop/draw/text.h"
#include "client/desktop/journal/chronicle.h"

/* `maze` is the chapter's. */
void chronicle_map_draw(const Canvas *canvas, Box box, const Chronicle *chronicle, const Chapter *chapter,
                        Maze *maze);

/* The mark that stands for a moment, on the map and beside its words. */
void chronicle_map_draw_pin(const Canvas *canvas, Point at, size_t number, Colour colour);
