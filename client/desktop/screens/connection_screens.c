/* Connecting, and each way in which it can go wrong. */
#include "client/desktop/screens/screens.h"

static void add_server(Shell *shell) {
    if (shell->plan.kind == VISIT_JOIN) {
        menu_add(&shell->menu, ITEM_NOTE, "%s", destination_text(&shell->plan.destination).text)->colour =
            INK_SPRING;
    }
}

void screen_connecting(Shell *shell) {
    bool is_joining = shell->plan.kind == VISIT_JOIN;
    menu_begin(&shell->menu, is_joining ? "CONNECTING" : "STARTING");
    add_server(shell);
    menu_add(&shell->menu, ITEM_NOTE,
             !is_joining            ? "Lighting the torch..."
             : shell->visit->client ? "Waiting for the server to answer..."
                                    : "Looking up its address...");
    menu_button(&shell->menu, "Cancel", shell_back, 0);
}

void screen_password(Shell *shell) {
    Menu *menu = &shell->menu;
    menu_begin(menu, "PASSWORD");
    add_server(shell);
    menu_add(menu, ITEM_NOTE, "%s", farewell_explanation(shell->setback.farewell))->colour =
        shell->setback.farewell == FAREWELL_WRONG_PASSWORD ? INK_BLOOD : INK_PARCHMENT;
    menu_field(menu, "Password", (TextField){shell->plan.password, PASSWORD_SIZE, true}, "")->action =
        shell_start_visit;
    menu_button(menu, "Join", shell_start_visit, 0);
    add_back(shell);
}

void screen_key_changed(Shell *shell) {
    Menu *menu = &shell->menu;
    menu_begin(menu, "KEY CHANGED");
    add_server(shell);
    menu_add(menu, ITEM_NOTE,
             "This server's key is not the one that you know it by. Its host may have set it up afresh, or "
             "somebody may be posing as it. It has not been told who you are, or any password.")
        ->colour = INK_PARCHMENT;
    menu_add(menu, ITEM_NOTE, "Expected: %s\nOffered: %s", shell->setback.expected.text,
             shell->setback.offered.text);
    menu_add(menu, ITEM_NOTE, "The safe way in is a new invitation from the host.")->colour = INK_PARCHMENT;
    add_back(shell);
    menu_button(menu, "Trust the new key...", shell_open, SCREEN_TRUST_KEY);
}

static void trust_key(void *owner, int unused) {
    Shell *shell = owner;
    shell->plan.destination.server = shell->setback.offered;
    shell_start_visit(shell, unused);
}

void screen_trust_key(Shell *shell) {
    Menu *menu = &shell->menu;
    menu_begin(menu, "ARE YOU SURE?");
    menu_add(menu, ITEM_NOTE,
             "Ask the host whether this is their server's key. It is at the end of their invitation, and in "
             "their log. The old key will be forgotten.")
        ->colour = INK_PARCHMENT;
    menu_add(menu, ITEM_NOTE, "%s", shell->setback.offered.text)->colour = INK_FLAME;
    menu_button(menu, "No, go back", shell_back, 0);
    menu_button(menu, "Yes, it is theirs: join", trust_key, 0);
}

void screen_failed(Shell *shell) {
    static const char *const titles[FAREWELL_COUNT] = {
        [FAREWELL_SILENCE] = "CONNECTION LOST",
        [FAREWELL_NO_ANSWER] = "NO ANSWER",
        [FAREWELL_OTHER_VERSION] = "OTHER VERSION",
        [FAREWELL_FULL] = "SERVER FULL",
        [FAREWELL_PRIVATE] = "PRIVATE SERVER",
        [FAREWELL_BANNED] = "BANNED",
        [FAREWELL_KICKED] = "REMOVED",
        [FAREWELL_SERVER_STOPPING] = "SERVER STOPPED",
    };
    Menu *menu = &shell->menu;
    const Setback *setback = &shell->setback;
    bool is_joining = shell->plan.kind == VISIT_JOIN;
    menu_begin(menu, titles[setback->farewell] ? titles[setback->farewell]
                     : setback->had_joined     ? "DISCONNECTED"
                     : is_joining              ? "CANNOT JOIN"
                                               : "CANNOT START");
    add_server(shell);
    if (setback->farewell == FAREWELL_NONE) {
        add_problem(shell, &setback->problem);
    } else {
        menu_add(menu, ITEM_NOTE, "%s", setback->problem.text)->colour = INK_PARCHMENT;
    }
    if (setback->farewell == FAREWELL_NO_ANSWER && is_joining) {
        menu_add(menu, ITEM_NOTE, "The host must forward UDP port %d to the machine that runs the game.",
                 shell->plan.destination.port);
    }
    add_back(shell);
    if (is_joining) {
        menu_button(menu, "Try again", shell_start_visit, 0);
    }
}
