/* The view as text, for a terminal or a file. Characters are taken to be twice as tall as they are wide. */
#pragma once

#include "common/render/renderer.h"

#define ASCII_SIDE_MAX 1000

/* Room for the text, with its line ends and closing zero. */
#define ASCII_TEXT_SIZE(columns, rows) (((size_t)(columns) + 1) * (size_t)(rows) + 1)

/* Writes `rows` lines of `columns` printable ASCII characters, each ended by '\n'. Denser is brighter. */
void renderer_draw_text(Renderer *renderer, const Scene *scene, int columns, int rows, char *text);
