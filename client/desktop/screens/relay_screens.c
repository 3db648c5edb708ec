/* The games that relays list, and the player's choice of relays. */
#include "client/desktop/screens/screens.h"

#define GAMES_ON_JOIN_SCREEN 3
#define GAMES_PER_PAGE 50
#define STAR " \u2605"

static const char *name_of(const GameListRow *row) {
    return row->game.status.name[0] ? row->game.status.name : "Unnamed game";
}

static void choose_game(UiState *ui, int index) {
    ui->browsing.chosen = ui->games.rows[index];
    ui_open(ui, SCREEN_LISTED_GAME);
}

static GameSummary summary_of(const GameListRow *row) {
    const ServerStatus *status = &row->game.status;
    if (!row->is_online) {
        return (GameSummary){"Offline"};
    }
    if (!status->is_private) {
        return game_summary(status, row->game.ping);
    }
    GameSummary summary;
    snprintf(summary.text, sizeof summary.text, "Invitation only, %d of %d players", status->players,
             status->capacity);
    return summary;
}

/* The star is not beside the name, where a host could put one of its own. */
static void add_game(UiState *ui, size_t index) {
    const GameListRow *row = &ui->games.rows[index];
    menu_describe(menu_choice(&ui->menu, name_of(row), choose_game, (int)index), "%s%s", summary_of(row).text,
                  row->is_favourite ? STAR : "");
}

static bool is_any_relay(const UiState *ui, BrowsedState state) {
    bool is_any = false;
    for (size_t i = 0; i < relay_browser_count(ui->games.browser); i++) {
        is_any |= relay_browser_relay(ui->games.browser, i)->state == state;
    }
    return is_any;
}

static const char *why_no_games(const UiState *ui) {
    return ui->games.bookmarks.relay_count == 0 ? "Add a relay to see the games that it lists"
           : is_any_relay(ui, BROWSED_ASKING)   ? "Asking your relays..."
           : is_any_relay(ui, BROWSED_ANSWERS)  ? "Your relays list no games just now"
                                                : "None of your relays answers";
}

static void add_relays_button(UiState *ui) {
    MenuItem *item = menu_choice(&ui->menu, "Relays", ui_open, SCREEN_RELAYS);
    item->help = "Add and remove the relays whose games you see";
    size_t count = ui->games.bookmarks.relay_count;
    menu_describe(item, count > 0 ? "%zu added" : "None added", count);
}

static void add_first_games(UiState *ui) {
    const GameList *games = &ui->games;
    if (games->bookmarks.relay_count == 0 && games->count == 0) {
        menu_choice(&ui->menu, "Internet games", ui_open, SCREEN_RELAYS)->help = why_no_games(ui);
        return;
    }
    menu_add(&ui->menu, ITEM_HEADING, "INTERNET GAMES");
    for (size_t i = 0; i < MIN(games->count, GAMES_ON_JOIN_SCREEN); i++) {
        add_game(ui, i);
    }
    if (games->count == 0) {
        menu_add(&ui->menu, ITEM_NOTE, "%s.", why_no_games(ui));
    } else if (games->count > GAMES_ON_JOIN_SCREEN) {
        menu_describe(menu_choice(&ui->menu, "All games", ui_open, SCREEN_LISTED_GAMES), "%zu online",
                      games->online_count);
    }
    add_relays_button(ui);
}

/* Games come and go, and a selection below them must stay on its item. */
void add_listed_games(UiState *ui) {
    Menu *menu = &ui->menu;
    size_t first = menu->count;
    size_t before = ui->browsing.join_items;
    add_first_games(ui);
    ui->browsing.join_items = menu->count - first;
    if (before > 0 && menu->selected + 1 >= first + before) {
        menu->selected = menu->selected + ui->browsing.join_items - before;
    }
}

static bool holds_any_case(const char *text, const char *part) {
    while (*text && !text_equal_any_case_n(text, part, strlen(part))) {
        text++;
    }
    return *text || !*part;
}

static void turn_to_page(UiState *ui, int page) {
    ui->browsing.page = (size_t)page;
    menu_reset(&ui->menu, 1);
}

void screen_listed_games(UiState *ui) {
    Menu *menu = &ui->menu;
    Browsing *browsing = &ui->browsing;
    const GameList *games = &ui->games;
    menu_begin(menu, "INTERNET GAMES");
    menu_field(menu, "Search", (TextField){browsing->search, sizeof browsing->search, false},
               "Part of a name");
    size_t found = 0;
    for (size_t i = 0; i < games->count; i++) {
        found += holds_any_case(name_of(&games->rows[i]), browsing->search);
    }
    size_t page_count = (found + GAMES_PER_PAGE - 1) / GAMES_PER_PAGE;
    size_t page = browsing->page < page_count ? browsing->page : 0;
    for (size_t i = 0, seen = 0; i < games->count; i++) {
        if (holds_any_case(name_of(&games->rows[i]), browsing->search) && seen++ / GAMES_PER_PAGE == page) {
            add_game(ui, i);
        }
    }
    if (found == 0) {
        menu_add(menu, ITEM_NOTE, "%s.",
                 games->count > 0 ? "No game has that in its name" : why_no_games(ui));
    } else if (page_count > 1) {
        menu_describe(menu_choice(menu, "More games", turn_to_page, (int)((page + 1) % page_count)),
                      "Page %zu of %zu", page + 1, page_count);
    }
    add_back(ui);
}

