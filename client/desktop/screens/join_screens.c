/* Choosing somebody else's game. */
#include "client/desktop/screens/screens.h"

void join_destination(UiState *ui, Destination destination, bool spectates) {
    ui_plan(ui, SESSION_JOIN);
    ui->plan.destination = destination;
    ui->plan.spectates = spectates;
    ui_start_session(ui);
}

static void join_typed(UiState *ui, int spectates) {
    Destination destination;
    if (destination_parse(ui->address, &destination, &ui->form_error)) {
        join_destination(ui, destination, spectates);
    }
}

static void paste_address(UiState *ui) {
    ui->address[0] = '\0';
    text_field_paste((TextField){ui->address, sizeof ui->address, false}, &(TextCursor){0});
}

static void join_recent(UiState *ui, int index) {
    join_destination(ui, ui->recent.servers[index], false);
}

void screen_join(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "JOIN");
    MenuItem *address = menu_field(menu, "Address", (TextField){ui->address, sizeof ui->address, false},
                                   "HOST, HOST:PORT or an invitation");
    address->choice = join_typed;
    address->help = ui->inputs.prefers_gamepad ? "A opens a keyboard" : "Ctrl+V pastes, and Enter joins";
    menu_choice(menu, "Join", join_typed, false);
    menu_choice(menu, "Watch", join_typed, true)->help = "Join as a spectator";
    menu_button(menu, "Paste", paste_address)->help = "Take the address from the clipboard";
    add_problem(ui, &ui->form_error);
    menu_choice(menu, "LAN games", ui_open, SCREEN_LAN)->help = "Ask your own network who is hosting";
    add_listed_games(ui);
    menu_add(menu, ITEM_HEADING, "YOU");
    add_name_field(ui);
    menu_field(menu, "Party", (TextField){ui->settings.party, NAME_SIZE, false}, "Any open party")->help =
        "Players who give the same name start together";
    if (ui->recent.count > 0) {
        menu_add(menu, ITEM_HEADING, "RECENT SERVERS");
    }
    for (size_t i = 0; i < ui->recent.count; i++) {
        menu_choice(menu, destination_text(&ui->recent.servers[i]).text, join_recent, (int)i);
    }
    add_back(ui);
}

GameSummary game_summary(const ServerStatus *status, Micros ping) {
    GameSummary summary;
    snprintf(summary.text, sizeof summary.text, "%s%s%s%s%d of %d players, %d ms",
             status->protocol_version != PROTOCOL_VERSION ? "Other version, "
             : status->needs_password                     ? "Password, "
                                                          : "",
             status->is_daily ? "daily maze" : status->mode, tier_suffix(status->tier).text,
             status->mode[0] ? ", " : "", status->players + status->kept_seats, status->capacity,
             (int)(ping / MILLISECOND));
    summary.text[0] = (char)SDL_toupper(summary.text[0]);
    return summary;
}

static void join_lan_game(UiState *ui, int index) {
    /* The fingerprint in an answer is only a claim, so it must not outrank a pinned one. */
    join_destination(ui, destination_of(ui->lan.games[index].address, (Fingerprint){0}), false);
}

void screen_lan(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "LAN GAMES");
    add_problem(ui, &ui->form_error);
    for (size_t i = 0; i < ui->lan.count; i++) {
        const StatusReply *game = &ui->lan.games[i];
        menu_describe(menu_choice(menu, game->status.name, join_lan_game, (int)i), "%s",
                      game_summary(&game->status, game->ping).text);
    }
    if (ui->lan.count == 0) {
        menu_add(menu, ITEM_NOTE, "Looking for games on your own network...");
    }
    add_back(ui);
}
