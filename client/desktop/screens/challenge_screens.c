/* What brings a player back: tiers, the daily maze and high scores. */
#include "client/desktop/hud/parts.h"
#include "client/desktop/screens/screens.h"
#include "common/os/clock.h"

#include <inttypes.h>

ModeTitle tier_suffix(int number) {
    ModeTitle suffix = {""};
    if (number != 0) {
        snprintf(suffix.text, sizeof suffix.text, ", tier %d", number);
    }
    return suffix;
}

void add_tier(UiState *ui) {
    Tier chosen = tier_numbered(ui->plan.tier);
    const TierRow *row = tier_row(chosen);
    MenuItem *item = menu_add(&ui->menu, ITEM_SLIDER, "Tier %d", row->number);
    item->number = &ui->plan.tier;
    item->lowest = TIER_EASIEST;
    item->highest = TIER_HARDEST;
    item->step = 1;
    item->help = "Left forgives. Each step to the right of Normal adds a rule";
    menu_describe(item, "%s", row->title);
    char rules[sizeof item->label] = "";
    for (int number = TIER_HARDEST; number >= TIER_EASIEST; number--) {
        size_t length = strlen(rules);
        if (number != 0 && tier_includes(chosen, tier_numbered(number))) {
            snprintf(rules + length, sizeof rules - length, "%s. ", tier_row(tier_numbered(number))->words);
        }
    }
    if (rules[0]) {
        menu_add(&ui->menu, ITEM_NOTE, "%s", rules)->colour = row->number > 0 ? INK_EMBER : INK_MOSS;
    }
}

static const Records *gathered_records(const UiState *ui) {
    const SaveList *list = task_result(ui->saves);
    return list ? &list->records : NULL;
}

static void add_records_warning(UiState *ui) {
    if (gathered_records(ui)) {
        add_problem(ui, &gathered_records(ui)->warning);
    }
}

static void plan_daily(UiState *ui, int kind) {
    ui_plan(ui, (GameSessionKind)kind);
    ui->plan.mode = MODE_EXPEDITION;
    ui->plan.day = day_of(clock_unix_seconds());
    ui_open(ui, kind == SESSION_SOLO ? SCREEN_SOLO : SCREEN_HOST);
}

void screen_daily(UiState *ui) {
    Menu *menu = &ui->menu;
    const Records *records = gathered_records(ui);
    Day today = day_of(clock_unix_seconds());
    menu_begin(menu, "DAILY MAZE");
    menu_add(
        menu, ITEM_NOTE,
        "Everybody has the same maze on %s. Try it as often as you like. The next comes at midnight, UTC.",
        day_text(today).text);
    menu_choice(menu, "Play it solo", plan_daily, SESSION_SOLO);
    menu_choice(menu, "Host it", plan_daily, SESSION_HOST);
    add_back(ui);
    add_records_warning(ui);
    for (int number = TIER_HARDEST; records && number >= TIER_EASIEST; number--) {
        const RecordBoard *board =
            records_find(records, (Board){MODE_EXPEDITION, tier_numbered(number), today});
        if (board && board->own.count > 0) {
            const ScoreRow *best = board->own.rows;
            menu_add(menu, ITEM_NOTE, "Your best today at %s: %" PRId64 ", %s depth %d.",
                     tier_row(board->board.tier)->title, best->score, best->is_won ? "won, to" : "to",
                     best->depth)
                ->colour = INK_FLAME;
        }
    }
}

/* NULL if there is none. */
static const RecordBoard *shown_board(const UiState *ui) {
    const Records *records = gathered_records(ui);
    return records && records->count > 0 ? &records->boards[ui->score_pages_turned % records->count] : NULL;
}

static void show_next_board(UiState *ui) {
    ui->score_pages_turned++;
}

static void show_whose(UiState *ui) {
    ui->shows_all_scores = !ui->shows_all_scores;
}

void screen_high_scores(UiState *ui) {
    Menu *menu = &ui->menu;
    const RecordBoard *board = shown_board(ui);
    menu_begin(menu, "HIGH SCORES");
    add_records_warning(ui);
    if (board) {
        MenuItem *item = menu_button(menu, "Table", show_next_board);
        item->cycles = true;
        item->help = "Each mode, tier and daily maze has its own. The latest that you played comes first";
        menu_describe(item, "< %s >", board_title(board->board).text);
        item = menu_button(menu, "Whose", show_whose);
        item->cycles = true;
        item->help = "Yours are from all your saves, and every server that you have joined";
        menu_describe(item, "< %s >", ui->shows_all_scores ? "Also those who played in your games" : "Yours");
    } else if (gathered_records(ui)) {
        menu_add(menu, ITEM_NOTE, "None of your runs has ended yet.");
    }
    add_back(ui);
}

void screen_draw_high_scores(const UiState *ui, const Canvas *canvas) {
    const RecordBoard *board = shown_board(ui);
    Box window = menu_window(&ui->menu);
    if (board) {
        Box last = ui->menu.items[ui->menu.count - 1].box;
        score_table_draw(canvas, (Point){window.x, last.y + last.height + 12}, window.width,
                         ui->shows_all_scores ? &board->everybody : &board->own);
    }
}
