#include "client/desktop/screens/shell.h"

#include <assert.h>
#include <inttypes.h>

#define TOAST_TIME (5 * SECOND)

Screen shell_screen(const Shell *shell) {
    return shell->screens[shell->depth];
}

static void show_screen(Shell *shell) {
    Screen screen = shell_screen(shell);
    menu_reset(&shell->menu, shell->selections[shell->depth]);
    shell->complaint.text[0] = '\0';
    shell->must_redraw = true;
    lan_search_stop(&shell->lan);
    if (screen == SCREEN_LAN) {
        lan_search_start(&shell->lan, &shell->complaint);
    } else if (screen == SCREEN_JOIN) {
        shell->recent = profile_recent_servers(&shell->profile);
    } else if (screen == SCREEN_TITLE) {
        chore_finish(&shell->saves);
    } else if ((screen == SCREEN_SAVES || screen == SCREEN_HIGH_SCORES) && !shell->saves) {
        SaveList *list = allocate(1, sizeof *list);
        list->profile = shell->profile;
        shell->saves = chore_start(saves_read, list, sizeof *list);
        free(list);
    }
}

static void replace_screen(Shell *shell, Screen screen) {
    shell->screens[shell->depth] = screen;
    shell->selections[shell->depth] = 0;
    show_screen(shell);
}

void shell_open(void *owner, int screen) {
    Shell *shell = owner;
    assert(shell->depth + 1 < SCREENS_DEEP);
    shell->selections[shell->depth++] = shell->menu.selected;
    replace_screen(shell, (Screen)screen);
}

static void drop_visit(Shell *shell) {
    Problem problem;
    if (shell->visit && !visit_end(shell->visit, &problem)) {
        shell->unsaved = problem;
        shell_warn(shell, &problem);
    }
    shell->visit = NULL;
}

/* A visit's screens are those from SCREEN_CONNECTING on, and any that were opened from them. */
static void close_visit_screens(Shell *shell) {
    for (size_t depth = shell->depth; depth > 0; depth--) {
        shell->depth = shell->screens[depth] >= SCREEN_CONNECTING ? depth - 1 : shell->depth;
    }
}

void shell_end_visit(Shell *shell) {
    bool has_played = shell->visit ? shell->visit->has_view : shell->setback.had_joined;
    drop_visit(shell);
    close_visit_screens(shell);
    shell->depth = has_played ? 0 : shell->depth;
    show_screen(shell);
}

void shell_back(void *owner, int unused) {
    (void)unused;
    Shell *shell = owner;
    Screen screen = shell_screen(shell);
    shell_save_settings(shell);
    if (screen >= SCREEN_CONNECTING && screen <= SCREEN_FAILED && screen != SCREEN_TRUST_KEY) {
        shell_end_visit(shell);
    } else if (shell->depth > 0) {
        shell->depth--;
        show_screen(shell);
    }
}

void shell_plan(Shell *shell, VisitKind kind) {
    const Settings *settings = &shell->settings;
    shell->plan = (VisitPlan){.kind = kind, .has_seed = settings->seed_given, .seed = settings->seed};
    text_copy(shell->plan.password, sizeof shell->plan.password, shell->given_password);
    snprintf(shell->plan.recording.text, sizeof(Path), "%s",
             kind == VISIT_REPLAY ? settings->recording : settings->record);
    snprintf(shell->port, sizeof shell->port, "%d", settings->port);
    shell->seed[0] = '\0';
    if (settings->seed_given) {
        snprintf(shell->seed, sizeof shell->seed, "%" PRIu64, settings->seed);
    }
}

void shell_start_visit(void *owner, int unused) {
    (void)unused;
    Shell *shell = owner;
    drop_visit(shell);
    shell_save_settings(shell);
    if (shell_screen(shell) >= SCREEN_CONNECTING) {
        close_visit_screens(shell);
        shell->menu.selected = shell->selections[shell->depth];
    }
    shell->visit = visit_start(&shell->plan, &shell->profile, &shell->settings);
    shell->hud = (Hud){0};
    shell->inputs.pitch = 0;
    shell->is_replay_paused = shell->is_loose = false;
    shell->clock_speed = 100;
    shell->next_scoreboard = shell->glimpse_until = 0;
    shell_open(shell, SCREEN_CONNECTING);
}

void shell_start_asked(void *owner, int unused) {
    Shell *shell = owner;
    const Settings *settings = &shell->settings;
    if (settings->recording[0] || settings->solo || settings->host) {
        shell_plan(shell, settings->recording[0] ? VISIT_REPLAY : settings->host ? VISIT_HOST : VISIT_SOLO);
    } else if (settings->address_given) {
        shell_plan(shell, VISIT_JOIN);
        shell->plan.spectates = settings->spectate;
        if (!destination_parse(settings->address, &shell->plan.destination, &shell->complaint)) {
            shell_warn(shell, &shell->complaint);
            return;
        }
    } else {
        return;
    }
    shell_start_visit(shell, unused);
}

