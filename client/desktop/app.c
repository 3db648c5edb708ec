#include "client/desktop/app.h"

#include "client/desktop/events.h"
#include "client/desktop/paint.h"
#include "client/desktop/screens/play_screen.h"
#include "client/desktop/screenshot.h"
#include "common/base/password_file.h"

/* A running client must be updated this often, drawn or not. */
#define NETWORK_PERIOD (SECOND / 30)
#define BACKDROP_PERIOD (SECOND / 30)
#define HANDSHAKE_PERIOD (2 * MILLISECOND)
#define PAUSED_PERIOD (200 * MILLISECOND)
#define CHORE_PERIOD (20 * MILLISECOND)
#define GAMEPAD_PERIOD (25 * MILLISECOND)
#define IDLE_PERIOD SECOND
#define OPENING_TIME (3 * SECOND)

App *app_create(const Settings *settings, Problem *problem) {
    App *app = allocate(1, sizeof *app);
    Shell *shell = &app->shell;
    app->launched_at = app->last_step = app->last_frame = shell->now = clock_now();
    app->awake_until = shell->now + OPENING_TIME;
    shell->must_redraw = true;
    shell->settings = shell->saved_settings = *settings;
    shell->rebinding = ACTION_COUNT;
    shell->profile.lock = -1;
    shell->speaker.sound = sound_create();
    bool is_ready =
        bindings_read(settings, &shell->inputs.bindings, problem) &&
        (!settings->password_file[0] ||
         password_file_read(settings->password_file, shell->given_password, PASSWORD_SIZE, problem)) &&
        display_open(&app->display, settings, problem) &&
        (app->texts = text_cache_create(settings->font, problem)) &&
        profile_open(&shell->profile, settings_data_folder(settings), problem);
    if (!is_ready) {
        app_destroy(app, &(Problem){""});
        return NULL;
    }
    shell_begin(shell);
    display_begin(&app->display);
    return app;
}

bool app_destroy(App *app, Problem *problem) {
    Shell *shell = &app->shell;
    display_capture_mouse(&app->display, false, false);
    if (shell->visit) {
        shell_end_visit(shell);
    }
    if (app->frames_drawn > 0) {
        shell_save_settings(shell);
    }
    *problem = shell->unsaved;
    bool saved = !problem->text[0];
    lan_search_stop(&shell->lan);
    chore_finish(&shell->saves);
    chore_finish(&app->screenshot);
    profile_close(&shell->profile);
    speaker_close(&shell->speaker);
    sound_destroy(shell->speaker.sound);
    inputs_close(&shell->inputs);
    backdrop_free(&app->backdrop);
    text_cache_destroy(app->texts);
    display_close(&app->display);
    free(app);
    return saved;
}

static void open_devices(App *app) {
    Problem problem;
    app->has_devices = true;
    /* Without this there are no gamepads, and all else works. It adds to SDL's hints, which the audio thread
     * reads with no lock, so it comes first. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    if (!speaker_open(&app->shell.speaker, &problem)) {
        shell_warn(&app->shell, &problem);
    }
}

static bool world_moves(const Shell *shell) {
    return shell->visit && shell->visit->has_view && !play_screen_stands_still(shell);
}

static bool awaits_saves(const Shell *shell) {
    return shell->saves && !chore_result(shell->saves);
}

static void follow_chores(App *app) {
    Shell *shell = &app->shell;
    const Screenshot *shot = chore_result(app->screenshot);
    if (shot && shot->failed) {
        shell_warn(shell, &shot->problem);
    } else if (shot) {
        shell_toast(shell, "Saved %.400s", shot->path.text);
    }
    if (shot) {
        chore_finish(&app->screenshot);
    }
    if (awaits_saves(shell)) {
        app->awake_until = MAX(app->awake_until, shell->now + SECOND);
    }
    if (shell->toast_until && shell->now >= shell->toast_until) {
        shell->toast_until = 0;
        shell->must_redraw = true;
    }
    bool had_games = shell->lan.count > 0;
    shell->must_redraw |= lan_search_update(&shell->lan, shell->now);
    if (!had_games && shell->lan.count > 0) {
        menu_reset(&shell->menu, 0);
    }
}

static void steer_devices(App *app) {
    Shell *shell = &app->shell;
    const Settings *settings = &shell->settings;
    bool is_playing = shell_screen(shell) == SCREEN_PLAY;
    const MenuItem *item = is_playing ? NULL : menu_selected(&shell->menu);
    display_accept_text(&app->display,
                        is_playing ? shell->hud.is_chatting : item && item->kind == ITEM_FIELD);
    display_capture_mouse(&app->display,
                          is_playing && !shell->is_loose && shell->visit->hello.role == ROLE_PLAYER,
                          settings->warp_mouse);
    display_set_full_screen(&app->display, settings->full_screen);
    sound_set_volume(shell->speaker.sound, (float)settings->volume / 100);
    speaker_run(&shell->speaker, !app->is_minimised && (world_moves(shell) || shell->now < app->awake_until));
}

static Micros frame_period(const App *app) {
    int cap = app->shell.settings.frame_cap;
    Micros period = cap > 0 ? SECOND / cap : display_refresh_period(&app->display);
    return world_moves(&app->shell) || app->shell.must_redraw ? period : MAX(period, BACKDROP_PERIOD);
}

static bool wants_frame(const App *app) {
    const Shell *shell = &app->shell;
    bool backdrop_moves = shell->now < app->awake_until && !(shell->visit && shell->visit->has_view);
    /* One's own server is ready sooner than a frame of the backdrop would be noticed. */
    bool is_launching = app->frames_drawn == 0 && shell->visit && shell->visit->embedded &&
                        !shell->visit->has_view && shell->now - app->launched_at < SECOND / 2;
    return !app->is_minimised && !is_launching &&
           (shell->must_redraw || world_moves(shell) || backdrop_moves);
}

