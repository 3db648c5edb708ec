#include "client/desktop/device/inputs.h"

#include "client/desktop/device/key_meaning.h"
#include "common/world/body.h"

#include <math.h>

/* In Angle steps: 0.09 degrees for a count of the mouse, and half a turn a second for a key or stick. */
#define TURN_PER_COUNT 16.0F
#define TURN_PER_SECOND 30000.0F
#define PITCH_PER_STEP (PITCH_SCALE * 6.2831853F / 65536)

#define DEAD_ZONE 0.2F
#define PULLED 0.5F
#define WHEEL_REST (200 * MILLISECOND)
#define REPEAT_DELAY (400 * MILLISECOND)
#define REPEAT_PERIOD (90 * MILLISECOND)

static NavInput nav_of_key(const SDL_KeyboardEvent *key) {
    switch (key_meaning(&key->keysym)) {
    case SDLK_UP:
        return NAV_UP;
    case SDLK_DOWN:
        return NAV_DOWN;
    case SDLK_TAB:
        return key->keysym.mod & KMOD_SHIFT ? NAV_UP : NAV_DOWN;
    case SDLK_LEFT:
        return NAV_LEFT;
    case SDLK_RIGHT:
        return NAV_RIGHT;
    case SDLK_RETURN:
        return key->repeat ? NAV_NONE : NAV_CONFIRM;
    case SDLK_ESCAPE:
        return key->repeat ? NAV_NONE : NAV_BACK;
    default:
        return NAV_NONE;
    }
}

static Press take_trigger(Inputs *inputs, const SDL_Event *event, bool in_play) {
    Trigger trigger = trigger_of(event);
    Press press = {.action = ACTION_COUNT};
    if (event->type == SDL_KEYUP || event->type == SDL_MOUSEBUTTONUP) {
        inputs->held[trigger] = false;
        return press;
    }
    inputs->prefers_gamepad = false;
    if (event->type == SDL_KEYDOWN) {
        press.nav = nav_of_key(&event->key);
        press.is_menu_key = press.nav == NAV_BACK;
    }
    if (trigger && (event->type != SDL_KEYDOWN || !event->key.repeat)) {
        inputs->held[trigger] = in_play;
        press.trigger = trigger;
        press.action = bindings_action(&inputs->bindings, trigger);
    }
    return press;
}

static NavInput held_direction(const Inputs *inputs) {
    const bool *held = inputs->buttons_held;
    float x = inputs->axes[SDL_CONTROLLER_AXIS_LEFTX];
    float y = inputs->axes[SDL_CONTROLLER_AXIS_LEFTY];
    return held[SDL_CONTROLLER_BUTTON_DPAD_UP] || y < -PULLED     ? NAV_UP
           : held[SDL_CONTROLLER_BUTTON_DPAD_DOWN] || y > PULLED  ? NAV_DOWN
           : held[SDL_CONTROLLER_BUTTON_DPAD_LEFT] || x < -PULLED ? NAV_LEFT
           : held[SDL_CONTROLLER_BUTTON_DPAD_RIGHT] || x > PULLED ? NAV_RIGHT
                                                                  : NAV_NONE;
}

static Press move_button(Inputs *inputs, Trigger trigger, bool is_down, bool in_play) {
    inputs->held[trigger] = trigger && is_down && in_play;
    return is_down ? (Press){.action = bindings_action(&inputs->buttons, trigger), .trigger = trigger}
                   : (Press){.action = ACTION_COUNT};
}

static Press take_gamepad(Inputs *inputs, const SDL_Event *event, bool in_play, Micros now) {
    Press press = {.action = ACTION_COUNT};
    if (event->type == SDL_CONTROLLERAXISMOTION && event->caxis.axis < SDL_CONTROLLER_AXIS_MAX) {
        float *axis = &inputs->axes[event->caxis.axis];
        float value = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
        int lever = event->caxis.axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        if (lever >= 0 && (*axis > PULLED) != (value > PULLED)) {
            press = move_button(inputs, TRIGGER_LEFT_LEVER + lever, value > PULLED, in_play);
        }
        *axis = value;
        inputs->prefers_gamepad |= fabsf(value) > PULLED;
    } else if (event->type != SDL_CONTROLLERAXISMOTION && event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX) {
        bool is_down = event->type == SDL_CONTROLLERBUTTONDOWN;
        int pressed = is_down ? event->cbutton.button : SDL_CONTROLLER_BUTTON_INVALID;
        inputs->buttons_held[event->cbutton.button] = is_down;
        inputs->prefers_gamepad |= is_down;
        press = move_button(inputs, trigger_of(event), is_down, in_play);
        press.nav = pressed == SDL_CONTROLLER_BUTTON_A   ? NAV_CONFIRM
                    : pressed == SDL_CONTROLLER_BUTTON_B ? NAV_BACK
                                                         : NAV_NONE;
        press.is_menu_key = pressed == SDL_CONTROLLER_BUTTON_START;
    }
    NavInput direction = held_direction(inputs);
    if (direction != inputs->gamepad_nav) {
        inputs->gamepad_nav = direction;
        inputs->next_repeat = now + REPEAT_DELAY;
        press.nav = direction ? direction : press.nav;
    }
    return press;
}

