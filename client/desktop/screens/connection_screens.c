/* Connecting, and each way in which it can go wrong. */
#include "client/desktop/screens/screens.h"

static void add_server(UiState *ui) {
    if (ui->plan.kind == SESSION_JOIN) {
        menu_add(&ui->menu, ITEM_NOTE, "%s", destination_text(&ui->plan.destination).text)->colour =
            INK_SPRING;
    }
}

void screen_connecting(UiState *ui) {
    bool is_joining = ui->plan.kind == SESSION_JOIN;
    bool is_knocking = ui->session->failure.reason == DISCONNECT_PARTY_LOCKED;
    menu_begin(&ui->menu, is_knocking ? "ASKING TO JOIN" : is_joining ? "CONNECTING" : "STARTING");
    add_server(ui);
    menu_add(&ui->menu, ITEM_NOTE,
             is_knocking ? "That party admits only those whom its leader lets in. Waiting for their answer..."
             : !is_joining         ? "Lighting the torch..."
             : ui->session->client ? "Waiting for the server to answer..."
                                   : "Looking up its address...");
    menu_button(&ui->menu, "Cancel", ui_back);
}

void screen_password(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "PASSWORD");
    add_server(ui);
    menu_add(menu, ITEM_NOTE, "%s", ui->failure.problem.text)->colour =
        ui->failure.reason == DISCONNECT_WRONG_PASSWORD ? INK_BLOOD : INK_PARCHMENT;
    menu_field(menu, "Password", (TextField){ui->plan.password, PASSWORD_SIZE, true}, "")->action =
        ui_start_session;
    menu_button(menu, "Join", ui_start_session);
    add_back(ui);
}

void screen_key_changed(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "KEY CHANGED");
    add_server(ui);
    menu_add(menu, ITEM_NOTE,
             "This server's key is not the one that you know it by. Its host may have set it up afresh, or "
             "somebody may be posing as it. It has not been told who you are, or any password.")
        ->colour = INK_PARCHMENT;
    menu_add(menu, ITEM_NOTE, "Expected: %s\nOffered: %s", ui->failure.expected.text,
             ui->failure.offered.text);
    menu_add(menu, ITEM_NOTE, "The safe way in is a new invitation from the host.")->colour = INK_PARCHMENT;
    add_back(ui);
    menu_choice(menu, "Trust the new key...", ui_open, SCREEN_TRUST_KEY);
}

static void trust_key(UiState *ui) {
    ui->plan.destination.server = ui->failure.offered;
    ui_start_session(ui);
}

void screen_trust_key(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "ARE YOU SURE?");
    menu_add(
        menu, ITEM_NOTE,
        "Ask the host whether this is their server's key. It follows the address in their invitation, and in "
        "their log. The old key will be forgotten.")
        ->colour = INK_PARCHMENT;
    menu_add(menu, ITEM_NOTE, "%s", ui->failure.offered.text)->colour = INK_FLAME;
    menu_button(menu, "No, go back", ui_back);
    menu_button(menu, "Yes, it is theirs: join", trust_key);
}

static void join_anyway(UiState *ui) {
    ui->plan.joins_anyway = true;
    ui_start_session(ui);
    ui->plan.joins_anyway = false;
}

static void join_without_name(UiState *ui) {
    ui->settings.party[0] = '\0';
    (ui->failure.reason == DISCONNECT_DEEPER_RUN ? ui_start_session : join_anyway)(ui);
}

static void add_other_parties(UiState *ui) {
    DisconnectReason reason = ui->failure.reason;
    if (reason == DISCONNECT_DEEPER_RUN) {
        if (ui->settings.party[0]) {
            menu_button(&ui->menu, "Go on with my run", join_without_name);
        }
        menu_button(&ui->menu, "Join with a different hero", join_anyway);
    } else if (reason == DISCONNECT_PARTY_FULL || reason == DISCONNECT_PARTY_LOCKED ||
               reason == DISCONNECT_REMOVED) {
        menu_button(&ui->menu, ui->plan.spectates ? "Watch any party" : "Join any party", join_without_name)
            ->help = "Your own if it has room, or else an open one";
    }
}

static void advise_on_silence(UiState *ui) {
    const Destination *destination = &ui->plan.destination;
    for (const Way *way = destination->ways; way < destination->ways + destination->way_count; way++) {
        if (way_is_relay(way)) {
            menu_add(&ui->menu, ITEM_NOTE, "The game may have ended, or its relay, %s, may be down.",
                     way_address_text(way).text);
            return;
        }
    }
    menu_add(&ui->menu, ITEM_NOTE,
             "The host must forward UDP port %d to the machine that runs the game, or use a relay.",
             destination->ways[0].port);
}

void screen_failed(UiState *ui) {
    static const char *const titles[DISCONNECT_COUNT] = {
        [DISCONNECT_SILENCE] = "CONNECTION LOST",
        [DISCONNECT_NO_ANSWER] = "NO ANSWER",
        [DISCONNECT_OTHER_VERSION] = "OTHER VERSION",
        [DISCONNECT_FULL] = "SERVER FULL",
        [DISCONNECT_PRIVATE] = "PRIVATE SERVER",
        [DISCONNECT_BANNED] = "BANNED",
        [DISCONNECT_KICKED] = "REMOVED",
        [DISCONNECT_SERVER_STOPPING] = "SERVER STOPPED",
        [DISCONNECT_PARTY_FULL] = "PARTY FULL",
        [DISCONNECT_PARTY_LOCKED] = "PARTY LOCKED",
        [DISCONNECT_REMOVED] = "NOT ADMITTED",
        [DISCONNECT_DEEPER_RUN] = "LEAVE YOUR RUN?",
    };
    Menu *menu = &ui->menu;
    const ConnectFailure *failure = &ui->failure;
    bool is_joining = ui->plan.kind == SESSION_JOIN;
    menu_begin(menu, titles[failure->reason] ? titles[failure->reason]
                     : failure->had_joined   ? "DISCONNECTED"
                     : is_joining            ? "CANNOT JOIN"
                                             : "CANNOT START");
    add_server(ui);
    if (failure->reason == DISCONNECT_NONE) {
        add_problem(ui, &failure->problem);
    } else {
        menu_add(menu, ITEM_NOTE, "%s", failure->problem.text)->colour = INK_PARCHMENT;
    }
    if (failure->reason == DISCONNECT_NO_ANSWER && is_joining) {
        advise_on_silence(ui);
    }
    add_back(ui);
    if (is_joining && failure->reason != DISCONNECT_DEEPER_RUN) {
        menu_button(menu, "Try again", ui_start_session);
    }
    add_other_parties(ui);
}