static void print_warning(const Problem *problem) {
    char safe[4 * sizeof problem->text];
    text_escape(safe, sizeof safe, problem->text);
    fprintf(stderr, "gloam: warning: %s\n", safe);
}

void shell_begin(Shell *shell) {
    const Settings *settings = &shell->settings;
    size_t count = settings->skipped_count;
    for (size_t i = 0; i < MIN(count, SKIPPED_KEPT); i++) {
        print_warning(&settings->skipped[i]);
    }
    /* A skipped line may have named the password, so nothing is hosted before the player has seen it. */
    if (count == 0 || !settings->host) {
        shell_start_asked(shell, 0);
    }
    if (count > 0 && shell->visit) {
        shell_toast(shell, "%zu of your settings could not be used. %s", count, settings->skipped[0].text);
        shell->toast_until += 2 * TOAST_TIME;
    } else if (count > 0) {
        shell_open(shell, SCREEN_SKIPPED);
    }
}

static void show_setback(Shell *shell) {
    const Visit *visit = shell->visit;
    Farewell farewell = visit->farewell;
    shell->setback =
        (Setback){farewell, visit->problem, visit->expected_server, .had_joined = visit->has_view};
    if (visit->client) {
        shell->setback.offered = client_state(visit->client)->server;
    }
    drop_visit(shell);
    close_visit_screens(shell);
    shell->depth++;
    replace_screen(shell, farewell == FAREWELL_PASSWORD_NEEDED || farewell == FAREWELL_WRONG_PASSWORD
                              ? SCREEN_PASSWORD
                          : farewell == FAREWELL_SERVER_KEY_CHANGED ? SCREEN_KEY_CHANGED
                                                                    : SCREEN_FAILED);
    if (shell_screen(shell) == SCREEN_PASSWORD) {
        shell->plan.password[0] = '\0';
    }
}

void shell_follow_visit(Shell *shell) {
    Visit *visit = shell->visit;
    if (visit->warning.text[0]) {
        shell_warn(shell, &visit->warning);
        visit->warning.text[0] = '\0';
    }
    if (visit->phase == VISIT_FAILED) {
        show_setback(shell);
    } else if (visit->phase == VISIT_PLAYING && shell_screen(shell) == SCREEN_CONNECTING) {
        replace_screen(shell, SCREEN_PLAY);
        if (visit->embedded) {
            /* A recording is a new file, so only the first game makes one. */
            shell->settings.record[0] = '\0';
        }
        if (visit->plan.kind == VISIT_HOST) {
            feed_add(&shell->hud.feed, visit->now, INK_SPRING,
                     "You are hosting. Press Esc for the invitation.");
        }
        if (shell->profile.is_guest) {
            feed_add(&shell->hud.feed, visit->now, INK_SPRING,
                     "Another window is open, so you play as a guest.");
        }
    }
}

void shell_save_settings(Shell *shell) {
    Settings *settings = &shell->settings;
    text_clean(settings->name, sizeof settings->name, settings->name);
    text_clean(settings->party, sizeof settings->party, settings->party);
    settings->party_given = settings->party[0] != '\0';
    if (!settings_differ(&shell->saved_settings, settings)) {
        return;
    }
    Problem problem;
    if (!options_save(&play_options, &shell->saved_settings, settings, settings_file(settings).text,
                      &problem)) {
        shell_warn(shell, &problem);
        return;
    }
    shell->saved_settings = *settings;
}

void shell_toast(Shell *shell, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(shell->toast.text, sizeof shell->toast.text, format, arguments);
    va_end(arguments);
    text_clean(shell->toast.text, sizeof shell->toast.text, shell->toast.text);
    shell->toast.text[0] = (char)SDL_toupper(shell->toast.text[0]);
    shell->toast_until = shell->now + TOAST_TIME;
    shell->must_redraw = true;
}

void shell_warn(Shell *shell, const Problem *problem) {
    print_warning(problem);
    shell_toast(shell, "%s", problem->text);
}

bool shell_explain_failure(const Shell *shell, Problem *problem) {
    const Setback *setback = &shell->setback;
    const Destination *destination = &shell->plan.destination;
    *problem = setback->problem;
    if (setback->farewell != FAREWELL_NONE && shell->plan.kind == VISIT_JOIN) {
        problem_set(problem, "%s, UDP port %d: %s", destination->host, destination->port,
                    setback->problem.text);
    }
    return shell_screen(shell) >= SCREEN_PASSWORD && shell_screen(shell) <= SCREEN_FAILED;
}
