/* A thing's emblem on the canvas. */
#pragma once

#include "client/desktop/draw/canvas.h"
#include "common/content/things.h"

/* It is about `size` units wide, in dots of whole pixels. A thing that has no emblem draws nothing. */
void emblem_draw(const Canvas *canvas, Point centre, ThingKind kind, float size);
