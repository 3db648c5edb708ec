#include "client/desktop/settings/bindings.h"

#include <utf8proc.h>

#define SEPARATOR " or "
#define UNBOUND "None"

static const struct {
    size_t offset, given_offset;
    const char *key, *usual, *label;
} actions[ACTION_COUNT] = {
#define ACTION(action, field, key, keys, label)                                                              \
    {offsetof(Settings, field), offsetof(Settings, field##_given), key, keys, label},
#include "client/desktop/settings/actions.def"
#undef ACTION
};

static const char *const button_names[] = {"",        "Left Click", "Middle Click", "Right Click",
                                           "Mouse 4", "Mouse 5",    "Mouse Wheel"};

static const char *trigger_name(Trigger trigger) {
    return trigger == 0               ? UNBOUND
           : trigger >= TRIGGER_MOUSE ? button_names[trigger - TRIGGER_MOUSE]
                                      : SDL_GetScancodeName((SDL_Scancode)trigger);
}

static bool parse_trigger(const char *name, Trigger *trigger) {
    for (*trigger = 0; *trigger < TRIGGER_COUNT; ++*trigger) {
        if (name[0] && SDL_strcasecmp(name, trigger_name(*trigger)) == 0) {
            return *trigger != SDL_SCANCODE_ESCAPE;
        }
    }
    return false;
}

static bool parse_keys(const char *text, const char *example, Trigger triggers[2], Problem *problem) {
    char first[BINDING_SIZE];
    text_copy(first, sizeof first, text);
    char *second = first;
    while (*second && !text_equal_any_case_n(second, SEPARATOR, strlen(SEPARATOR))) {
        second++;
    }
    bool has_second = *second != '\0';
    *second = '\0';
    return (strlen(text) < sizeof first && parse_trigger(text_trim(first), &triggers[0]) &&
            (!has_second || parse_trigger(text_trim(second + strlen(SEPARATOR)), &triggers[1]))) ||
           problem_set(problem, "\"%s\" names no key that can be bound. Give one or two, as in \"%s\"", text,
                       example);
}

bool bindings_check(const char *text, Problem *problem) {
    return parse_keys(text, actions[0].usual, (Trigger[2]){0}, problem);
}

static bool is_chosen(const Settings *settings, Action action) {
    return *(const bool *)((const char *)settings + actions[action].given_offset);
}

static bool is_taken(const Bindings *bindings, const Settings *settings, Trigger trigger) {
    for (Action action = 0; trigger && action < ACTION_COUNT; action++) {
        const Trigger *triggers = bindings->triggers[action];
        if (is_chosen(settings, action) && (triggers[0] == trigger || triggers[1] == trigger)) {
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
        triggers[0] = triggers[1] ? triggers[1] : spare_key(bindings);
        triggers[1] = 0;
    }
}

bool bindings_read(const Settings *settings, Bindings *bindings, Problem *problem) {
    *bindings = (Bindings){0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const char *given = (const char *)settings + actions[action].offset;
        if (!parse_keys(given, actions[action].usual, bindings->triggers[action], problem)) {
            return problem_set(problem, "%s: %s", actions[action].key, problem->text);
        }
    }
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (!is_chosen(settings, action)) {
            yield_usual_keys(bindings, settings, action);
        }
    }
    return true;
}

static void write_action(const Bindings *bindings, Settings *settings, Action action) {
    const Trigger *triggers = bindings->triggers[action];
    snprintf((char *)settings + actions[action].offset, BINDING_SIZE, "%s%s%s", trigger_name(triggers[0]),
             triggers[1] ? SEPARATOR : "", triggers[1] ? trigger_name(triggers[1]) : "");
}

void bindings_assign(Bindings *bindings, Settings *settings, Action action, Trigger trigger) {
    Trigger old = bindings->triggers[action][0];
    for (Action other = 0; other < ACTION_COUNT; other++) {
        Trigger *triggers = bindings->triggers[other];
        if (triggers[0] == trigger || triggers[1] == trigger) {
            triggers[triggers[1] == trigger] = triggers[0] == trigger || other == action ? old : 0;
            write_action(bindings, settings, other);
        }
    }
    bindings->triggers[action][0] = trigger;
    write_action(bindings, settings, action);
}

void bindings_reset(Bindings *bindings, Settings *settings) {
    for (Action action = 0; action < ACTION_COUNT; action++) {
        text_copy((char *)settings + actions[action].offset, BINDING_SIZE, actions[action].usual);
    }
    Problem unused;
    bindings_read(settings, bindings, &unused);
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
        /* A key with no name could not be saved. */
        return SDL_GetScancodeName(event->key.keysym.scancode)[0] ? (Trigger)event->key.keysym.scancode : 0;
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
