/* The whole desktop client, a step at a time, so that tests can run the same loop that players do. */
#pragma once

#include "client/desktop/device/display.h"
#include "client/desktop/device/input_method.h"
#include "client/desktop/screens/backdrop.h"
#include "client/desktop/screens/ui_state.h"
#include "client/desktop/timing.h"

/* A frame that a task is saving as a PNG file. */
typedef struct Screenshot {
    bool failed;
    Problem problem;
    Path path;
    Frame frame;
} Screenshot;

typedef struct App {
    UiState ui;
    Display display;
    InputMethod input_method;
    TextCache *texts;
    Backdrop backdrop;
    Scene scene;
    Timing timing;

    Micros launched_at, last_step, last_frame, next_frame;
    Micros awake_until; /* Menus move and sound until then, and cost nothing after. */
    bool is_minimised, has_devices, wants_screenshot;
    uint64_t frames_drawn;
    float frames_per_second;
    Point pointer; /* In the window's points. */
    Task *screenshot;
} App;

/* Opens the window, and starts whatever game the settings name. Returns NULL on failure. */
App *app_create(const Settings *settings, Problem *problem);

/* Saves the game and settings. Returns false if a game could not be saved. */
bool app_destroy(App *app, Problem *problem);

/* Reads events, moves everything on, and draws if a frame is due. Returns how long it can then wait. */
Micros app_step(App *app);

/* Steps and waits until the player quits. */
void app_run(App *app);

/* In events.c: each routes events to the screen that shows. The second takes one as if from SDL's queue. */
void events_read(App *app);
void events_take(App *app, const SDL_Event *event);

/* In paint.c. Laying out lists the screen's items and places them, as they will be drawn. */
void paint_frame(App *app);
Canvas app_lay_out(App *app);
