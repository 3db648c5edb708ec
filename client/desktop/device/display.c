#include "client/desktop/device/display.h"

#include <math.h>

/* A denser window shows the maze enlarged from this many pixels. */
#define SCENE_PIXELS_MAX (3840.0F * 2160.0F)

static bool uses_driver(const char *name) {
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

bool display_open(Display *display, const Settings *settings, Problem *problem) {
    *display = (Display){0};
    /* By name, as older SDLs have no macros for these two, and ignore them. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
    SDL_SetHint(SDL_HINT_MOUSE_RELATIVE_SCALING, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        ((!asked || !asked[0]) && (uses_driver("offscreen") || uses_driver("dummy")))) {
        return problem_set(problem,
                           "there is no display to open a window on. Run gloam from a desktop, or set "
                           "DISPLAY; gloam-server, gloam-bots and `gloam shot` need none");
    }
    SDL_StopTextInput();
    /* Left alone, SDL would load OpenGL to show a surface even where the system can do so by itself. */
    if (settings->vsync) {
        SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "1");
    } else if (uses_driver("x11") || uses_driver("dummy") || uses_driver("offscreen")) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    display->window =
        SDL_CreateWindow("Gloam", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, settings->window.width,
                         settings->window.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!display->window || !SDL_GetWindowSurface(display->window)) {
        return problem_set(problem, "cannot open a window: %s", SDL_GetError());
    }
    display->renderer = renderer_create(&(RendererDesc){.threads = settings->threads});
    return true;
}

void display_close(Display *display) {
    renderer_destroy(display->renderer);
    SDL_FreeSurface(display->converted);
    SDL_FreeSurface(display->reduced);
    if (display->window) {
        SDL_DestroyWindow(display->window);
    }
    SDL_Quit();
}

static SDL_Surface *sized(SDL_Surface **surface, int width, int height, Uint32 format) {
    if (!*surface || (*surface)->w != width || (*surface)->h != height ||
        (*surface)->format->format != format) {
        SDL_FreeSurface(*surface);
        *surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format);
    }
    return *surface;
}

static Frame frame_of(const SDL_Surface *surface) {
    return (Frame){surface->pixels, MIN(surface->w, FRAME_SIDE_MAX), MIN(surface->h, FRAME_SIDE_MAX),
                   surface->pitch / 4};
}

static SDL_Surface *target_of(Display *display) {
    SDL_Surface *surface = display->surface;
    Uint32 format = surface->format->format;
    return format == SDL_PIXELFORMAT_RGB888 || format == SDL_PIXELFORMAT_ARGB8888
               ? surface
               : sized(&display->converted, surface->w, surface->h, SDL_PIXELFORMAT_RGB888);
}

bool display_begin(Display *display) {
    display->surface = SDL_GetWindowSurface(display->window);
    const SDL_Surface *target = display->surface ? target_of(display) : NULL;
    if (!target || target->w < 1 || target->h < 1) {
        return false;
    }
    display->frame = frame_of(target);
    return true;
}

void display_draw_scene(Display *display, const Scene *scene, int scale_percent) {
    float width = (float)display->frame.width;
    float height = (float)display->frame.height;
    float scale = fminf((float)scale_percent / 100, sqrtf(SCENE_PIXELS_MAX / (width * height)));
    SDL_Surface *target = target_of(display);
    if (scale < 1 && sized(&display->reduced, (int)ceilf(width * scale), (int)ceilf(height * scale),
                           target->format->format)) {
        renderer_draw(display->renderer, scene, frame_of(display->reduced));
        SDL_SoftStretch(display->reduced, NULL, target, NULL);
    } else {
        renderer_draw(display->renderer, scene, display->frame);
    }
}

void display_present(Display *display) {
    SDL_Surface *target = target_of(display);
    if (target != display->surface) {
        SDL_BlitSurface(target, NULL, display->surface, NULL);
    }
    SDL_UpdateWindowSurface(display->window);
}

void display_set_full_screen(Display *display, bool is_full_screen) {
    if (display->is_full_screen != is_full_screen) {
        display->is_full_screen = is_full_screen;
        SDL_SetWindowFullscreen(display->window, is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

void display_capture_mouse(Display *display, bool is_captured, bool by_warping) {
    if (display->is_captured != is_captured) {
        display->is_captured = is_captured;
        SDL_SetHint(SDL_HINT_MOUSE_RELATIVE_MODE_WARP, by_warping ? "1" : "0");
        /* Where this fails, the free pointer and the keys still turn the view. */
        SDL_SetRelativeMouseMode(is_captured);
        /* A gamepad does not keep the screen awake by itself. */
        (is_captured ? SDL_DisableScreenSaver : SDL_EnableScreenSaver)();
    }
}

void display_accept_text(Display *display, bool is_typing) {
    if (display->is_typing != is_typing) {
        display->is_typing = is_typing;
        (is_typing ? SDL_StartTextInput : SDL_StopTextInput)();
    }
}

float display_density(const Display *display) {
    int points = 1;
    SDL_GetWindowSize(display->window, &points, NULL);
    return (float)display->frame.width / (float)MAX(points, 1);
}

Micros display_refresh_period(const Display *display) {
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode);
    return SECOND / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}
