/* Saved games, and the high scores that they hold. */
#include "client/desktop/hud/score_table.h"
#include "client/desktop/screens/screens.h"

#include <inttypes.h>
#include <time.h>

static void choose_save(void *owner, int index) {
    ((Shell *)owner)->chosen_save = (size_t)index;
    shell_open(owner, SCREEN_SAVE);
}

static void describe(MenuItem *item, const Save *save) {
    const HeroSummary *hero = &save->summary.hero;
    time_t saved_at = (time_t)save->summary.saved_at;
    struct tm local;
    if (save->damage.text[0] || !localtime_r(&saved_at, &local)) {
        text_clean(item->label, sizeof item->label, save->folder_name);
        menu_describe(item, "Cannot be read");
        return;
    }
    strftime(item->label, sizeof item->label, "%d %b %Y, %H:%M", &local);
    if (save->summary.has_hero && hero->is_alive) {
        menu_describe(item, "Depth %d, level %d, score %" PRId64, hero->depth, hero->level, hero->score);
    } else {
        menu_describe(item, "Round %" PRIu32 ", with a new hero", save->summary.round);
    }
}

void screen_saves(Shell *shell) {
    Menu *menu = &shell->menu;
    const SaveList *list = chore_result(shell->saves);
    menu_begin(menu, "CONTINUE");
    if (!list) {
        return;
    }
    if (shell->profile.is_guest) {
        menu_add(menu, ITEM_NOTE,
                 "Another window has your heroes. Close it, then start Gloam again to continue a game.");
    } else if (list->count == 0) {
        menu_add(menu, ITEM_NOTE,
                 "No saved games yet. Every game that you start or host saves itself, and appears here.");
    }
    for (size_t i = 0; i < list->count && !shell->profile.is_guest; i++) {
        describe(menu_button(menu, "", choose_save, (int)i), &list->saves[i]);
    }
    add_back(shell);
}

static const Save *chosen_save(const Shell *shell) {
    return &((const SaveList *)chore_result(shell->saves))->saves[shell->chosen_save];
}

static void add_summary(Shell *shell) {
    MenuItem summary = {0};
    describe(&summary, chosen_save(shell));
    menu_add(&shell->menu, ITEM_NOTE, "%.200s. %s.", summary.label, summary.detail);
}

static void continue_save(void *owner, int kind) {
    Shell *shell = owner;
    shell_plan(shell, (VisitKind)kind);
    shell->plan.save = save_folder(&shell->profile, chosen_save(shell));
    shell->plan.has_seed = false;
    if (kind == VISIT_HOST) {
        shell_open(shell, SCREEN_HOST);
    } else {
        shell_start_visit(shell, 0);
    }
}

void screen_save(Shell *shell) {
    Menu *menu = &shell->menu;
    const Save *save = chosen_save(shell);
    menu_begin(menu, "SAVED GAME");
    add_summary(shell);
    add_problem(shell, &save->damage);
    if (!save->damage.text[0]) {
        menu_button(menu, "Play it solo", continue_save, VISIT_SOLO);
        menu_button(menu, "Host it", continue_save, VISIT_HOST)->help =
            "Friends who played it before get their heroes back";
        add_companions(shell);
    }
    menu_button(menu, "Delete it...", shell_open, SCREEN_DELETE_SAVE);
    add_back(shell);
}

static void delete_save(void *owner, int unused) {
    Shell *shell = owner;
    if (save_delete(&shell->profile, chosen_save(shell), &shell->complaint)) {
        /* Back past the game's own screen, to a list that is read afresh. */
        chore_finish(&shell->saves);
        shell->depth--;
        shell_back(shell, unused);
        shell_toast(shell, "The game is deleted");
    }
}

void screen_delete_save(Shell *shell) {
    Menu *menu = &shell->menu;
    menu_begin(menu, "DELETE?");
    add_summary(shell);
    menu_add(menu, ITEM_NOTE, "Its heroes, map and high scores will be gone for good.")->colour =
        INK_PARCHMENT;
    add_problem(shell, &shell->complaint);
    menu_button(menu, "No, keep it", shell_back, 0);
    menu_button(menu, "Yes, delete it", delete_save, 0);
}

void screen_high_scores(Shell *shell) {
    const SaveList *list = chore_result(shell->saves);
    menu_begin(&shell->menu, "HIGH SCORES");
    menu_add(&shell->menu, ITEM_NOTE,
             list && list->high_scores.count == 0 ? "No run has ended yet in your own games."
                                                  : "The best runs in all of your own games.");
    add_back(shell);
}

void screen_draw_high_scores(const Shell *shell, const Canvas *canvas) {
    const SaveList *list = chore_result(shell->saves);
    Box window = menu_window(&shell->menu);
    if (list && list->high_scores.count > 0) {
        score_table_draw(canvas, (Point){window.x, window.y + 90}, window.width, &list->high_scores);
    }
}
