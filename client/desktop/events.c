/* Routes the window's events to the screen that shows. */

#include "client/desktop/app.h"
#include "client/desktop/screens/cards_screen.h"
#include "client/desktop/screens/chronicle_screen.h"
#include "client/desktop/screens/play_screen.h"
#include "client/desktop/screens/screens.h"
#include "client/desktop/screens/viewer_screen.h"
#include "client/desktop/viewer/timeline.h"

#define AWAKE_TIME (4 * SECOND)

static void lose_focus(App *app) {
    UiState *ui = &app->ui;
    inputs_release_all(&ui->inputs);
    ui->menu.is_dragging = false;
    map_camera_centre(&ui->hud.map_camera);
    if (ui->viewer) {
        ui->viewer->is_dragging = false;
    }
    if (ui_screen(ui) == SCREEN_PLAY && ui->plan.kind == SESSION_SOLO) {
        ui_open(ui, SCREEN_PAUSE);
    } else if (ui_screen(ui) == SCREEN_PLAY) {
        ui->mouse_is_released = true;
    }
}

/* A window too small to show its own menu is not one to start with next time. */
static void remember_size(App *app, const SDL_WindowEvent *event) {
    bool fills_screen =
        app->display.is_full_screen || SDL_GetWindowFlags(app->display.window) & SDL_WINDOW_MAXIMIZED;
    if (!fills_screen && event->data1 >= 480 && event->data2 >= 320) {
        app->ui.settings.window = (OptionSize){event->data1, event->data2};
    }
}

static void take_window_event(App *app, const SDL_WindowEvent *event) {
    switch (event->event) {
    case SDL_WINDOWEVENT_MINIMIZED:
    case SDL_WINDOWEVENT_HIDDEN:
        app->is_minimised = true;
        lose_focus(app);
        break;
    case SDL_WINDOWEVENT_RESTORED:
    case SDL_WINDOWEVENT_MAXIMIZED:
    case SDL_WINDOWEVENT_SHOWN:
        app->is_minimised = false;
        break;
    case SDL_WINDOWEVENT_RESIZED:
        remember_size(app, event);
        break;
    case SDL_WINDOWEVENT_FOCUS_LOST:
        lose_focus(app);
        break;
    case SDL_WINDOWEVENT_LEAVE:
        if (app->ui.viewer) {
            app->ui.viewer->has_pointer = false;
        }
        break;
    default:
        break;
    }
    app->ui.must_redraw = true;
}

static void take_menu_event(App *app, const SDL_Event *event, Press press) {
    UiState *ui = &app->ui;
    if (ui->rebinding != ACTION_COUNT) {
        screen_take_binding(ui, press);
        return;
    }
    Canvas canvas = app_lay_out(app);
    float units = display_density(&app->display) / canvas.scale;
    Point pointer = {app->pointer.x * units, app->pointer.y * units};
    if (ui_screen(ui) == SCREEN_VIEWER) {
        viewer_screen_take_event(ui, event, press, &canvas, pointer);
        return;
    }
    if (ui_screen(ui) == SCREEN_CARDS) {
        cards_screen_take_event(ui, event, press, &canvas, pointer);
        return;
    }
    if (ui_screen(ui) == SCREEN_CHRONICLE) {
        chronicle_screen_take_event(ui, event, press, &canvas, pointer);
        return;
    }
    NavInput nav = press.is_menu_key ? NAV_BACK : press.nav;
    if (ui_screen(ui) == SCREEN_CODEX && codex_page_take_event(ui->codex, event, nav, &canvas, pointer)) {
        sound_click(ui->speaker.sound, CLICK_MOVE);
        return;
    }
    const MenuItem *before = menu_selected(&ui->menu);
    if (nav == NAV_CONFIRM && event->type == SDL_CONTROLLERBUTTONDOWN && before &&
        before->kind == ITEM_FIELD) {
        ui->keyboard = screen_keyboard_open(before->label, before->field);
        sound_click(ui->speaker.sound, CLICK_ACCEPT);
        return;
    }
    MenuOutcome outcome = menu_take_event(&ui->menu, event, nav, pointer);
    const MenuItem *item = menu_selected(&ui->menu);
    if (outcome == MENU_PRESSED) {
        ui->form_error.text[0] = '\0';
        item->choice ? item->choice(ui, item->argument) : item->action(ui);
        sound_click(ui->speaker.sound, ui->form_error.text[0] ? CLICK_REFUSE : CLICK_ACCEPT);
    } else if (outcome == MENU_DISMISSED && ui->depth > 0) {
        ui_back(ui);
        sound_click(ui->speaker.sound, CLICK_BACK);
    } else if (outcome == MENU_MOVED || (outcome == MENU_EDITED && item->kind != ITEM_FIELD)) {
        sound_click(ui->speaker.sound, CLICK_MOVE);
    }
}

static void take_screen_event(App *app, const SDL_Event *event, Press press) {
    UiState *ui = &app->ui;
    bool is_playing = ui_screen(ui) == SCREEN_PLAY;
    const SDL_Event nothing = {0};
    KeyboardOutcome typed =
        ui->keyboard.is_open ? screen_keyboard_take_event(&ui->keyboard, event, press.nav) : KEYBOARD_PASSED;
    if (typed == KEYBOARD_DONE || (typed == KEYBOARD_DISMISSED && is_playing)) {
        /* As Enter or Escape would end the typing. */
        event = &nothing;
        press = (Press){.action = ACTION_COUNT, .nav = typed == KEYBOARD_DONE ? NAV_CONFIRM : NAV_BACK};
    } else if (typed != KEYBOARD_PASSED) {
        if (press.nav || press.trigger) {
            sound_click(ui->speaker.sound, CLICK_MOVE);
        }
        return;
    }
    if (is_playing) {
        play_screen_take_event(ui, event, press);
    } else {
        take_menu_event(app, event, press);
    }
}