static void release_gamepad(Inputs *inputs) {
    memset(inputs->buttons_held, 0, sizeof inputs->buttons_held);
    memset(inputs->held + TRIGGER_PAD, 0, (TRIGGER_COUNT - TRIGGER_PAD) * sizeof *inputs->held);
    memset(inputs->axes, 0, sizeof inputs->axes);
    inputs->gamepad_nav = NAV_NONE;
}

/* `which` is a device index when one is added, and an instance id when one is removed. */
static void plug(Inputs *inputs, const SDL_ControllerDeviceEvent *event) {
    bool is_added = event->type == SDL_CONTROLLERDEVICEADDED;
    SDL_GameController *known = SDL_GameControllerFromInstanceID(
        is_added ? SDL_JoystickGetDeviceInstanceID(event->which) : event->which);
    for (SDL_GameController **slot = inputs->gamepads; slot < inputs->gamepads + GAMEPADS_MAX; slot++) {
        if (is_added && !known && !*slot) {
            known = *slot = SDL_GameControllerOpen(event->which);
        } else if (!is_added && known && *slot == known) {
            SDL_GameControllerClose(known);
            *slot = NULL;
            inputs->prefers_gamepad = false;
            release_gamepad(inputs);
        }
    }
}

Press inputs_take_event(Inputs *inputs, const SDL_Event *event, bool in_play, Micros now) {
    Press press = {.action = ACTION_COUNT};
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        press = take_trigger(inputs, event, in_play);
        break;
    case SDL_MOUSEWHEEL:
        press.trigger = trigger_of(event);
        if (in_play && now >= inputs->wheel_rests_at) {
            press.action = bindings_action(&inputs->bindings, trigger_of(event));
        }
        inputs->wheel_rests_at = now + WHEEL_REST;
        break;
    case SDL_MOUSEMOTION:
        if (in_play) {
            inputs->mouse_x += (float)event->motion.xrel;
            inputs->mouse_y += (float)event->motion.yrel;
        }
        break;
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        press = take_gamepad(inputs, event, in_play, now);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        plug(inputs, &event->cdevice);
        break;
    default:
        break;
    }
    if (in_play && press.action != ACTION_COUNT) {
        inputs->tapped[press.action] = true;
        inputs->is_shuttered ^= press.action == ACTION_SHUTTER;
    }
    return press;
}

NavInput inputs_repeat(Inputs *inputs, Micros now) {
    if (!inputs->gamepad_nav || now < inputs->next_repeat) {
        return NAV_NONE;
    }
    inputs->next_repeat = now + REPEAT_PERIOD;
    return inputs->gamepad_nav;
}

void inputs_release_all(Inputs *inputs) {
    memset(inputs->held, 0, sizeof inputs->held);
    memset(inputs->tapped, 0, sizeof inputs->tapped);
    inputs->mouse_x = inputs->mouse_y = 0;
    release_gamepad(inputs);
}

void inputs_close(Inputs *inputs) {
    for (size_t i = 0; i < GAMEPADS_MAX; i++) {
        if (inputs->gamepads[i]) {
            SDL_GameControllerClose(inputs->gamepads[i]);
        }
    }
}

bool inputs_hold(const Inputs *inputs, Action action) {
    bool held = false;
    for (size_t i = 0; i < TRIGGERS_PER_ACTION; i++) {
        held |= inputs->held[inputs->bindings.triggers[action][i]] ||
                inputs->held[inputs->buttons.triggers[action][i]];
    }
    return held;
}

void inputs_take_back(Inputs *inputs, Action action) {
    for (size_t i = 0; action != ACTION_COUNT && i < TRIGGERS_PER_ACTION; i++) {
        inputs->held[inputs->bindings.triggers[action][i]] =
            inputs->held[inputs->buttons.triggers[action][i]] = false;
        inputs->tapped[action] = false;
    }
    inputs->is_shuttered ^= action == ACTION_SHUTTER;
}

