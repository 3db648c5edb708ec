#include "client/desktop/device/display.h"

#include "client/desktop/platform/graphics_card.h"

#include <math.h>

/* A denser window shows the maze enlarged from this many pixels. */
#define SCENE_PIXELS_MAX (3840.0F * 2160.0F)

static bool uses_driver(const char *name) {
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

/* The size may have been remembered on a larger screen. It keeps its shape. */
static OptionSize fitted_to_screen(OptionSize size) {
    SDL_Rect screen;
    if (SDL_GetDisplayUsableBounds(0, &screen) != 0 || screen.w < 1 || screen.h < 1) {
        return size;
    }
    double scale = fmin(fmin((double)screen.w / size.width, (double)screen.h / size.height), 1);
    return (OptionSize){(int)fmax(round(size.width * scale), 1), (int)fmax(round(size.height * scale), 1)};
}

static bool open_window(Display *display, const Settings *settings) {
    /* Wayland never tears, and waiting for it would stall the game whenever the window is covered. */
    bool is_wayland = uses_driver("wayland");
    bool wants_step = settings->vsync && !is_wayland && graphics_card_is_present();
    /* Left alone, SDL would load OpenGL to show a surface even where the system can do so by itself. */
    if (uses_driver("x11") || uses_driver("dummy") || uses_driver("offscreen")) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    OptionSize size = fitted_to_screen(settings->window);
    display->window = SDL_CreateWindow("Gloam", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                       size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!display->window || !(wants_step || is_wayland)) {
        return display->window && SDL_GetWindowSurface(display->window);
    }
    display->presenter = SDL_CreateRenderer(display->window, -1, wants_step ? SDL_RENDERER_PRESENTVSYNC : 0);
    display->is_in_step = wants_step;
    return display->presenter != NULL;
}

bool display_open(Display *display, const Settings *settings, Problem *problem) {
    *display = (Display){0};
    /* By name, as older SDLs have no macros for these two, and ignore them. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
    SDL_SetHint(SDL_HINT_MOUSE_RELATIVE_SCALING, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        ((!asked || !asked[0]) && (uses_driver("offscreen") || uses_driver("dummy")))) {
        return problem_set(problem,
                           "there is no display to open a window on. Run gloam from a desktop, or set "
                           "DISPLAY; gloam-server, gloam-bots and `gloam shot` need none");
    }
    SDL_StopTextInput();
    if (!open_window(display, settings)) {
        return problem_set(problem, "cannot open a window: %s", SDL_GetError());
    }
    int processors = SDL_GetCPUCount();
    display->renderer = renderer_create(&(RendererDesc){.threads = MIN(settings->threads, processors)});
    return true;
}

void display_close(Display *display) {
    renderer_destroy(display->renderer);
    SDL_FreeSurface(display->own);
    SDL_FreeSurface(display->reduced);
    if (display->presenter) {
        SDL_DestroyRenderer(display->presenter);
    }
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

static SDL_Surface *find_surface(Display *display) {
    int width = 0;
    int height = 0;
    if (display->presenter) {
        SDL_GetRendererOutputSize(display->presenter, &width, &height);
        return sized(&display->own, MIN(width, FRAME_SIDE_MAX), MIN(height, FRAME_SIDE_MAX),
                     SDL_PIXELFORMAT_RGB888);
    }
    SDL_Surface *surface = SDL_GetWindowSurface(display->window);
    return !surface || surface->format->format == SDL_PIXELFORMAT_RGB888 ||
                   surface->format->format == SDL_PIXELFORMAT_ARGB8888
               ? surface
               : sized(&display->own, surface->w, surface->h, SDL_PIXELFORMAT_RGB888);
}

bool display_begin(Display *display) {
    display->surface = find_surface(display);
    if (!display->surface || display->surface->w < 1 || display->surface->h < 1) {
        return false;
    }
    display->frame = frame_of(display->surface);
    return true;
}

void display_draw_scene(Display *display, const Scene *scene, int scale_percent) {
    float width = (float)display->frame.width;
    float height = (float)display->frame.height;
    float scale = fminf((float)scale_percent / 100, sqrtf(SCENE_PIXELS_MAX / (width * height)));
    SDL_Surface *target = display->surface;
    if (scale < 1 && sized(&display->reduced, (int)ceilf(width * scale), (int)ceilf(height * scale),
                           target->format->format)) {
        renderer_draw(display->renderer, scene, frame_of(display->reduced));
        SDL_SoftStretch(display->reduced, NULL, target, NULL);
    } else {
        renderer_draw(display->renderer, scene, display->frame);
    }
}

static void present_through_card(Display *display) {
    const SDL_Surface *frame = display->surface;
    int width = 0;
    int height = 0;
    if (display->texture) {
        SDL_QueryTexture(display->texture, NULL, NULL, &width, &height);
    }
    if (width != frame->w || height != frame->h) {
        SDL_DestroyTexture(display->texture);
        display->texture = SDL_CreateTexture(display->presenter, frame->format->format,
                                             SDL_TEXTUREACCESS_STREAMING, frame->w, frame->h);
    }
    SDL_UpdateTexture(display->texture, NULL, frame->pixels, frame->pitch);
    SDL_RenderSetViewport(display->presenter, NULL);
    SDL_RenderCopy(display->presenter, display->texture, NULL, NULL);
    SDL_RenderPresent(display->presenter);
}

void display_present(Display *display) {
    if (display->presenter) {
        present_through_card(display);
        return;
    }
    if (display->surface == display->own) {
        SDL_BlitSurface(display->own, NULL, SDL_GetWindowSurface(display->window), NULL);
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
        SDL_EventState(SDL_SYSWMEVENT, is_typing ? SDL_ENABLE : SDL_DISABLE);
        display->caret = (SDL_Rect){0};
    }
}

void display_place_caret(Display *display, SDL_Rect caret) {
    if (!SDL_RectEquals(&display->caret, &caret)) {
        display->caret = caret;
        SDL_SetTextInputRect(&caret);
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
    Micros period = SECOND / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
    /* The rate is rounded, so a display that sets the pace must never be left waiting for our clock. */
    return display->is_in_step ? period - period / 32 : period;
}
