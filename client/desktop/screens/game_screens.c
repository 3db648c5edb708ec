/* The title, starting a game of one's own, and the pause menu. */
#include "client/desktop/screens/chronicle_screen.h"
#include "client/desktop/screens/screens.h"

static void quit(UiState *ui) {
    ui->must_quit = true;
}

static void plan_game(UiState *ui, int kind) {
    ui_plan(ui, (GameSessionKind)kind);
    ui_open(ui, kind == SESSION_SOLO ? SCREEN_SOLO : SCREEN_HOST);
}

void screen_title(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "GLOAM");
    menu->is_title = true;
    menu_choice(menu, "Play solo", plan_game, SESSION_SOLO)->help = "A new maze, alone or with bots";
    menu_choice(menu, "Continue", ui_open, SCREEN_SAVES)->help = "Go back to a saved game, or host one";
    menu_choice(menu, "Host a game", plan_game, SESSION_HOST)->help = "A new maze that friends can join";
    menu_choice(menu, "Join a game", ui_open, SCREEN_JOIN)->help =
        "By address, by invitation or on your network";
    menu_choice(menu, "Daily maze", ui_open, SCREEN_DAILY)->help = "One maze a day, the same for everybody";
    menu_choice(menu, "Recordings", ui_open, SCREEN_RECORDINGS)->help =
        "Watch a game again, through anyone's eyes";
    menu_choice(menu, "High scores", ui_open, SCREEN_HIGH_SCORES);
    menu_choice(menu, "Codex", ui_open, SCREEN_CODEX)->help = "All that you have met in the maze";
    menu_choice(menu, "How to play", ui_open, SCREEN_HOW_TO_PLAY);
    menu_choice(menu, "Settings", ui_open, SCREEN_SETTINGS);
    menu_button(menu, "Quit", quit);
}

static void start_game(UiState *ui) {
    GameSessionPlan *plan = &ui->plan;
    Settings typed = ui->settings;
    const char *seed = text_trim(ui->seed);
    plan->has_seed = seed[0] && !plan->save.text[0] && !plan->day;
    if ((!plan->has_seed || options_set(&play_options, &typed, "seed", seed, &ui->form_error)) &&
        options_set(&play_options, &typed, "port", text_trim(ui->port), &ui->form_error) &&
        (plan->kind != SESSION_HOST || way_check_relay(ui->settings.relay, &ui->form_error))) {
        plan->seed = typed.seed;
        ui->settings.port = typed.port;
        ui_start_session(ui);
    }
}

static void choose_next_mode(UiState *ui) {
    ui->plan.mode = (ui->plan.mode + 1) % MODE_COUNT;
}

static void add_mode(UiState *ui) {
    MenuItem *item = menu_button(&ui->menu, "Mode", choose_next_mode);
    item->cycles = true;
    menu_describe(item, "< %s >", mode_title(ui->plan.mode).text);
    item->help = mode_rules(ui->plan.mode)->has_camps
                     ? "Go down from camp to camp, by the light that you can carry"
                     : "Roam an endless maze, where the torch never runs out";
}

static void add_game_choices(UiState *ui) {
    bool is_new = !ui->plan.save.text[0];
    if (ui->plan.day) {
        menu_add(&ui->menu, ITEM_NOTE, "The daily maze of %s.", day_text(ui->plan.day).text)->colour =
            INK_SPRING;
    } else if (is_new) {
        add_mode(ui);
    }
    if (is_new && mode_rules(ui->plan.mode)->has_camps) {
        add_tier(ui);
    }
    add_name_field(ui);
    add_companions(ui);
    if (is_new && !ui->plan.day) {
        menu_field(&ui->menu, "Seed", (TextField){ui->seed, sizeof ui->seed, false}, "Random")->help =
            "The same number always grows the same maze";
    }
    add_recording_switch(ui);
    add_back(ui);
}

void screen_solo(UiState *ui) {
    menu_begin(&ui->menu, "SOLO");
    menu_button(&ui->menu, "Enter the maze", start_game)->help =
        ui->profile.is_guest ? "Another window is open, so this game will not be saved"
                             : "The game saves itself as you play";
    add_problem(ui, &ui->form_error);
    add_game_choices(ui);
}

void screen_host(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "HOST");
    menu_button(menu, "Start hosting", start_game)->help = ui->inputs.prefers_gamepad
                                                               ? "The menu then shows the invitation"
                                                               : "Ctrl+C then copies the invitation";
    add_problem(ui, &ui->form_error);
    add_reach(ui);
    menu_field(menu, "Password", (TextField){ui->plan.password, PASSWORD_SIZE, true},
               "None: your network and the invited join")
        ->help = "Then everybody needs it, or the invitation";
    add_game_choices(ui);
}

static void leave(UiState *ui) {
    (ui->viewer ? ui_close_viewer : ui_end_session)(ui);
}

static void renew_invitation(UiState *ui) {
    game_session_request(ui->session, (Request){.kind = REQUEST_COMMAND, .command.line = "invite new"});
    ui->session->copied.text[0] = '\0';
    ui_toast(ui, "The old invitation admits nobody now");
}

void screen_pause(UiState *ui) {
    Menu *menu = &ui->menu;
    GameSessionKind kind = ui->viewer ? SESSION_SOLO : ui->plan.kind;
    bool stands_still = kind == SESSION_SOLO || client_state(ui->session->client)->pause.is_on;
    bool is_saved = (kind == SESSION_SOLO || kind == SESSION_HOST) && !ui->profile.is_guest && !ui->viewer;
    menu_begin(menu, stands_still ? "PAUSED" : "MENU");
    const Journey *journey = &ui_view(ui)->status.journey;
    if (!stands_still && journey->countdown_ticks > 0 && journey->phase == JOURNEY_CAMP) {
        menu_add(menu, ITEM_NOTE, "The party leaves camp in %d seconds.",
                 whole_seconds(journey->countdown_ticks))
            ->colour = INK_FLAME;
    } else if (!stands_still && journey->is_in_camp) {
        menu_add(menu, ITEM_NOTE, "You are safe in camp. This menu closes if the party leaves.");
    } else if (stands_still && kind != SESSION_SOLO) {
        menu_add(menu, ITEM_NOTE, "The maze stands still for everybody.");
    } else if (!stands_still) {
        menu_add(menu, ITEM_NOTE, "The maze does not wait while this is open.");
    }
    menu_button(menu, "Resume", ui_back);
    menu_choice(menu, "Settings", ui_open, SCREEN_SETTINGS);
    add_party_button(ui);
    if (chronicle_screen_is_offered(ui)) {
        menu_button(menu, "Chronicle", chronicle_screen_open)->help = "The story of this run so far";
    }
    menu_choice(menu, "Codex", ui_open, SCREEN_CODEX);
    add_run_items(ui);
    menu_button(menu, is_saved ? "Save and leave" : "Leave", leave)->help =
        kind == SESSION_HOST ? "This ends the game for everyone" : NULL;
    menu_button(menu, is_saved ? "Save and quit" : "Quit", quit);
    if (kind == SESSION_HOST) {
        menu_add(menu, ITEM_HEADING, "INVITATION");
        menu_add(menu, ITEM_NOTE, "%s", game_session_invitation(ui->session))->colour = INK_SPRING;
        menu_button(menu, "Copy the invitation", ui_copy_invitation)->help =
            "Friends paste it under Join a game. It admits whoever has it";
        menu_button(menu, "Make a new one", renew_invitation)->help = "Those who are playing stay";
        add_reach(ui);
    }
}
