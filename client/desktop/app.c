#include "client/desktop/app.h"

#include "client/desktop/screens/play_screen.h"
#include "client/desktop/screens/screens.h"
#include "client/desktop/screens/viewer_screen.h"
#include "common/options/password_file.h"

/* A running client must be updated this often, drawn or not. */
#define NETWORK_PERIOD (SECOND / 30)
#define BACKDROP_PERIOD (SECOND / 30)
#define HANDSHAKE_PERIOD (2 * MILLISECOND)
#define PAUSED_PERIOD (200 * MILLISECOND)
#define TASK_PERIOD (20 * MILLISECOND)
#define GAMEPAD_PERIOD (25 * MILLISECOND)
#define IDLE_PERIOD SECOND
/* A menu that is left alone falls silent, and then costs nothing. */
#define TITLE_MUSIC_TIME (90 * SECOND)
#define MUSIC_FADING_TIME (3 * SECOND)

#define OPENING_TIME (3 * SECOND)

App *app_create(const Settings *settings, Problem *problem) {
    App *app = allocate(1, sizeof *app);
    UiState *ui = &app->ui;
    app->launched_at = app->last_step = app->last_frame = ui->now = clock_now();
    app->awake_until = ui->now + OPENING_TIME;
    ui->must_redraw = true;
    ui->settings = ui->saved_settings = *settings;
    ui->rebinding = ACTION_COUNT;
    ui->profile.lock = NO_DESCRIPTOR;
    ui->speaker.sound = sound_create();
    bool is_ready =
        bindings_read(settings, DEVICE_KEYBOARD, &ui->inputs.bindings, problem) &&
        bindings_read(settings, DEVICE_GAMEPAD, &ui->inputs.buttons, problem) &&
        (!settings->password_file[0] ||
         password_file_read(settings->password_file, ui->given_password, PASSWORD_SIZE, problem)) &&
        display_open(&app->display, settings, problem) &&
        (app->texts = text_cache_create(settings->font, problem)) &&
        profile_open(&ui->profile, settings_data_folder(settings), problem);
    if (!is_ready) {
        app_destroy(app, &(Problem){""});
        return NULL;
    }
    ui_begin(ui);
    display_begin(&app->display);
    return app;
}

bool app_destroy(App *app, Problem *problem) {
    UiState *ui = &app->ui;
    display_capture_mouse(&app->display, false, false);
    if (ui->session) {
        ui_end_session(ui);
    }
    if (ui->viewer) {
        viewer_end(ui->viewer);
    }
    if (app->frames_drawn > 0) {
        ui_save_settings(ui);
    }
    *problem = ui->unsaved;
    bool saved = !problem->text[0];
    lan_search_stop(&ui->lan);
    game_list_close(&ui->games);
    reach_preview_stop(&ui->reach_preview);
    task_finish(&ui->saves);
    task_finish(&ui->recordings);
    task_finish(&app->screenshot);
    file_unlock(ui->profile.lock);
    speaker_close(&ui->speaker);
    sound_destroy(ui->speaker.sound);
    inputs_close(&ui->inputs);
    codex_page_destroy(ui->codex);
    maze_destroy(app->backdrop.maze);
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
    if (!speaker_open(&app->ui.speaker, &problem)) {
        ui_warn(&app->ui, &problem);
    }
}

static bool world_moves(const UiState *ui) {
    return ui->session ? ui->session->has_view && !play_screen_is_paused(ui) : viewer_screen_moves(ui);
}

static bool awaits_files(const UiState *ui) {
    return (ui->saves && !task_result(ui->saves)) || (ui->recordings && !task_result(ui->recordings)) ||
           (ui->viewer && ui->viewer->opener);
}

static void poll_tasks(App *app) {
    UiState *ui = &app->ui;
    const Screenshot *shot = task_result(app->screenshot);
    if (shot && shot->failed) {
        ui_warn(ui, &shot->problem);
    } else if (shot) {
        ui_toast(ui, "Saved %.400s", shot->path.text);
    }
    if (shot) {
        task_finish(&app->screenshot);
    }
    if (awaits_files(ui)) {
        app->awake_until = MAX(app->awake_until, ui->now + SECOND);
    }
    if (ui->toast_until && ui->now >= ui->toast_until) {
        ui->toast_until = 0;
        ui->must_redraw = true;
    }
    screen_follow_reach(ui);
    ui->must_redraw |= game_list_update(&ui->games, ui->now);
    bool had_games = ui->lan.count > 0;
    ui->must_redraw |= lan_search_update(&ui->lan, ui->now);
    if (!had_games && ui->lan.count > 0) {
        menu_reset(&ui->menu, 0);
    }
}

static void follow_typing(App *app) {
    UiState *ui = &app->ui;
    bool is_playing = ui_screen(ui) == SCREEN_PLAY;
    const MenuItem *item = is_playing ? NULL : menu_selected(&ui->menu);
    bool is_typing = is_playing ? ui->hud.is_chatting : item && item->kind == ITEM_FIELD;
    const TextCursor *cursor = is_playing ? &ui->hud.chat_cursor : &ui->menu.cursor;
    /* A composition that was left behind in one field must not turn up in the next. */
    if (!is_typing || (app->input_method.is_composing && !cursor->composition[0])) {
        display_accept_text(&app->display, false);
        app->input_method = (InputMethod){0};
    }
    if (is_typing) {
        Canvas canvas =
            canvas_over(app->display.frame, app->texts, is_playing ? (float)ui->settings.hud_size / 100 : 1);
        Box caret = item
                        ? text_field_caret_box(&canvas, menu_field_box(item), item->field, cursor)
                        : text_field_caret_box(&canvas, feed_entry_box(&canvas),
                                               (TextField){ui->hud.chat, sizeof ui->hud.chat, false}, cursor);
        float points = canvas.scale / display_density(&app->display);
        display_accept_text(&app->display, true);
        display_place_caret(&app->display, (SDL_Rect){(int)(caret.x * points), (int)(caret.y * points), 1,
                                                      (int)(caret.height * points)});
    }
}

