#include "client/desktop/screens/screens.h"

void screen_list(UiState *ui) {
    static ItemAction *const lists[] = {
#define SCREEN(id, list) list,
#include "client/desktop/screens/screens.def"
    };
    lists[ui_screen(ui)](ui);
}

void screen_without_menu(UiState *ui) {
    menu_begin(&ui->menu, "");
}

ModeTitle mode_title(Mode mode) {
    ModeTitle title;
    text_copy(title.text, sizeof title.text, mode_rules(mode)->name);
    title.text[0] = (char)SDL_toupper(title.text[0]);
    return title;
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
    menu_button(&ui->menu, "Back", ui_back);
}
