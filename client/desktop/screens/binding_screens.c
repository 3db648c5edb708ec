/* Choosing which key or gamepad button does what. */
#include "client/desktop/screens/screens.h"

static Bindings *bindings_of(UiState *ui) {
    return ui_screen(ui) == SCREEN_BUTTONS ? &ui->inputs.buttons : &ui->inputs.bindings;
}

static void await_trigger(UiState *ui, int action) {
    ui->rebinding = (Action)action;
}

static void reset(UiState *ui) {
    bindings_reset(bindings_of(ui), &ui->settings);
}

static void add_action(UiState *ui, Action action, const char *prompt, const char *way_out) {
    const Trigger *triggers = bindings_of(ui)->triggers[action];
    MenuItem *item = menu_choice(&ui->menu, action_label(action), await_trigger, (int)action);
    if (ui->rebinding == action) {
        menu_describe(item, "%s", prompt);
        item->help = way_out;
    } else {
        menu_describe(item, "%.40s%s%.40s", trigger_label(triggers[0]).text, triggers[1] ? "  or  " : "",
                      triggers[1] ? trigger_label(triggers[1]).text : "");
    }
}

void screen_keys(UiState *ui) {
    menu_begin(&ui->menu, "KEYS");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        add_action(ui, action, "Press a key or mouse button...",
                   ui->inputs.prefers_gamepad ? "B leaves it as it is" : "Esc leaves it as it is");
    }
    menu_button(&ui->menu, "Restore the usual keys", reset);
    add_back(ui);
}

void screen_buttons(UiState *ui) {
    menu_begin(&ui->menu, "GAMEPAD");
    /* The sticks walk and turn, so those actions come last. */
    for (unsigned i = 0; i < ACTION_COUNT; i++) {
        add_action(ui, (Action)((ACTION_FIRE + i) % ACTION_COUNT), "Press a button or pull a trigger...",
                   ui->inputs.prefers_gamepad ? "Start leaves it as it is" : "Esc leaves it as it is");
    }
    menu_button(&ui->menu, "Restore the usual buttons", reset);
    add_back(ui);
}

void screen_take_binding(UiState *ui, Press press) {
    Bindings *bindings = bindings_of(ui);
    bool fits = press.trigger && trigger_device(press.trigger) == bindings->device && !press.is_menu_key;
    if (fits) {
        bindings_assign(bindings, &ui->settings, ui->rebinding, press.trigger);
        /* A direction that is still held must not go on to move the selection. */
        inputs_release_all(&ui->inputs);
    }
    if (fits || press.is_menu_key || press.nav == NAV_BACK) {
        ui->rebinding = ACTION_COUNT;
    }
}
