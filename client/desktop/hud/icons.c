#include "client/desktop/hud/icons.h"

#include <string.h>

#define COLUMNS 7

/* Rows from the top, parted by spaces. */
static const char *const pictures[ICON_COUNT] = {
    [ICON_HEART] = ".##.##. ####### ####### .#####. ..###.. ...#...",
    [ICON_FLASK] = "..###.. ...#... ..###.. .#####. .#####. ..###..",
    [ICON_FLAME] = "...#... ..##... ..###.# #.##### ####### ###.### .#...#.",
    [ICON_SHUTTER] = "####### ....... ####### ....... ####### ....... #######",
    [ICON_COLD_FIRE] = "....... #.....# ####### .#####. ...#... ..###..",
    [ICON_DROP] = "...#... ...#... ..###.. .#####. .#####. .#####. ..###..",
    [ICON_TREASURE] = ".#####. ####### ...#... ###.### ####### #######",
    [ICON_LANTERN] = "..###.. ..#.#.. .#####. .#...#. .#.#.#. .#...#. .#####.",
    [ICON_TICK] = "......# .....## #...##. ##.##.. .###... ..#....",
    [ICON_MARK] = "..###.. ..###.. ####### .#####. ..###.. ...#... .......",
    [ICON_SPEECH] = ".#####. ####### #.#.#.# ####### .#####. .##.... .#.....",
    [ICON_SKULL] = ".#####. ####### #..#..# #..#..# ####### .#####. .#.#.#.",
};

void icon_draw(const Canvas *canvas, Point centre, Icon icon, float dot, Colour colour) {
    const char *picture = pictures[icon];
    int rows = (int)strlen(picture) / (COLUMNS + 1) + 1;
    int size = canvas_pixels(canvas, dot);
    size = MAX(size, 1);
    int left = canvas_pixels(canvas, centre.x) - COLUMNS * size / 2;
    int top = canvas_pixels(canvas, centre.y) - rows * size / 2;
    for (int i = 0; picture[i]; i++) {
        int x = left + i % (COLUMNS + 1) * size;
        int y = top + i / (COLUMNS + 1) * size;
        if (picture[i] == '#') {
            canvas_fill_pixels(canvas, (PixelBox){x, y, x + size, y + size}, colour);
        }
    }
}