static float stick(const Inputs *inputs, SDL_GameControllerAxis axis) {
    float value = inputs->axes[axis];
    return copysignf(fmaxf(fabsf(value) - DEAD_ZONE, 0) / (1 - DEAD_ZONE), value);
}

static float keys(const Inputs *inputs, Action less, Action more) {
    return (float)(inputs_hold(inputs, more) - inputs_hold(inputs, less));
}

static int8_t stride(float share) {
    return (int8_t)lroundf(CLAMP(share, -1, 1) * INPUT_STRIDE);
}

Controls inputs_controls(Inputs *inputs, const Settings *settings, Micros elapsed) {
    float per_count = TURN_PER_COUNT * (float)settings->sensitivity / 100;
    float swing =
        TURN_PER_SECOND * (float)settings->stick_sensitivity / 100 * (float)MIN(elapsed, SECOND / 5) / SECOND;
    /* Squared, so that a small push aims finely. */
    float across = stick(inputs, SDL_CONTROLLER_AXIS_RIGHTX);
    float down = stick(inputs, SDL_CONTROLLER_AXIS_RIGHTY);
    float turn = inputs->turn_remainder + inputs->mouse_x * per_count +
                 (across * fabsf(across) + keys(inputs, ACTION_TURN_LEFT, ACTION_TURN_RIGHT)) * swing;
    float lowering = (inputs->mouse_y * per_count + down * fabsf(down) * swing / 2) * PITCH_PER_STEP;
    float pitch = inputs->pitch + (settings->invert_look ? lowering : -lowering);
    inputs->pitch = CLAMP(pitch, -PITCH_LIMIT, PITCH_LIMIT);
    inputs->turn_remainder = turn - truncf(turn);
    /* A stick is hard to hold down while pushing it, so one click lasts until the walk ends. */
    inputs->stick_sprints =
        (inputs->stick_sprints || (inputs->prefers_gamepad && inputs->tapped[ACTION_SPRINT])) &&
        stick(inputs, SDL_CONTROLLER_AXIS_LEFTY) < 0;
    Controls controls = {
        .turn = (int32_t)fmodf(turn, 4.0F * ANGLE_QUARTER),
        .pitch = (int8_t)lroundf(inputs->pitch),
        .forward =
            stride(keys(inputs, ACTION_BACK, ACTION_FORWARD) - stick(inputs, SDL_CONTROLLER_AXIS_LEFTY)),
        .strafe = stride(keys(inputs, ACTION_LEFT, ACTION_RIGHT) + stick(inputs, SDL_CONTROLLER_AXIS_LEFTX)),
        .fire = inputs_hold(inputs, ACTION_FIRE) || inputs->tapped[ACTION_FIRE],
        .reload = inputs_hold(inputs, ACTION_RELOAD) || inputs->tapped[ACTION_RELOAD],
        .swap = inputs->tapped[ACTION_SWAP],
        .ability = inputs_hold(inputs, ACTION_ABILITY) || inputs->tapped[ACTION_ABILITY],
        .shutter = inputs->is_shuttered,
        .sprint = inputs_hold(inputs, ACTION_SPRINT) || inputs->stick_sprints,
        .use = inputs_hold(inputs, ACTION_USE) || inputs->tapped[ACTION_USE]};
    inputs->mouse_x = inputs->mouse_y = 0;
    memset(inputs->tapped, 0, sizeof inputs->tapped);
    return controls;
}

KeyLabel inputs_label(const Inputs *inputs, Action action) {
    Trigger button = inputs->prefers_gamepad ? inputs->buttons.triggers[action][0] : 0;
    return trigger_label(button ? button : inputs->bindings.triggers[action][0]);
}

KeyLabel inputs_walking_label(const Inputs *inputs) {
    KeyLabel label = {"Left stick"};
    if (!inputs->prefers_gamepad) {
        snprintf(label.text, sizeof label.text, "%.14s %.14s %.14s %.14s",
                 inputs_label(inputs, ACTION_FORWARD).text, inputs_label(inputs, ACTION_LEFT).text,
                 inputs_label(inputs, ACTION_BACK).text, inputs_label(inputs, ACTION_RIGHT).text);
    }
    return label;
}

const char *inputs_confirm_label(const Inputs *inputs) {
    return inputs->prefers_gamepad ? "A" : "Enter";
}
