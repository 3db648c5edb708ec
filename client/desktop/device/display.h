/* The window. Frames are drawn straight into its own memory, so nothing is uploaded and no GL is loaded. */
#pragma once

#include "client/desktop/settings/settings.h"
#include "common/os/clock.h"
#include "common/render/renderer.h"

#include <SDL.h>

typedef struct Display {
    SDL_Window *window;
    Renderer *renderer;
    SDL_Surface *surface;   /* The window's, for the frame being drawn. */
    SDL_Surface *converted; /* Stands in for it if its pixels are in another format. */
    SDL_Surface *reduced;   /* The maze, when it is drawn smaller than the window. */
    Frame frame;
    bool is_full_screen, is_captured, is_typing;
} Display;

/* Starts SDL's video. With no real display it fails, unless an invisible driver was asked for. */
bool display_open(Display *display, const Settings *settings, Problem *problem);
void display_close(Display *display);

/* Sets `frame`, which lasts until events are next read. Returns false if there is nothing to draw on. */
bool display_begin(Display *display);
void display_draw_scene(Display *display, const Scene *scene, int scale_percent);
void display_present(Display *display);

void display_set_full_screen(Display *display, bool is_full_screen);
void display_capture_mouse(Display *display, bool is_captured, bool by_warping);

/* An input method swallows keys, so it is on only while there is somewhere to type. */
void display_accept_text(Display *display, bool is_typing);

/* Pixels in one of the points that mouse positions are given in. */
float display_density(const Display *display);
Micros display_refresh_period(const Display *display);