static void update_devices(App *app) {
    UiState *ui = &app->ui;
    const Settings *settings = &ui->settings;
    bool is_playing = ui_screen(ui) == SCREEN_PLAY;
    follow_typing(app);
    display_capture_mouse(&app->display,
                          is_playing && !ui->mouse_is_released && ui->session->hello.role == ROLE_PLAYER,
                          settings->warp_mouse);
    display_set_full_screen(&app->display, settings->full_screen);
    sound_set_volumes(ui->speaker.sound,
                      (Volumes){(float)settings->volume / 100, (float)settings->effects_volume / 100,
                                (float)settings->ambience_volume / 100, (float)settings->music_volume / 100});
    speaker_run(&ui->speaker,
                !app->is_minimised &&
                    (world_moves(ui) || ui->now < app->awake_until + TITLE_MUSIC_TIME + MUSIC_FADING_TIME),
                ui->now);
}

static Micros frame_period(const App *app) {
    int cap = app->ui.settings.frame_cap;
    Micros period = cap > 0 ? SECOND / cap : display_refresh_period(&app->display);
    return world_moves(&app->ui) || app->ui.must_redraw ? period : MAX(period, BACKDROP_PERIOD);
}

static bool wants_frame(const App *app) {
    const UiState *ui = &app->ui;
    bool backdrop_moves = ui->now < app->awake_until && !ui_view(ui);
    /* One's own server is ready sooner than a frame of the backdrop would be noticed. */
    bool is_launching = app->frames_drawn == 0 && ui->session && ui->session->embedded &&
                        !ui->session->has_view && ui->now - app->launched_at < SECOND / 2;
    return !app->is_minimised && !is_launching && (ui->must_redraw || world_moves(ui) || backdrop_moves);
}

/* The likeliest one to be needed next. */
static Stratum coming_stratum(const View *view) {
    if (!view) {
        return stratum_at(mode_rules(MODE_EXPEDITION), 1);
    }
    const Journey *journey = &view->status.journey;
    return stratum_at(mode_rules(view->status.mode), journey->phase == JOURNEY_OVER ? 1 : journey->depth + 1);
}

static void draw_if_due(App *app) {
    UiState *ui = &app->ui;
    if (!wants_frame(app) || ui->now < app->next_frame) {
        return;
    }
    Micros since = MAX(ui->now - app->last_frame, 1);
    app->backdrop.age += ui->now < app->awake_until ? MIN(since, 2 * BACKDROP_PERIOD) : 0;
    app->frames_per_second +=
        ((float)SECOND / (float)since - app->frames_per_second) * fminf(seconds_of(since) * 2, 1);
    app->last_frame = ui->now;
    ui->must_redraw = false;
    paint_frame(app);
    renderer_prepare(app->display.renderer, coming_stratum(ui_view(ui)));
    /* Keeps the beat after a late frame, but never hurries to catch up. */
    Micros period = frame_period(app);
    app->next_frame = MAX(app->next_frame + period, ui->now + period / 2);
}

static Micros longest_wait(const App *app) {
    const UiState *ui = &app->ui;
    Micros wait = IDLE_PERIOD;
    if (ui->session) {
        wait = !ui->session->has_view ? HANDSHAKE_PERIOD
               : world_moves(ui)      ? NETWORK_PERIOD * 100 / MAX(ui->clock_speed, 100)
                                      : PAUSED_PERIOD;
    }
    if (app->screenshot || awaits_files(ui) || ui->inputs.gamepad_nav || app->input_method.is_composing) {
        wait = MIN(wait, TASK_PERIOD);
    }
    Micros now = clock_now();
    Micros lan_wait = lan_search_wait(&ui->lan, now);
    Micros relay_wait = relay_browser_wait(ui->games.browser, now);
    wait = MIN(wait, MIN(lan_wait, relay_wait));
    return wants_frame(app) ? CLAMP(app->next_frame - now, 0, wait) : wait;
}

Micros app_step(App *app) {
    UiState *ui = &app->ui;
    if (!app->has_devices && app->frames_drawn > 0) {
        open_devices(app);
    }
    ui->now = clock_now();
    Micros elapsed = ui->now - app->last_step;
    app->last_step = ui->now;
    events_read(app);
    ui->must_redraw |= world_moves(ui);
    if (ui->session) {
        play_screen_update(ui, elapsed, !app->is_minimised);
    } else if (ui->viewer) {
        Canvas canvas = canvas_over(app->display.frame, app->texts, 1);
        viewer_screen_update(ui, &canvas, elapsed, !app->is_minimised);
    } else if (ui->now < app->awake_until + TITLE_MUSIC_TIME) {
        sound_play_title(ui->speaker.sound);
    } else {
        sound_update(ui->speaker.sound, NULL);
    }
    poll_tasks(app);
    if (ui_screen(ui) != SCREEN_PLAY) {
        app_lay_out(app);
    }
    update_devices(app);
    draw_if_due(app);
    return longest_wait(app);
}

void app_run(App *app) {
    const Settings *settings = &app->ui.settings;
    Micros end =
        settings->quit_after_given ? app->launched_at + (Micros)(settings->quit_after * SECOND) : NEVER;
    for (Micros wait = app_step(app); !app->ui.must_quit && app->ui.now < end; wait = app_step(app)) {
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
