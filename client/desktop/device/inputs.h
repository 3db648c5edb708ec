/* The state of the keyboard, the mouse and any gamepads, built from events alone. */
#pragma once

#include "client/core/client.h"
#include "client/desktop/settings/bindings.h"

#define GAMEPADS_MAX 8

/* What a press means in a menu. */
typedef enum NavInput { NAV_NONE, NAV_UP, NAV_DOWN, NAV_LEFT, NAV_RIGHT, NAV_CONFIRM, NAV_BACK } NavInput;

typedef struct Inputs {
    Bindings bindings, buttons; /* The keyboard's and the gamepad's. */
    SDL_GameController *gamepads[GAMEPADS_MAX];
    bool prefers_gamepad; /* It was touched last, so hints name its buttons. */

    bool held[TRIGGER_COUNT]; /* And not pressed in a menu. */
    bool buttons_held[SDL_CONTROLLER_BUTTON_MAX];
    float axes[SDL_CONTROLLER_AXIS_MAX];
    bool tapped[ACTION_COUNT]; /* Since the last inputs_controls, so that no press is too short to count. */
    float mouse_x, mouse_y;
    float turn_remainder, pitch;
    bool is_shuttered; /* Each press of its key changes this. */
    bool stick_sprints;
    Micros wheel_rests_at; /* One spin of the wheel is one press, however many notches it has. */

    NavInput gamepad_nav; /* The direction being held, which repeats. */
    Micros next_repeat;
} Inputs;

/* What an event began. */
typedef struct Press {
    Action action; /* ACTION_COUNT for none. */
    NavInput nav;
    bool is_menu_key; /* Escape or Start. */
    Trigger trigger;  /* That went down, or 0. */
} Press;

/* Takes every event. Keys count as held, and the mouse turns, only if they came while `in_play`. */
Press inputs_take_event(Inputs *inputs, const SDL_Event *event, bool in_play, Micros now);

/* The next repeat of a direction held on a gamepad, if it is due. */
NavInput inputs_repeat(Inputs *inputs, Micros now);

/* As if the press that began this action had never been. It may be ACTION_COUNT. */
void inputs_take_back(Inputs *inputs, Action action);

void inputs_release_all(Inputs *inputs);
void inputs_close(Inputs *inputs);

bool inputs_hold(const Inputs *inputs, Action action);
Controls inputs_controls(Inputs *inputs, const Settings *settings, Micros elapsed);

/* The key or button to name in a hint. */
KeyLabel inputs_label(const Inputs *inputs, Action action);
KeyLabel inputs_walking_label(const Inputs *inputs);
const char *inputs_confirm_label(const Inputs *inputs);
