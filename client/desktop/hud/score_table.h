/* A table of players or runs, in the pixel font wherever a name allows. */
#pragma once

#include "client/desktop/draw/canvas.h"
#include "common/protocol/server_message.h"

#define SCORE_ROW_HEIGHT 20.0F

/* With the heading, and the receiver's own row if it falls below the rest. */
float score_table_height(const ScoreTable *table);
void score_table_draw(const Canvas *canvas, Point corner, float width, const ScoreTable *table);
