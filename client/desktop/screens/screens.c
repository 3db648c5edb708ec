#include "client/desktop/screens/screens.h"

void screen_list(UiState *ui) {
    static void (*const lists[SCREEN_COUNT])(UiState *) = {
        [SCREEN_TITLE] = screen_title,
        [SCREEN_SOLO] = screen_solo,
        [SCREEN_HOST] = screen_host,
        [SCREEN_SAVES] = screen_saves,
        [SCREEN_SAVE] = screen_save,
        [SCREEN_DELETE_SAVE] = screen_delete_save,
        [SCREEN_HIGH_SCORES] = screen_high_scores,
        [SCREEN_RECORDINGS] = screen_recordings,
        [SCREEN_OPENING_RECORDING] = screen_opening_recording,
        [SCREEN_JOIN] = screen_join,
        [SCREEN_LAN] = screen_lan,
        [SCREEN_SETTINGS] = screen_settings,
        [SCREEN_KEYS] = screen_keys,
        [SCREEN_SKIPPED] = screen_skipped,
        [SCREEN_CONNECTING] = screen_connecting,
        [SCREEN_PASSWORD] = screen_password,
        [SCREEN_KEY_CHANGED] = screen_key_changed,
        [SCREEN_TRUST_KEY] = screen_trust_key,
        [SCREEN_FAILED] = screen_failed,
        [SCREEN_PAUSE] = screen_pause,
    };
    menu_begin(&ui->menu, "");
    if (lists[ui_screen(ui)]) {
        lists[ui_screen(ui)](ui);
    }
}

MenuItem *add_slider(UiState *ui, const char *label, int *setting, int step, const char *unit) {
    const OptionSpec *spec = settings_spec(&ui->settings, setting);
    MenuItem *item = menu_add(&ui->menu, ITEM_SLIDER, "%s", label);
    item->number = setting;
    item->lowest = (int)spec->lowest;
    item->highest = (int)spec->highest;
    item->step = step;
    item->help = spec->help;
    menu_describe(item, "%d%s", *setting, unit);
    return item;
}

MenuItem *add_name_field(UiState *ui) {
    return menu_field(&ui->menu, "Your name", (TextField){ui->settings.name, NAME_SIZE, false}, "");
}

void add_companions(UiState *ui) {
    add_slider(ui, "Companions", &ui->settings.companions, 1, "")->help =
        "Bots who fight at your side, and revive you";
}

void add_problem(UiState *ui, const Problem *problem) {
    if (problem->text[0]) {
        MenuItem *note = menu_add(&ui->menu, ITEM_NOTE, "%s", "");
        text_clean(note->label, sizeof note->label, problem->text);
        note->label[0] = (char)SDL_toupper(note->label[0]);
        note->colour = 0xffff8f80U;
    }
}

void add_back(UiState *ui) {
    menu_button(&ui->menu, "Back", ui_back, 0);
}
