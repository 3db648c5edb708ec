#include "client/desktop/failure_box.h"

#include <SDL.h>

#define COLUMNS 72

void failure_box_show(const char *message) {
    const char *driver = SDL_getenv("SDL_VIDEODRIVER");
    if (driver && (SDL_strcasecmp(driver, "dummy") == 0 || SDL_strcasecmp(driver, "offscreen") == 0)) {
        return;
    }
    /* On X11 the box wraps nothing, and would grow wider than the screen. */
    char *text = SDL_strdup(message);
    if (!text) {
        return;
    }
    char *line = text;
    for (char *gap = SDL_strchr(text, ' '); gap;) {
        char *next = SDL_strchr(gap + 1, ' ');
        if ((next ? next : gap + SDL_strlen(gap)) - line > COLUMNS) {
            *gap = '\n';
            line = gap + 1;
        }
        gap = next;
    }
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Gloam", text, NULL);
    SDL_free(text);
}
