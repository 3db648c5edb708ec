/* Saved games. */
#include "client/desktop/screens/screens.h"
#include "common/base/calendar.h"

#include <inttypes.h>

static void choose_save(UiState *ui, int index) {
    ui->chosen_save = (size_t)index;
    ui_open(ui, SCREEN_SAVE);
}

static void describe(MenuItem *item, const Save *save) {
    const HeroSummary *hero = &save->summary.hero;
    CalendarText date = calendar_local(save->summary.saved_at, "%d %b %Y, %H:%M");
    if (save->damage.text[0] || !date.text[0]) {
        text_clean(item->label, sizeof item->label, save->folder_name);
        menu_describe(item, "Cannot be read");
        return;
    }
    text_copy(item->label, sizeof item->label, date.text);
    char kind[2 * NAME_SIZE];
    snprintf(kind, sizeof kind, "%s%s",
             save->summary.day ? "Daily maze" : mode_title(save->summary.mode).text,
             tier_suffix(tier_row(save->summary.tier)->number).text);
    if (save->summary.has_hero && hero->is_alive) {
        menu_describe(item, "%.40s: depth %d, level %d, score %" PRId64, kind, hero->depth, hero->level,
                      hero->score);
    } else if (mode_rules(save->summary.mode)->has_camps) {
        menu_describe(item, "%.40s: a new run", kind);
    } else {
        menu_describe(item, "%.40s: round %" PRIu32 ", with a new hero", kind, save->summary.round);
    }
}

void screen_saves(UiState *ui) {
    Menu *menu = &ui->menu;
    const SaveList *list = task_result(ui->saves);
    menu_begin(menu, "CONTINUE");
    if (!list) {
        return;
    }
    add_problem(ui, &list->records.warning);
    if (ui->profile.is_guest) {
        menu_add(menu, ITEM_NOTE,
                 "Another window has your heroes. Close it, then start Gloam again to continue a game.");
    } else if (list->count == 0) {
        menu_add(menu, ITEM_NOTE,
                 "No saved games yet. Every game that you start or host saves itself, and appears here.");
    }
    for (size_t i = 0; i < list->count && !ui->profile.is_guest; i++) {
        describe(menu_choice(menu, "", choose_save, (int)i), &list->saves[i]);
    }
    add_back(ui);
}

static const Save *chosen_save(const UiState *ui) {
    return &((const SaveList *)task_result(ui->saves))->saves[ui->chosen_save];
}

static void add_summary(UiState *ui) {
    MenuItem summary = {0};
    describe(&summary, chosen_save(ui));
    menu_add(&ui->menu, ITEM_NOTE, "%.200s. %s.", summary.label, summary.detail);
}

static void continue_save(UiState *ui, int kind) {
    ui_plan(ui, (GameSessionKind)kind);
    ui->plan.save = save_folder(&ui->profile, chosen_save(ui));
    ui->plan.has_seed = false;
    if (kind == SESSION_HOST) {
        ui_open(ui, SCREEN_HOST);
    } else {
        ui_start_session(ui);
    }
}

void screen_save(UiState *ui) {
    Menu *menu = &ui->menu;
    const Save *save = chosen_save(ui);
    menu_begin(menu, "SAVED GAME");
    add_summary(ui);
    add_problem(ui, &save->damage);
    if (!save->damage.text[0] && ui->settings.mode_given && (Mode)ui->settings.mode != save->summary.mode) {
        menu_add(menu, ITEM_NOTE,
                 "Gloam was started with --mode %s, so playing this game starts a new maze in that mode.",
                 mode_rules((Mode)ui->settings.mode)->name)
            ->colour = INK_FLAME;
    }
    if (!save->damage.text[0]) {
        menu_choice(menu, "Play it solo", continue_save, SESSION_SOLO);
        menu_choice(menu, "Host it", continue_save, SESSION_HOST)->help =
            "Friends who played it before get their heroes back";
        add_companions(ui);
    }
    menu_choice(menu, "Delete it...", ui_open, SCREEN_DELETE_SAVE);
    add_back(ui);
}

static void delete_save(UiState *ui) {
    if (save_delete(&ui->profile, chosen_save(ui), &ui->form_error)) {
        /* Back past the game's own screen, to a list that is read afresh. */
        task_finish(&ui->saves);
        ui->depth--;
        ui_back(ui);
        ui_toast(ui, "The game is deleted");
    }
}

void screen_delete_save(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "DELETE?");
    add_summary(ui);
    menu_add(menu, ITEM_NOTE, "Its heroes, map and high scores will be gone for good. Your own records stay.")
        ->colour = INK_PARCHMENT;
    add_problem(ui, &ui->form_error);
    menu_button(menu, "No, keep it", ui_back);
    menu_button(menu, "Yes, delete it", delete_save);
}
