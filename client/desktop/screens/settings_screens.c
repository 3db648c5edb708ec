/* Settings and keys. Changes show at once, and are saved on leaving the screen. */
#include "client/desktop/screens/screens.h"

/* Higher caps can be set in the file. */
#define SLIDER_FRAME_CAP 360

static MenuItem *add_switch(Shell *shell, const char *label, bool *setting) {
    MenuItem *item = menu_add(&shell->menu, ITEM_SWITCH, "%s", label);
    item->flag = setting;
    item->help = settings_spec(&shell->settings, setting)->help;
    return item;
}

void screen_settings(Shell *shell) {
    Menu *menu = &shell->menu;
    Settings *settings = &shell->settings;
    menu_begin(menu, "SETTINGS");
    add_name_field(shell)->help = shell->visit ? "A new name counts from your next game" : NULL;
    add_slider(shell, "Volume", &settings->volume, 5, "%");

    menu_add(menu, ITEM_HEADING, "CONTROLS");
    menu_button(menu, "Keys...", shell_open, SCREEN_KEYS);
    add_slider(shell, "Mouse sensitivity", &settings->sensitivity, 5, "%");
    add_slider(shell, "Stick and key turning", &settings->stick_sensitivity, 10, "%");
    add_switch(shell, "Inverted look", &settings->invert_look);
    add_switch(shell, "Remote desktop mouse", &settings->warp_mouse);

    menu_add(menu, ITEM_HEADING, "PICTURE");
    add_switch(shell, "Full screen", &settings->full_screen);
    add_slider(shell, "Field of view", &settings->field_of_view, 5, "\u00b0");
    add_slider(shell, "Render scale", &settings->render_scale, 5, "%");
    MenuItem *cap = add_slider(shell, "Frame cap", &settings->frame_cap, 15, "");
    cap->highest = SLIDER_FRAME_CAP;
    if (settings->frame_cap == 0) {
        menu_describe(cap, "Display");
    }
    add_switch(shell, "Vertical sync", &settings->vsync)->help = "Stops tearing. Counts from the next start";
    add_switch(shell, "ASCII look", &settings->ascii);

    menu_add(menu, ITEM_HEADING, "COMFORT");
    add_slider(shell, "HUD size", &settings->hud_size, 10, "%");
    add_switch(shell, "Bob", &settings->bob);
    add_switch(shell, "Flashes", &settings->flashes);
    add_switch(shell, "Small map", &settings->minimap);
    add_switch(shell, "Hints", &settings->hints);
    add_back(shell);
}

static void carry_on(void *owner, int unused) {
    shell_back(owner, unused);
    shell_start_asked(owner, unused);
}

void screen_skipped(Shell *shell) {
    Menu *menu = &shell->menu;
    const Settings *settings = &shell->settings;
    menu_begin(menu, "SETTINGS SKIPPED");
    menu_add(menu, ITEM_NOTE,
             "Some of your settings could not be used, so the defaults apply. The file keeps what you wrote:")
        ->colour = INK_PARCHMENT;
    MenuItem *file = menu_add(menu, ITEM_NOTE, "%s", "");
    text_clean(file->label, sizeof file->label, settings->config);
    file->colour = INK_SPRING;
    menu_button(menu, "Carry on", carry_on, 0);
    for (size_t i = 0; i < MIN(settings->skipped_count, SKIPPED_KEPT); i++) {
        Problem fault = settings->skipped[i];
        size_t named = strlen(settings->config);
        if (strncmp(fault.text, settings->config, named) == 0) {
            const char *rest = fault.text + named;
            problem_set(&fault, "%s%s", *rest == ',' ? "" : "it", rest + (*rest == ',' ? 2 : 0));
        }
        add_problem(shell, &fault);
    }
    if (settings->skipped_count > SKIPPED_KEPT) {
        menu_add(menu, ITEM_NOTE, "And %zu more.", settings->skipped_count - SKIPPED_KEPT);
    }
}

static void await_key(void *owner, int action) {
    ((Shell *)owner)->rebinding = (Action)action;
}

static void reset_keys(void *owner, int unused) {
    (void)unused;
    Shell *shell = owner;
    bindings_reset(&shell->inputs.bindings, &shell->settings);
}

void screen_keys(Shell *shell) {
    Menu *menu = &shell->menu;
    menu_begin(menu, "KEYS");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const Trigger *triggers = shell->inputs.bindings.triggers[action];
        MenuItem *item = menu_button(menu, action_label(action), await_key, (int)action);
        if (shell->rebinding == action) {
            menu_describe(item, "Press a key or mouse button...");
        } else {
            menu_describe(item, "%.40s%s%.40s", trigger_label(triggers[0]).text, triggers[1] ? "  or  " : "",
                          triggers[1] ? trigger_label(triggers[1]).text : "");
        }
    }
    menu_button(menu, "Restore the usual keys", reset_keys, 0);
    add_back(shell);
}

void screen_take_binding(Shell *shell, const SDL_Event *event, Press press) {
    bool is_down = (event->type == SDL_KEYDOWN && !event->key.repeat) || event->type == SDL_MOUSEBUTTONDOWN;
    if (press.nudge == NUDGE_BACK) {
        shell->rebinding = ACTION_COUNT;
    } else if (is_down && trigger_of(event)) {
        bindings_assign(&shell->inputs.bindings, &shell->settings, shell->rebinding, trigger_of(event));
        shell->rebinding = ACTION_COUNT;
    }
}
