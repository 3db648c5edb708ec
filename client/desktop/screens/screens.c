#include "client/desktop/screens/screens.h"

void screen_list(Shell *shell) {
    static void (*const lists[SCREEN_COUNT])(Shell *) = {
        [SCREEN_TITLE] = screen_title,
        [SCREEN_SOLO] = screen_solo,
        [SCREEN_HOST] = screen_host,
        [SCREEN_SAVES] = screen_saves,
        [SCREEN_SAVE] = screen_save,
        [SCREEN_DELETE_SAVE] = screen_delete_save,
        [SCREEN_HIGH_SCORES] = screen_high_scores,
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
    menu_begin(&shell->menu, "");
    if (lists[shell_screen(shell)]) {
        lists[shell_screen(shell)](shell);
    }
}

MenuItem *add_slider(Shell *shell, const char *label, int *setting, int step, const char *unit) {
    const OptionSpec *spec = settings_spec(&shell->settings, setting);
    MenuItem *item = menu_add(&shell->menu, ITEM_SLIDER, "%s", label);
    item->number = setting;
    item->lowest = (int)spec->lowest;
    item->highest = (int)spec->highest;
    item->step = step;
    item->help = spec->help;
    menu_describe(item, "%d%s", *setting, unit);
    return item;
}

MenuItem *add_name_field(Shell *shell) {
    return menu_field(&shell->menu, "Your name", (TextField){shell->settings.name, NAME_SIZE, false}, "");
}

void add_companions(Shell *shell) {
    add_slider(shell, "Companions", &shell->settings.companions, 1, "")->help =
        "Bots who fight at your side, and revive you";
}

void add_problem(Shell *shell, const Problem *problem) {
    if (problem->text[0]) {
        MenuItem *note = menu_add(&shell->menu, ITEM_NOTE, "%s", "");
        text_clean(note->label, sizeof note->label, problem->text);
        note->label[0] = (char)SDL_toupper(note->label[0]);
        note->colour = 0xffff8f80U;
    }
}

void add_back(Shell *shell) {
    menu_button(&shell->menu, "Back", shell_back, 0);
}
