/* The title, starting a game of one's own, and the pause menu. */
#include "client/desktop/screens/screens.h"

static void quit(void *owner, int unused) {
    (void)unused;
    ((Shell *)owner)->must_quit = true;
}

static void plan_game(void *owner, int kind) {
    shell_plan(owner, (VisitKind)kind);
    shell_open(owner, kind == VISIT_SOLO ? SCREEN_SOLO : SCREEN_HOST);
}

void screen_title(Shell *shell) {
    Menu *menu = &shell->menu;
    menu_begin(menu, "GLOAM");
    menu->is_front = true;
    menu_button(menu, "Play solo", plan_game, VISIT_SOLO)->help = "A new maze, alone or with bots";
    menu_button(menu, "Continue", shell_open, SCREEN_SAVES)->help = "Go back to a saved game, or host one";
    menu_button(menu, "Host a game", plan_game, VISIT_HOST)->help = "A new maze that friends can join";
    menu_button(menu, "Join a game", shell_open, SCREEN_JOIN)->help =
        "By address, by invitation or on your network";
    menu_button(menu, "High scores", shell_open, SCREEN_HIGH_SCORES);
    menu_button(menu, "Settings", shell_open, SCREEN_SETTINGS);
    menu_button(menu, "Quit", quit, 0);
}

static void start_game(void *owner, int unused) {
    Shell *shell = owner;
    VisitPlan *plan = &shell->plan;
    Settings typed = shell->settings;
    const char *seed = text_trim(shell->seed);
    plan->has_seed = seed[0] && !plan->save.text[0];
    if ((!plan->has_seed || options_set(&play_options, &typed, "seed", seed, &shell->complaint)) &&
        options_set(&play_options, &typed, "port", text_trim(shell->port), &shell->complaint)) {
        plan->seed = typed.seed;
        shell->settings.port = typed.port;
        shell_start_visit(shell, unused);
    }
}

static void add_game_choices(Shell *shell) {
    add_name_field(shell);
    add_companions(shell);
    if (!shell->plan.save.text[0]) {
        menu_field(&shell->menu, "Seed", (TextField){shell->seed, sizeof shell->seed, false}, "Random")
            ->help = "The same number always grows the same maze";
    }
    add_problem(shell, &shell->complaint);
    add_back(shell);
}

void screen_solo(Shell *shell) {
    menu_begin(&shell->menu, "SOLO");
    menu_button(&shell->menu, "Enter the maze", start_game, 0)->help =
        shell->profile.is_guest ? "Another window is open, so this game will not be saved"
                                : "The game saves itself as you play";
    add_game_choices(shell);
}

void screen_host(Shell *shell) {
    Menu *menu = &shell->menu;
    menu_begin(menu, "HOST");
    menu_button(menu, "Start hosting", start_game, 0)->help = "The invitation is in the pause menu";
    menu_field(menu, "Password", (TextField){shell->plan.password, PASSWORD_SIZE, true},
               "None: only your own network can join")
        ->help = "With a password, friends can join from anywhere";
    menu_field(menu, "UDP port", (TextField){shell->port, sizeof shell->port, false}, "")->help =
        "For friends elsewhere, forward this port on your router";
    add_game_choices(shell);
}

static void copy_invitation(void *owner, int unused) {
    (void)unused;
    Shell *shell = owner;
    if (SDL_SetClipboardText(visit_invitation(shell->visit)) == 0) {
        shell_toast(shell, "The invitation is on the clipboard");
    } else {
        shell_toast(shell, "Cannot copy: %s", SDL_GetError());
    }
}

static void leave(void *owner, int unused) {
    (void)unused;
    shell_end_visit(owner);
}

void screen_pause(Shell *shell) {
    Menu *menu = &shell->menu;
    VisitKind kind = shell->plan.kind;
    bool stands_still = kind == VISIT_SOLO || kind == VISIT_REPLAY;
    bool is_saved = (kind == VISIT_SOLO || kind == VISIT_HOST) && !shell->profile.is_guest;
    menu_begin(menu, stands_still ? "PAUSED" : "MENU");
    if (!stands_still) {
        menu_add(menu, ITEM_NOTE, "The maze does not wait while this is open.");
    }
    menu_button(menu, "Resume", shell_back, 0);
    menu_button(menu, "Settings", shell_open, SCREEN_SETTINGS);
    menu_button(menu, is_saved ? "Save and leave" : "Leave", leave, 0)->help =
        kind == VISIT_HOST ? "This ends the game for everyone" : NULL;
    menu_button(menu, is_saved ? "Save and quit" : "Quit", quit, 0);
    if (kind == VISIT_HOST) {
        menu_add(menu, ITEM_HEADING, "INVITATION");
        menu_add(menu, ITEM_NOTE, "%s", visit_invitation(shell->visit))->colour = INK_SPRING;
        menu_button(menu, "Copy the invitation", copy_invitation, 0)->help =
            "Friends paste it under Join a game";
    }
}
