#include "client/desktop/screens/ui_state.h"

#include "client/desktop/hud/known_hints.h"
#include "client/desktop/viewer/recording_list.h"

#include <assert.h>
#include <inttypes.h>

/* A long toast, such as one that says where a rescued game is, stays for long enough to be read. */
#define TOAST_TIME (3 * SECOND)
#define TOAST_TIME_PER_BYTE (80 * MILLISECOND)

Screen ui_screen(const UiState *ui) {
    return ui->screens[ui->depth];
}

const View *ui_view(const UiState *ui) {
    if (ui->viewer) {
        return ui->viewer->playback ? &ui->viewer->view : NULL;
    }
    return ui->session && ui->session->has_view ? &ui->session->view : NULL;
}

static void open_codex(UiState *ui) {
    Problem warning = {""};
    Codex codex = {0};
    if (ui->journal) {
        task_finish(&ui->journal->writing);
        codex = ui->journal->codex;
    }
    codex_merge(&codex, &ui->profile, &warning);
    ui->codex = codex_page_create(&codex);
    if (warning.text[0]) {
        ui_warn(ui, &warning);
    }
}

static void show_screen(UiState *ui) {
    Screen screen = ui_screen(ui);
    menu_reset(&ui->menu, ui->selections[ui->depth]);
    ui->form_error.text[0] = '\0';
    ui->keyboard.is_open = false;
    ui->must_redraw = true;
    lan_search_stop(&ui->lan);
    if (screen == SCREEN_JOIN || (screen >= SCREEN_RELAYS && screen <= SCREEN_LISTED_GAME)) {
        game_list_open(&ui->games, &ui->profile, &ui->form_error);
    } else {
        game_list_close(&ui->games);
    }
    codex_page_destroy(ui->codex);
    ui->codex = NULL;
    if (screen == SCREEN_CODEX) {
        open_codex(ui);
    } else if (screen == SCREEN_LAN) {
        lan_search_start(&ui->lan, &ui->form_error);
    } else if (screen == SCREEN_JOIN) {
        ui->recent = profile_recent_servers(&ui->profile);
    } else if (screen == SCREEN_TITLE) {
        task_finish(&ui->saves);
        task_abandon(&ui->recordings);
    } else if (screen == SCREEN_RECORDINGS && !ui->recordings) {
        RecordingList *list = allocate(1, sizeof *list);
        list->profile = ui->profile;
        ui->recordings = task_start(recordings_read, list, sizeof *list);
        free(list);
    } else if ((screen == SCREEN_SAVES || screen == SCREEN_HIGH_SCORES || screen == SCREEN_DAILY) &&
               !ui->saves) {
        SaveList *list = allocate(1, sizeof *list);
        list->profile = ui->profile;
        ui->saves = task_start(saves_read, list, sizeof *list);
        free(list);
    }
}

void ui_replace_screen(UiState *ui, Screen screen) {
    ui->screens[ui->depth] = screen;
    ui->selections[ui->depth] = 0;
    show_screen(ui);
}

void ui_open(UiState *ui, int screen) {
    assert(ui->depth + 1 < SCREENS_DEEP);
    ui->selections[ui->depth++] = ui->menu.selected;
    ui_replace_screen(ui, (Screen)screen);
}

static void drop_session(UiState *ui) {
    Problem problem;
    if (ui->session && !known_hints_save(&ui->profile, &ui->hud.hints.known, &problem)) {
        ui_warn(ui, &problem);
    }
    if (ui->journal) {
        journal_close(ui->journal, &problem);
        if (problem.text[0]) {
            ui_warn(ui, &problem);
        }
    }
    maze_destroy(ui->chronicle_maze);
    ui->journal = NULL;
    ui->chronicle_maze = NULL;
    if (ui->session && !game_session_end(ui->session, &problem)) {
        ui->unsaved = problem;
        ui_warn(ui, &problem);
    }
    ui->session = NULL;
}

/* Also closes any that were opened from them. */
static void close_session_screens(UiState *ui) {
    for (size_t depth = ui->depth; depth > 0; depth--) {
        ui->depth = ui->screens[depth] >= SCREEN_CONNECTING ? depth - 1 : ui->depth;
    }
}

void ui_end_session(UiState *ui) {
    bool has_played = ui->session ? ui->session->has_view : ui->failure.had_joined;
    drop_session(ui);
    close_session_screens(ui);
    ui->depth = has_played ? 0 : ui->depth;
    show_screen(ui);
}

void ui_close_viewer(UiState *ui) {
    viewer_end(ui->viewer);
    ui->viewer = NULL;
    inputs_release_all(&ui->inputs);
    close_session_screens(ui);
    show_screen(ui);
}

