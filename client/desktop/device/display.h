/* The window. Frames go through the graphics card to keep in step with the display, and on Wayland, where SDL
 * has no other way to fill every pixel. Otherwise they are drawn straight into the window's memory, and no GL
 * is loaded. */
#pragma once

#include "client/desktop/settings/settings.h"
#include "common/os/clock.h"
#include "common/render/renderer.h"

#include <SDL.h>

typedef struct Display {
    SDL_Window *window;
    Renderer *renderer;
    SDL_Renderer *presenter; /* NULL if frames go straight to the window. */
    SDL_Texture *texture;
    SDL_Surface *surface; /* What the frame is drawn on. */
    SDL_Surface *own;     /* That, unless the window's own memory will do. */
    SDL_Surface *reduced; /* The maze, when it is drawn smaller than the window. */
    Frame frame;
    SDL_Rect caret;
    bool is_in_step; /* Presenting waits for the display. */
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

/* In points. An input method shows its candidates beside it. */
void display_place_caret(Display *display, SDL_Rect caret);

/* Pixels in one of the points that mouse positions are given in. */
float display_density(const Display *display);

/* How often to draw so as to give the display a frame for each refresh. */
Micros display_refresh_period(const Display *display);
