#include "common/content/player_colours.h"

#include <string.h>

static const char *const names[PLAYER_COLOUR_COUNT] = {"blue",   "gold", "green", "violet",
                                                       "orange", "teal", "pink",  "white"};

const char *player_colour_name(unsigned colour) {
    return names[colour % PLAYER_COLOUR_COUNT];
}

unsigned player_colour_named(const char *name) {
    unsigned colour = 0;
    while (colour < PLAYER_COLOUR_COUNT && !(name && strcmp(name, names[colour]) == 0)) {
        colour++;
    }
    return colour;
}
