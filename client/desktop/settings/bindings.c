#include "client/desktop/settings/bindings.h"

#include <utf8proc.h>

#define SEPARATOR " or "
#define UNBOUND "None"

typedef struct BindingOption {
    size_t offset, given_offset;
    const char *name, *usual;
} BindingOption;

static const struct {
    BindingOption options[DEVICE_COUNT];
    const char *label;
} actions[ACTION_COUNT] = {
#define ACTION(action, field, name, keys, buttons, label)                                                    \
    {{{offsetof(Settings, key_##field), offsetof(Settings, key_##field##_given), "key-" name, keys},         \
      {offsetof(Settings, pad_##field), offsetof(Settings, pad_##field##_given), "pad-" name, buttons}},     \
     label},
#include "client/desktop/settings/actions.def"
#undef ACTION
};

/* In SDL's order. Start always opens the menu, and the guide button is the system's, so neither has a name.
 */
static const char *const pad_names[TRIGGER_COUNT - TRIGGER_PAD] = {
    "A",           "B",
    "X",           "Y",
    "Back",        NULL,
    NULL,          "L3",
    "R3",          "LB",
    "RB",          "D-pad up",
    "D-pad down",  "D-pad left",
    "D-pad right", "Share",
    "Paddle 1",    "Paddle 2",
    "Paddle 3",    "Paddle 4",
    "Touchpad",    [TRIGGER_LEFT_LEVER - TRIGGER_PAD] = "LT",
    "RT"};

static const char *const button_names[] = {"",        "Left Click", "Middle Click", "Right Click",
                                           "Mouse 4", "Mouse 5",    "Mouse Wheel"};

/* Empty if it cannot be bound. */
static const char *trigger_name(Trigger trigger) {
    if (trigger >= TRIGGER_PAD) {
        return pad_names[trigger - TRIGGER_PAD] ? pad_names[trigger - TRIGGER_PAD] : "";
    }
    return trigger == 0               ? UNBOUND
           : trigger >= TRIGGER_MOUSE ? button_names[trigger - TRIGGER_MOUSE]
                                      : SDL_GetScancodeName((SDL_Scancode)trigger);
}

static bool parse_trigger(Device device, const char *name, Trigger *trigger) {
    for (*trigger = 0; *trigger < TRIGGER_COUNT; ++*trigger) {
        if (name[0] && (*trigger == 0 || trigger_device(*trigger) == device) &&
            SDL_strcasecmp(name, trigger_name(*trigger)) == 0) {
            return *trigger != SDL_SCANCODE_ESCAPE;
        }
    }
    return false;
}

static bool parse_keys(Device device, const char *text, const char *example, Trigger triggers[2],
                       Problem *problem) {
    char first[BINDING_SIZE];
    text_copy(first, sizeof first, text);
    char *second = first;
    while (*second && !text_equal_any_case_n(second, SEPARATOR, strlen(SEPARATOR))) {
        second++;
    }
    bool has_second = *second != '\0';
    *second = '\0';
    return (strlen(text) < sizeof first && parse_trigger(device, text_trim(first), &triggers[0]) &&
            (!has_second || parse_trigger(device, text_trim(second + strlen(SEPARATOR)), &triggers[1]))) ||
           problem_set(problem, "\"%s\" names no %s that can be bound. Give one or two, as in \"%s\"", text,
                       device == DEVICE_GAMEPAD ? "button" : "key", example);
}

bool bindings_check(const char *text, Problem *problem) {
    return parse_keys(DEVICE_KEYBOARD, text, actions[ACTION_FORWARD].options[DEVICE_KEYBOARD].usual,
                      (Trigger[2]){0}, problem);
}

bool bindings_check_buttons(const char *text, Problem *problem) {
    return parse_keys(DEVICE_GAMEPAD, text, actions[ACTION_FIRE].options[DEVICE_GAMEPAD].usual,
                      (Trigger[2]){0}, problem);
}

static const BindingOption *option_of(const Bindings *bindings, Action action) {
    return &actions[action].options[bindings->device];
}

static bool is_chosen(const Bindings *bindings, const Settings *settings, Action action) {
    return *(const bool *)((const char *)settings + option_of(bindings, action)->given_offset);
}

static bool is_taken(const Bindings *bindings, const Settings *settings, Trigger trigger) {
    for (Action action = 0; trigger && action < ACTION_COUNT; action++) {
        const Trigger *triggers = bindings->triggers[action];
        if (is_chosen(bindings, settings, action) && (triggers[0] == trigger || triggers[1] == trigger)) {
            return true;
        }
    }
    return false;
}

/* The letters nearest the left hand come first. */
static Trigger spare_key(const Bindings *bindings) {
    for (const char *letter = "GVXZBHYNUJIKOLP"; *letter; letter++) {
        Trigger trigger = SDL_SCANCODE_A + (*letter - 'A');
        if (bindings_action(bindings, trigger) == ACTION_COUNT) {
            return trigger;
        }
    }
    return 0;
}

/* A file may be older than an action, and have given that action's usual key to something else. */
static void yield_usual_keys(Bindings *bindings, const Settings *settings, Action action) {
    Trigger *triggers = bindings->triggers[action];
    if (is_taken(bindings, settings, triggers[1])) {
        triggers[1] = 0;
    }
    if (is_taken(bindings, settings, triggers[0])) {
        triggers[0] = triggers[1] || bindings->device == DEVICE_GAMEPAD ? triggers[1] : spare_key(bindings);
        triggers[1] = 0;
    }
}

bool bindings_read(const Settings *settings, Device device, Bindings *bindings, Problem *problem) {
    *bindings = (Bindings){.device = device};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const char *given = (const char *)settings + option_of(bindings, action)->offset;
        if (!parse_keys(device, given, option_of(bindings, action)->usual, bindings->triggers[action],
                        problem)) {
            return problem_set(problem, "%s: %s", option_of(bindings, action)->name, problem->text);
        }
    }
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (!is_chosen(bindings, settings, action)) {
            yield_usual_keys(bindings, settings, action);
        }
    }
    return true;
}

static void write_action(const Bindings *bindings, Settings *settings, Action action) {
    const Trigger *triggers = bindings->triggers[action];
    snprintf((char *)settings + option_of(bindings, action)->offset, BINDING_SIZE, "%s%s%s",
             trigger_name(triggers[0]), triggers[1] ? SEPARATOR : "",
             triggers[1] ? trigger_name(triggers[1]) : "");
}

void bindings_assign(Bindings *bindings, Settings *settings, Action action, Trigger trigger) {
    Trigger old = bindings->triggers[action][0];
    for (Action other = 0; other < ACTION_COUNT; other++) {
        Trigger *triggers = bindings->triggers[other];
        if (triggers[0] == trigger || triggers[1] == trigger) {
            triggers[triggers[1] == trigger] = triggers[0] == trigger || other == action ? old : 0;
            if (!triggers[0]) {
                triggers[0] = triggers[1];
                triggers[1] = 0;
            }
            write_action(bindings, settings, other);
        }
    }
    bindings->triggers[action][0] = trigger;
    write_action(bindings, settings, action);
}

void bindings_reset(Bindings *bindings, Settings *settings) {
    for (Action action = 0; action < ACTION_COUNT; action++) {
        text_copy((char *)settings + option_of(bindings, action)->offset, BINDING_SIZE,
                  option_of(bindings, action)->usual);
    }
    Problem unused;
    bindings_read(settings, bindings->device, bindings, &unused);
}

Action bindings_action(const Bindings *bindings, Trigger trigger) {
    for (Action action = 0; trigger && action < ACTION_COUNT; action++) {
        if (bindings->triggers[action][0] == trigger || bindings->triggers[action][1] == trigger) {
            return action;
        }
    }
    return ACTION_COUNT;
}

Trigger trigger_of(const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        /* The settings could hold neither a key with no name nor the key in Escape's usual place. */
        SDL_Scancode place = event->key.keysym.scancode;
        return SDL_GetScancodeName(place)[0] && place != SDL_SCANCODE_ESCAPE ? (Trigger)place : 0;
    }
    if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) {
        Trigger trigger = TRIGGER_PAD + event->cbutton.button;
        return trigger < TRIGGER_LEFT_LEVER && trigger_name(trigger)[0] ? trigger : 0;
    }
    if (event->type == SDL_MOUSEWHEEL) {
        return event->wheel.y != 0 ? TRIGGER_WHEEL : 0;
    }
    bool is_button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    return is_button && event->button.button <= SDL_BUTTON_X2 ? TRIGGER_MOUSE + event->button.button : 0;
}

KeyLabel trigger_label(Trigger trigger) {
    SDL_Keycode key =
        trigger > 0 && trigger < TRIGGER_MOUSE ? SDL_GetKeyFromScancode((SDL_Scancode)trigger) : 0;
    /* The font has Latin, Greek and Cyrillic. Keyboards for other scripts carry the Latin letters too. */
    bool is_printable = key > ' ' && key < 0x460 && key != SDLK_DELETE;
    KeyLabel label;
    text_copy(label.text, sizeof label.text,
              is_printable ? SDL_GetKeyName(utf8proc_toupper(key)) : trigger_name(trigger));
    return label;
}

const char *action_label(Action action) {
    return actions[action].label;
}
