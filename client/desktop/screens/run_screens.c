/* What the menu can do about the run under way: pause it for everybody, start again, and show its seed. */
#include "client/desktop/screens/screens.h"

#include <inttypes.h>

static void back_to_play(UiState *ui) {
    while (ui_screen(ui) != SCREEN_PLAY) {
        ui_back(ui);
    }
}

/* As chat, which is only refused if the player is no longer an admin. */
static void call_pause(UiState *ui, int is_on) {
    Request request = {.kind = REQUEST_SAY};
    text_copy(request.chat, sizeof request.chat, is_on ? "/pause" : "/resume");
    game_session_request(ui->session, request);
    if (!is_on) {
        back_to_play(ui);
    }
}

static void copy_seed(UiState *ui) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, ui_view(ui)->status.maze.seed);
    if (SDL_SetClipboardText(seed) == 0) {
        ui_toast(ui, "The seed is on the clipboard");
    } else {
        ui_toast(ui, "Cannot copy: %s", SDL_GetError());
    }
}

void add_run_items(UiState *ui) {
    Menu *menu = &ui->menu;
    const ClientState *state = ui->session ? client_state(ui->session->client) : NULL;
    const Status *status = &ui_view(ui)->status;
    if (state && state->welcome.is_admin && ui->plan.kind != SESSION_SOLO) {
        bool is_on = state->pause.is_on && state->pause.seconds_left == 0;
        menu_choice(menu, is_on ? "Let everybody go on" : "Pause for everybody", call_pause, !is_on)->help =
            is_on ? "After a countdown of three seconds"
                  : "The whole maze stands still until you end the pause";
    }
    if (state && !state->pause.is_on && status->life != LIFE_SPECTATING && status->life != LIFE_WAITING) {
        menu_choice(menu, "Restart...", ui_open, SCREEN_RESTART)->help =
            "Give up this run, and begin another";
    }
    MenuItem *seed = menu_button(menu, "Seed", copy_seed);
    menu_describe(seed, "%" PRIu64, status->maze.seed);
    seed->help = "Choose this to copy it. A new game with this seed grows the same maze";
    menu_choice(menu, "How to play", ui_open, SCREEN_HOW_TO_PLAY);
}

static void give_up(UiState *ui) {
    game_session_request(ui->session, (Request){.kind = REQUEST_GIVE_UP});
    ui->inputs.pitch = 0;
    back_to_play(ui);
}

void screen_restart(UiState *ui) {
    Menu *menu = &ui->menu;
    menu_begin(menu, "RESTART?");
    menu_add(menu, ITEM_NOTE, "This run ends, and its score stands. You begin again with a new hero.")
        ->colour = INK_PARCHMENT;
    if (ui->plan.kind != SESSION_SOLO) {
        menu_add(menu, ITEM_NOTE,
                 mode_rules(ui_view(ui)->status.mode)->has_camps
                     ? "The run is your whole party's, so it ends only if everybody who is playing chooses "
                       "this too."
                     : "Your mates keep their heroes, and you come back near them.");
    }
    menu_button(menu, "No, play on", ui_back);
    menu_button(menu, "Yes, give up this run", give_up);
}