/* Keys that work on every screen, unless they are letters being typed or a key being chosen. */
static bool take_common_key(App *app, const SDL_Event *event, Action action) {
    UiState *ui = &app->ui;
    bool is_function_key = event->type == SDL_KEYDOWN && event->key.keysym.scancode >= SDL_SCANCODE_F1 &&
                           event->key.keysym.scancode <= SDL_SCANCODE_PAUSE;
    bool in_play = (ui_screen(ui) == SCREEN_PLAY && !ui->hud.is_chatting) || ui_screen(ui) == SCREEN_VIEWER;
    if (ui->rebinding != ACTION_COUNT || !(is_function_key || in_play)) {
        return false;
    }
    ui->settings.full_screen ^= action == ACTION_FULL_SCREEN;
    app->wants_screenshot |= action == ACTION_SCREENSHOT;
    return action == ACTION_FULL_SCREEN || action == ACTION_SCREENSHOT;
}

static bool take_map_event(App *app, const SDL_Event *event) {
    UiState *ui = &app->ui;
    bool is_in_viewer = ui_screen(ui) == SCREEN_VIEWER;
    if (ui->hud.panel != PANEL_MAP || ui->hud.is_chatting ||
        bindings_action(&ui->inputs.buttons, trigger_of(event)) == ACTION_MAP ||
        (ui_screen(ui) != SCREEN_PLAY && !is_in_viewer)) {
        return false;
    }
    Canvas canvas = canvas_over(app->display.frame, app->texts, 1);
    float units = display_density(&app->display) / canvas.scale;
    bool is_for_timeline = is_in_viewer && event->type == SDL_MOUSEBUTTONDOWN &&
                           timeline_part_at(&canvas, (Point){app->pointer.x * units,
                                                             app->pointer.y * units}) != TIMELINE_OUTSIDE;
    return !is_for_timeline && map_camera_take_event(&ui->hud.map_camera, event,
                                                     units / hud_magnification(canvas.frame, &ui->settings));
}

static void take_input(App *app, const SDL_Event *event) {
    UiState *ui = &app->ui;
    bool is_playing = ui_screen(ui) == SCREEN_PLAY;
    if (event->type == SDL_MOUSEMOTION) {
        app->pointer = (Point){(float)event->motion.x, (float)event->motion.y};
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        app->pointer = (Point){(float)event->button.x, (float)event->button.y};
    }
    if (ui->mouse_is_released && (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_KEYDOWN ||
                                  event->type == SDL_CONTROLLERBUTTONDOWN)) {
        ui->mouse_is_released = false;
        if (event->type == SDL_MOUSEBUTTONDOWN) {
            return;
        }
    }
    if (take_map_event(app, event)) {
        ui->must_redraw = true;
        return;
    }
    Press press = inputs_take_event(&ui->inputs, event,
                                    ui_screen(ui) == SCREEN_VIEWER ||
                                        (is_playing && !ui->hud.is_chatting && !ui->mouse_is_released),
                                    ui->now);
    /* A resting stick trembles, and must not keep the menus awake. */
    if (event->type != SDL_CONTROLLERAXISMOTION || press.nav || press.trigger) {
        app->awake_until = ui->now + AWAKE_TIME;
        ui->must_redraw = true;
    }
    if (take_common_key(app, event, press.action)) {
        return;
    }
    take_screen_event(app, event, press);
}

static void route(App *app, const SDL_Event *event) {
    bool is_joystick = event->type >= SDL_JOYAXISMOTION && event->type < SDL_CONTROLLERAXISMOTION;
    if (event->type == SDL_QUIT) {
        app->ui.must_quit = true;
    } else if (event->type == SDL_DROPFILE) {
        if (!app->ui.session && ui_screen(&app->ui) != SCREEN_KEYS && ui_screen(&app->ui) != SCREEN_BUTTONS) {
            ui_watch(&app->ui, event->drop.file);
        }
        SDL_free(event->drop.file);
    } else if (event->type == SDL_WINDOWEVENT) {
        take_window_event(app, &event->window);
    } else if (event->type >= SDL_KEYDOWN && event->type <= SDL_CONTROLLERDEVICEREMOVED && !is_joystick) {
        take_input(app, event);
    }
}

void events_take(App *app, const SDL_Event *event) {
    if (!app->display.is_typing || !input_method_hold(&app->input_method, event)) {
        route(app, event);
    }
    if (event->type == SDL_TEXTEDITING_EXT) {
        SDL_free(event->editExt.text);
    }
}

void events_read(App *app) {
    UiState *ui = &app->ui;
    for (SDL_Event event; !ui->must_quit && SDL_PollEvent(&event);) {
        events_take(app, &event);
    }
    for (SDL_Event event; input_method_release(&app->input_method, &event);) {
        route(app, &event);
    }
    NavInput repeat = inputs_repeat(&ui->inputs, ui->now);
    if (repeat &&
        (ui->keyboard.is_open || (ui_screen(ui) != SCREEN_PLAY && ui_screen(ui) != SCREEN_VIEWER))) {
        app->awake_until = ui->now + AWAKE_TIME;
        ui->must_redraw = true;
        take_screen_event(app, &(SDL_Event){0}, (Press){.action = ACTION_COUNT, .nav = repeat});
    }
}