/* The chosen game as it is now. */
static GameListRow chosen_game(const UiState *ui) {
    GameListRow chosen = ui->browsing.chosen;
    const Fingerprint *server = &ui->browsing.chosen.game.status.fingerprint;
    chosen.is_online = false;
    chosen.is_favourite = relay_bookmarks_has_favourite(&ui->games.bookmarks, server);
    for (const GameListRow *row = ui->games.rows; row < ui->games.rows + ui->games.count; row++) {
        if (row->is_online && fingerprint_equal(&row->game.status.fingerprint, server) &&
            (!chosen.is_online || row->relay == ui->browsing.chosen.relay)) {
            chosen = *row;
        }
    }
    return chosen;
}

static void join_chosen(UiState *ui, int spectates) {
    GameListRow row = chosen_game(ui);
    if (row.is_online) {
        join_destination(ui, game_list_destination(&ui->games, &row), spectates);
    }
}

static void set_favourite(UiState *ui, int is_wanted) {
    GameListRow row = chosen_game(ui);
    ui->form_error.text[0] = '\0';
    game_list_set_favourite(&ui->games, &row.game.status, is_wanted, &ui->form_error);
}

void screen_listed_game(UiState *ui) {
    Menu *menu = &ui->menu;
    GameListRow row = chosen_game(ui);
    const ServerStatus *status = &row.game.status;
    menu_begin(menu, "INTERNET GAME");
    menu_add(menu, ITEM_NOTE, "%s", name_of(&row))->colour = INK_EMBER;
    if (row.is_online) {
        menu_describe(menu_choice(menu, "Join", join_chosen, false), "%s", summary_of(&row).text);
        menu_choice(menu, "Watch", join_chosen, true)->help = "Join as a spectator";
    } else {
        menu_add(menu, ITEM_NOTE, "None of your relays lists this game just now.");
    }
    menu_choice(menu, row.is_favourite ? "Remove from favourites" : "Add to favourites", set_favourite,
                !row.is_favourite)
        ->help = "Favourites come first, and are known by their keys";
    add_problem(ui, &ui->form_error);
    if (row.is_online) {
        menu_add(menu, ITEM_NOTE, "Gloam %s, through the relay %s.", status->release,
                 way_address_text(&ui->games.bookmarks.relays[row.relay]).text);
    }
    menu_add(menu, ITEM_NOTE, "Its key is %s.", status->fingerprint.text);
    add_back(ui);
}

static void add_typed_relay(UiState *ui) {
    Way relay;
    ui->form_error.text[0] = '\0';
    if (way_parse_relay(ui->browsing.relay, &relay, &ui->form_error) &&
        game_list_set_relay(&ui->games, relay, true, &ui->form_error)) {
        ui->browsing.relay[0] = '\0';
    }
}

/* Its address goes back into the field, so that a slip is undone with one press. */
static void remove_relay(UiState *ui, int index) {
    Way relay = ui->games.bookmarks.relays[index];
    ui->form_error.text[0] = '\0';
    if (game_list_set_relay(&ui->games, relay, false, &ui->form_error)) {
        text_copy(ui->browsing.relay, sizeof ui->browsing.relay, way_address_text(&relay).text);
        menu_reset(&ui->menu, 0);
    }
}

static void describe_relay(MenuItem *item, const BrowsedRelay *relay) {
    if (relay->state == BROWSED_ANSWERS) {
        menu_describe(item, "%zu game%s, %d ms", relay->game_count, relay->game_count == 1 ? "" : "s",
                      (int)(relay->ping / MILLISECOND));
    } else {
        menu_describe(item, "%s",
                      relay->state == BROWSED_ASKING   ? "Asking..."
                      : relay->state == BROWSED_SILENT ? "No answer"
                                                       : "Name not found");
    }
}

void screen_relays(UiState *ui) {
    Menu *menu = &ui->menu;
    const GameList *games = &ui->games;
    menu_begin(menu, "RELAYS");
    MenuItem *field =
        menu_field(menu, "Address", (TextField){ui->browsing.relay, sizeof ui->browsing.relay, false},
                   "HOST or HOST:PORT");
    field->action = add_typed_relay;
    field->help = ui->inputs.prefers_gamepad ? "A opens a keyboard" : "Ctrl+V pastes, and Enter adds";
    menu_button(menu, "Add", add_typed_relay);
    add_problem(ui, &ui->form_error);
    if (games->bookmarks.relay_count == 0) {
        menu_add(menu, ITEM_NOTE,
                 "A relay lists games, and carries them for hosts who cannot forward a port. Anybody can run "
                 "one, and Gloam has none of its own, so ask your friends or community for theirs.");
    } else {
        menu_add(menu, ITEM_HEADING, "YOUR RELAYS");
    }
    for (size_t i = 0; i < games->bookmarks.relay_count; i++) {
        MenuItem *item =
            menu_choice(menu, way_address_text(&games->bookmarks.relays[i]).text, remove_relay, (int)i);
        item->help = "Choose it to remove it";
        if (games->browser) {
            describe_relay(item, relay_browser_relay(games->browser, i));
        }
    }
    add_back(ui);
}
