/* Runs the real client on SDL's dummy drivers, and plays it by pushing events. */
#pragma once

#include "client/desktop/app.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* The client that is running, if any, and its interface. */
extern App *app;
extern UiState *ui;

/* Gives a test its own folder inside the scratch one, and afterwards ends what it left running. */
int driver_setup(void **state);
int driver_teardown(void **state);
#define DRIVEN(test) cmocka_unit_test_setup_teardown(test, driver_setup, driver_teardown)

/* With these flags, and `data` as the data folder. A client that is running quits first. The mode of
 * its own games is classic unless it is named, and NULL gives no --mode. */
void launch(const char *const *words);
void launch_in(const char *mode, const char *const *words);
void quit(void);

/* Unless a test sets this, a colour is given as a flag, so that the title menu does not ask for one. */
extern bool is_newcomer;

/* Steps at least once. Fails if the condition does not come, however slow the machine. */
#define run_until(condition)                                                                                 \
    for (Micros deadline = clock_now() + PROCESS_TIMEOUT; step(), !(condition);) {                           \
        assert_true(clock_now() < deadline && "waiting for " #condition);                                    \
    }
void step(void);
void run_frames(int count);
void run_ticks(Tick count);
/* The cards that a first camp lays out are closed on the way to SCREEN_PLAY. */
void await_screen(Screen screen);

void push(SDL_Event event);
void key_down(SDL_Scancode scancode);
void key_up(SDL_Scancode scancode);
void tap(SDL_Scancode scancode);
void type(const char *text);
void move_mouse(int across, int down);
void window_event(Uint8 what);

SDL_Joystick *plug_in_gamepad(void);
void set_button(SDL_Joystick *pad, SDL_GameControllerButton button, bool is_down);
void tap_button(SDL_Joystick *pad, SDL_GameControllerButton button);

/* The first item whose label starts so, or NULL. */
const MenuItem *find_item(const char *label);

/* Reaches an item with the arrow keys; `choose` then presses Enter. */
void select_item(const char *label);
void choose(const char *label);
void click_at(Point units);

/* Whether any label of the menu, or any line of the feed, holds this. */
bool menu_says(const char *part);
bool feed_says(const char *part);