void ui_watch(UiState *ui, const char *path) {
    if (ui->viewer) {
        ui_close_viewer(ui);
    }
    ui_save_settings(ui);
    ui->viewer = viewer_start(path);
    ui->hud = (Hud){0};
    ui_open(ui, SCREEN_OPENING_RECORDING);
}

void ui_back(UiState *ui) {
    Screen screen = ui_screen(ui);
    ui_save_settings(ui);
    if (screen >= SCREEN_CONNECTING && screen <= SCREEN_FAILED && screen != SCREEN_TRUST_KEY) {
        ui_end_session(ui);
    } else if (screen == SCREEN_OPENING_RECORDING) {
        ui_close_viewer(ui);
    } else if (ui->depth > 0) {
        ui->depth--;
        show_screen(ui);
    }
}

void ui_plan(UiState *ui, GameSessionKind kind) {
    const Settings *settings = &ui->settings;
    ui->plan = (GameSessionPlan){
        .kind = kind,
        .has_seed = settings->seed_given,
        .seed = settings->seed,
        .has_tier = settings->tier_given,
        .tier = settings->tier,
        .has_mode = settings->mode_given,
        .mode = (Mode)(settings->mode_given ? settings->mode : server_default_options().mode)};
    text_copy(ui->plan.password, sizeof ui->plan.password, ui->given_password);
    ui->plan.recording = path_of(settings->record);
    snprintf(ui->port, sizeof ui->port, "%d", settings->port);
    ui->seed[0] = '\0';
    if (settings->seed_given) {
        snprintf(ui->seed, sizeof ui->seed, "%" PRIu64, settings->seed);
    }
}

void ui_start_session(UiState *ui) {
    drop_session(ui);
    ui_save_settings(ui);
    if (ui_screen(ui) >= SCREEN_CONNECTING) {
        close_session_screens(ui);
        ui->menu.selected = ui->selections[ui->depth];
    }
    ui->session = game_session_start(&ui->plan, &ui->profile, &ui->settings);
    ui->journal = journal_open(ui->session);
    ui->hud = (Hud){.hints.known = known_hints_load(&ui->profile)};
    ui->cards = (CardTable){0};
    ui->inputs.pitch = 0;
    ui->inputs.is_shuttered = ui->was_in_camp = false;
    ui->mouse_is_released = false;
    ui->clock_speed = 100;
    ui->next_scoreboard = 0;
    ui_open(ui, SCREEN_CONNECTING);
}

void ui_start_asked(UiState *ui) {
    const Settings *settings = &ui->settings;
    if (settings->recording[0]) {
        ui_watch(ui, settings->recording);
        return;
    }
    if (settings->solo || settings->host || settings->daily) {
        ui_plan(ui, settings->host ? SESSION_HOST : SESSION_SOLO);
        ui->plan.day = settings->daily ? day_of(clock_unix_seconds()) : 0;
    } else if (settings->address_given) {
        ui_plan(ui, SESSION_JOIN);
        ui->plan.spectates = settings->spectate;
        if (!destination_parse(settings->address, &ui->plan.destination, &ui->form_error)) {
            ui_warn(ui, &ui->form_error);
            return;
        }
    } else {
        return;
    }
    ui_start_session(ui);
}

static void print_warning(const Problem *problem) {
    char safe[4 * sizeof problem->text];
    text_escape(safe, sizeof safe, problem->text);
    fprintf(stderr, "gloam: warning: %s\n", safe);
}

void ui_begin(UiState *ui) {
    const Settings *settings = &ui->settings;
    size_t count = settings->skipped_count;
    for (size_t i = 0; i < MIN(count, SKIPPED_KEPT); i++) {
        print_warning(&settings->skipped[i]);
    }
    /* A skipped line may have named the password, so nothing is hosted before the player has seen it. */
    if (count == 0 || !settings->host) {
        ui_start_asked(ui);
    }
    if (count > 0 && (ui->session || ui->viewer)) {
        ui_toast(ui, "%zu of your settings could not be used. %s", count, settings->skipped[0].text);

    } else if (count > 0) {
        ui_open(ui, SCREEN_SKIPPED);
    } else if (ui->depth == 0 && !settings->name_given && !settings->colour_given) {
        /* The colour is then saved whatever the answer, so this is asked only once. */
        ui->settings.colour_given = true;
        ui->settings.name[0] = '\0';
        ui_open(ui, SCREEN_WELCOME);
    }
}

