/* Choosing somebody else's game. */
#include "client/desktop/screens/screens.h"

static void join(Shell *shell, Destination destination, bool spectates) {
    shell_plan(shell, VISIT_JOIN);
    shell->plan.destination = destination;
    shell->plan.spectates = spectates;
    shell_start_visit(shell, 0);
}

static void join_typed(void *owner, int spectates) {
    Shell *shell = owner;
    Destination destination;
    if (destination_parse(shell->address, &destination, &shell->complaint)) {
        join(shell, destination, spectates);
    }
}

static void paste_address(void *owner, int unused) {
    (void)unused;
    Shell *shell = owner;
    shell->address[0] = '\0';
    text_field_paste((TextField){shell->address, sizeof shell->address, false}, 0);
}

static void join_recent(void *owner, int index) {
    Shell *shell = owner;
    join(shell, shell->recent.servers[index], false);
}

void screen_join(Shell *shell) {
    Menu *menu = &shell->menu;
    menu_begin(menu, "JOIN");
    MenuItem *address = menu_field(menu, "Address", (TextField){shell->address, sizeof shell->address, false},
                                   "HOST, HOST:PORT or an invitation");
    address->action = join_typed;
    address->help = "Ctrl+V pastes, and Enter joins";
    menu_button(menu, "Join", join_typed, false);
    menu_button(menu, "Watch", join_typed, true)->help = "Join as a spectator";
    menu_button(menu, "Paste", paste_address, 0)->help = "Take the address from the clipboard";
    add_problem(shell, &shell->complaint);
    menu_button(menu, "LAN games", shell_open, SCREEN_LAN)->help = "Ask your own network who is hosting";
    menu_add(menu, ITEM_HEADING, "YOU");
    add_name_field(shell);
    menu_field(menu, "Party", (TextField){shell->settings.party, NAME_SIZE, false}, "Any open party")->help =
        "Players who give the same name start together";
    if (shell->recent.count > 0) {
        menu_add(menu, ITEM_HEADING, "RECENT SERVERS");
    }
    for (size_t i = 0; i < shell->recent.count; i++) {
        menu_button(menu, destination_text(&shell->recent.servers[i]).text, join_recent, (int)i);
    }
    add_back(shell);
}

static void join_lan_game(void *owner, int index) {
    Shell *shell = owner;
    /* The fingerprint in an answer is only a claim, so it must not outrank a pinned one. */
    join(shell, destination_of(shell->lan.games[index].address, (Fingerprint){0}), false);
}

void screen_lan(Shell *shell) {
    Menu *menu = &shell->menu;
    menu_begin(menu, "LAN GAMES");
    add_problem(shell, &shell->complaint);
    for (size_t i = 0; i < shell->lan.count; i++) {
        const StatusReply *game = &shell->lan.games[i];
        const ServerStatus *status = &game->status;
        menu_describe(menu_button(menu, status->name, join_lan_game, (int)i), "%s%d of %d players, %d ms",
                      status->protocol_version != PROTOCOL_VERSION ? "Other version, "
                      : status->needs_password                     ? "Password, "
                                                                   : "",
                      status->players, status->capacity, (int)(game->ping / MILLISECOND));
    }
    if (shell->lan.count == 0) {
        menu_add(menu, ITEM_NOTE,
                 "Looking for games on UDP port %d. One on another port is joined by its address.",
                 DEFAULT_PORT);
    }
    add_back(shell);
}