static void draw_if_due(App *app) {
    Shell *shell = &app->shell;
    if (!wants_frame(app) || shell->now < app->next_frame) {
        return;
    }
    Micros since = MAX(shell->now - app->last_frame, 1);
    app->backdrop.age += shell->now < app->awake_until ? MIN(since, 2 * BACKDROP_PERIOD) : 0;
    app->frames_per_second +=
        ((float)SECOND / (float)since - app->frames_per_second) * fminf(seconds_of(since) * 2, 1);
    app->last_frame = shell->now;
    shell->must_redraw = false;
    paint_frame(app);
    /* Keeps the beat after a late frame, but never hurries to catch up. */
    Micros period = frame_period(app);
    app->next_frame = MAX(app->next_frame + period, shell->now + period / 2);
}

static Micros longest_wait(const App *app) {
    const Shell *shell = &app->shell;
    Micros wait = IDLE_PERIOD;
    if (shell->visit) {
        wait = !shell->visit->has_view ? HANDSHAKE_PERIOD
               : world_moves(shell)    ? NETWORK_PERIOD * 100 / MAX(shell->clock_speed, 100)
                                       : PAUSED_PERIOD;
    }
    if (app->screenshot || awaits_saves(shell) || shell->inputs.gamepad_nudge) {
        wait = MIN(wait, CHORE_PERIOD);
    }
    Micros now = clock_now();
    Micros lan_wait = lan_search_wait(&shell->lan, now);
    wait = MIN(wait, lan_wait);
    return wants_frame(app) ? CLAMP(app->next_frame - now, 0, wait) : wait;
}

Micros app_step(App *app) {
    Shell *shell = &app->shell;
    if (!app->has_devices && app->frames_drawn > 0) {
        open_devices(app);
    }
    shell->now = clock_now();
    Micros elapsed = shell->now - app->last_step;
    app->last_step = shell->now;
    events_read(app);
    if (shell->visit) {
        bool moved = world_moves(shell);
        play_screen_update(shell, elapsed, !app->is_minimised);
        shell->must_redraw |= moved;
    } else {
        sound_update(shell->speaker.sound, NULL);
    }
    follow_chores(app);
    if (shell_screen(shell) != SCREEN_PLAY) {
        app_lay_out(app);
    }
    steer_devices(app);
    draw_if_due(app);
    return longest_wait(app);
}

void app_run(App *app) {
    const Settings *settings = &app->shell.settings;
    Micros end =
        settings->quit_after_given ? app->launched_at + (Micros)(settings->quit_after * SECOND) : NEVER;
    for (Micros wait = app_step(app); !app->shell.must_quit && app->shell.now < end; wait = app_step(app)) {
        if (wants_frame(app) || wait <= NETWORK_PERIOD) {
            clock_sleep(wait);
        } else if (app->has_devices && SDL_NumJoysticks() > 0) {
            /* With a gamepad plugged in, SDL would wait by polling a thousand times a second. */
            clock_sleep(app->is_minimised ? PAUSED_PERIOD : GAMEPAD_PERIOD);
        } else {
            SDL_WaitEventTimeout(NULL, (int)(wait / MILLISECOND));
        }
    }
}