static void show_connect_failure(UiState *ui) {
    ui->failure = ui->session->failure;
    DisconnectReason reason = ui->failure.reason;
    drop_session(ui);
    close_session_screens(ui);
    ui->depth++;
    if (reason == DISCONNECT_PASSWORD_NEEDED || reason == DISCONNECT_WRONG_PASSWORD) {
        ui->plan.password[0] = '\0';
        ui_replace_screen(ui, SCREEN_PASSWORD);
    } else {
        ui_replace_screen(ui, reason == DISCONNECT_SERVER_KEY_CHANGED ? SCREEN_KEY_CHANGED : SCREEN_FAILED);
    }
}

void ui_follow_session(UiState *ui) {
    GameSession *session = ui->session;
    if (session->warning.text[0]) {
        ui_warn(ui, &session->warning);
        session->warning.text[0] = '\0';
    }
    if (ui->journal->warning.text[0]) {
        ui_warn(ui, &ui->journal->warning);
        ui->journal->warning.text[0] = '\0';
    }
    if (session->phase == CLIENT_ENDED) {
        show_connect_failure(ui);
    } else if (session->phase == CLIENT_JOINED && ui_screen(ui) == SCREEN_CONNECTING) {
        ui_replace_screen(ui, SCREEN_PLAY);
        if (session->embedded) {
            /* A recording is a new file, so only the first game makes one. */
            ui->settings.record[0] = '\0';
        }
        /* A camp shows the invitation itself. */
        if (session->plan.kind == SESSION_HOST && !session->view.status.journey.is_in_camp) {
            feed_add(&ui->hud.feed, session->now, INK_SPRING,
                     ui->inputs.prefers_gamepad ? "You are hosting. Start shows the invitation."
                                                : "You are hosting. Ctrl+C copies the invitation.");
        }
        if (ui->profile.is_guest) {
            feed_add(&ui->hud.feed, session->now, INK_SPRING,
                     "Another window is open, so you play as a guest.");
        }
    }
}

void ui_copy_invitation(UiState *ui) {
    if (SDL_SetClipboardText(game_session_invitation(ui->session)) == 0) {
        ui->session->copied = ui->session->invitation;
        ui_toast(ui, ui->session->reach.ways[REACH_ROUTER].state == REACH_ASKING
                         ? "Copied. Wait a moment for the router before you paste it"
                         : "The invitation is on the clipboard");
    } else {
        ui_toast(ui, "Cannot copy: %s", SDL_GetError());
    }
}

void ui_save_settings(UiState *ui) {
    Settings *settings = &ui->settings;
    text_clean(settings->name, sizeof settings->name, settings->name);
    if (!settings->name[0]) {
        text_copy(settings->name, sizeof settings->name,
                  settings_spec(settings, settings->name)->initial_text);
    }
    text_clean(settings->party, sizeof settings->party, settings->party);
    settings->party_given = settings->party[0] != '\0';
    /* A mistyped relay stays on its screen, and out of the file. */
    Settings sound = *settings;
    if (!way_check_relay(sound.relay, &(Problem){""})) {
        text_copy(sound.relay, sizeof sound.relay, ui->saved_settings.relay);
    }
    if (!settings_differ(&ui->saved_settings, &sound)) {
        return;
    }
    Problem problem;
    if (!options_save(&play_options, &ui->saved_settings, &sound, settings_file(settings).text, &problem)) {
        ui_warn(ui, &problem);
        return;
    }
    ui->saved_settings = sound;
}

void ui_toast(UiState *ui, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ui->toast.text, sizeof ui->toast.text, format, arguments);
    va_end(arguments);
    text_clean(ui->toast.text, sizeof ui->toast.text, ui->toast.text);
    ui->toast.text[0] = (char)SDL_toupper(ui->toast.text[0]);
    ui->toast_until = ui->now + TOAST_TIME + (Micros)strlen(ui->toast.text) * TOAST_TIME_PER_BYTE;
    ui->must_redraw = true;
}

void ui_warn(UiState *ui, const Problem *problem) {
    print_warning(problem);
    ui_toast(ui, "%s", problem->text);
}

bool ui_explain_failure(const UiState *ui, Problem *problem) {
    if (ui->viewer) {
        *problem = ui->viewer->problem;
        return ui->viewer->has_failed;
    }
    const ConnectFailure *failure = &ui->failure;
    const Destination *destination = &ui->plan.destination;
    *problem = failure->problem;
    if (failure->reason != DISCONNECT_NONE && ui->plan.kind == SESSION_JOIN) {
        problem_set(problem, "%s, UDP port %d: %s", destination->ways[0].host,
                    way_port(&destination->ways[0]), failure->problem.text);
    }
    return ui_screen(ui) >= SCREEN_PASSWORD && ui_screen(ui) <= SCREEN_FAILED;
}
