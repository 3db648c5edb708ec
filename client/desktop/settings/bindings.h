/* Which keys and buttons do what. Keys are known by their place, so any layout moves the same way. */
#pragma once

#include "client/desktop/settings/settings.h"

#include <SDL.h>

typedef enum Action {
#define ACTION(action, ...) action,
#include "client/desktop/settings/actions.def"
#undef ACTION
    ACTION_COUNT,
} Action;

/* A scancode, TRIGGER_MOUSE plus a mouse button, the wheel, TRIGGER_PAD plus a gamepad's button, or one of
 * its two levers. 0 is none. */
typedef int Trigger;

#define TRIGGER_MOUSE SDL_NUM_SCANCODES
#define TRIGGER_WHEEL (TRIGGER_MOUSE + SDL_BUTTON_X2 + 1)
#define TRIGGER_PAD (TRIGGER_WHEEL + 1)
#define TRIGGER_LEFT_LEVER (TRIGGER_PAD + SDL_CONTROLLER_BUTTON_MAX)
#define TRIGGER_RIGHT_LEVER (TRIGGER_LEFT_LEVER + 1)
#define TRIGGER_COUNT (TRIGGER_RIGHT_LEVER + 1)
#define TRIGGERS_PER_ACTION 2

/* The mouse goes with the keyboard. */
typedef enum Device { DEVICE_KEYBOARD, DEVICE_GAMEPAD, DEVICE_COUNT } Device;

static inline Device trigger_device(Trigger trigger) {
    return trigger >= TRIGGER_PAD ? DEVICE_GAMEPAD : DEVICE_KEYBOARD;
}

typedef struct Bindings {
    Device device;
    Trigger triggers[ACTION_COUNT][TRIGGERS_PER_ACTION];
} Bindings;

typedef struct KeyLabel {
    char text[BINDING_SIZE];
} KeyLabel;

/* A key that the settings name outranks an action's usual key. That action takes a spare, if it has no other.
 */
bool bindings_read(const Settings *settings, Device device, Bindings *bindings, Problem *problem);

/* Whether this is the value of one action, such as "W or Up". */
bool bindings_check(const char *text, Problem *problem);
bool bindings_check_buttons(const char *text, Problem *problem);

/* Makes `trigger` the action's first, and takes it from any other, which gets the old one in exchange. */
void bindings_assign(Bindings *bindings, Settings *settings, Action action, Trigger trigger);
void bindings_reset(Bindings *bindings, Settings *settings);

/* ACTION_COUNT if there is none. */
Action bindings_action(const Bindings *bindings, Trigger trigger);

/* What a key or button event pressed or released, or 0. */
Trigger trigger_of(const SDL_Event *event);

/* As printed on the player's own keyboard. */
KeyLabel trigger_label(Trigger trigger);
const char *action_label(Action action);
