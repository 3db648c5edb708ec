/* Small pictures in the style of the pixel font. */
#pragma once

#include "client/desktop/draw/canvas.h"

typedef enum Icon {
    ICON_HEART,
    ICON_FLASK,
    ICON_FLAME,
    ICON_SHUTTER,
    ICON_COLD_FIRE,
    ICON_DROP,
    ICON_TREASURE,
    ICON_LANTERN,
    ICON_TICK,
    ICON_SKULL,
    ICON_MARK,
    ICON_SPEECH,
    ICON_COUNT,
} Icon;

/* It is seven dots wide, and `dot` is in units. */
void icon_draw(const Canvas *canvas, Point centre, Icon icon, float dot, Colour colour);
