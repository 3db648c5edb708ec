#include "tests/unit/desktop/driver.h"

#include "client/desktop/app.h"

#include <sys/stat.h>
#include <unistd.h>

App *app;
UiState *ui;
bool is_newcomer;

int driver_setup(void **state) {
    (void)state;
    is_newcomer = false;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    /* A dummy window never has the focus, and the machine's own gamepads are no part of a test. */
    setenv(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", 1);
    setenv(SDL_HINT_JOYSTICK_HIDAPI, "0", 1);
    char folder[] = "test-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0 || mkdir("data", S_IRWXU) != 0) {
        return -1;
    }
    return setenv("XDG_DATA_HOME", path_folder_of("data").text, 1);
}

int driver_teardown(void **state) {
    quit();
    process_teardown(state);
    return chdir("..");
}

void launch(const char *const *words) {
    launch_in("classic", words);
}

void launch_in(const char *mode, const char *const *words) {
    quit();
    char *line[24] = {strdup("--data-dir=data"), strdup("--window=430x300")};
    size_t count = 2;
    for (; *words; words++) {
        line[count++] = strdup(*words);
    }
    bool is_replay = count > 2 && strstr(line[2], ".replay");
    if (mode && !is_replay) {
        line[count++] = strdup("--mode");
        line[count++] = strdup(mode);
    }
    if (!is_newcomer) {
        line[count++] = strdup("--colour=blue");
    }
    Settings settings;
    Problem problem;
    if (options_load(&(Invocation){is_replay ? &replay_options : &play_options, count, line}, &settings,
                     &problem)) {
        app = app_create(&settings, &problem);
    }
    while (count > 0) {
        free(line[--count]);
    }
    if (!app) {
        fail_msg("%s", problem.text);
        abort();
    }
    ui = &app->ui;
    run_until(app->has_devices);
}

void quit(void) {
    App *ending = app;
    app = NULL;
    assert_true(!ending || app_destroy(ending, &(Problem){""}));
}

void step(void) {
    Micros wait = app_step(app);
    clock_sleep(MIN(wait, 2 * MILLISECOND));
}

void run_frames(int count) {
    uint64_t goal = app->frames_drawn + (uint64_t)count;
    run_until(app->frames_drawn >= goal);
}

void run_ticks(Tick count) {
    Tick goal = ui->session->view.snapshot_tick + count;
    run_until(ui->session->view.snapshot_tick >= goal);
}

void await_screen(Screen screen) {
    run_until(ui_screen(ui) == screen || ui_screen(ui) == SCREEN_CARDS);
    if (screen == SCREEN_PLAY) {
        step();
    }
    if (screen == SCREEN_PLAY && ui_screen(ui) == SCREEN_CARDS) {
        tap(SDL_SCANCODE_ESCAPE);
    }
    run_until(ui_screen(ui) != SCREEN_CONNECTING);
    assert_int_equal(ui_screen(ui), screen);
}

void push(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
    app_step(app);
}

void key_down(SDL_Scancode scancode) {
    push((SDL_Event){.key = {.type = SDL_KEYDOWN,
                             .keysym = {.scancode = scancode, .sym = SDL_GetKeyFromScancode(scancode)}}});
}

void key_up(SDL_Scancode scancode) {
    push((SDL_Event){.key = {.type = SDL_KEYUP,
                             .keysym = {.scancode = scancode, .sym = SDL_GetKeyFromScancode(scancode)}}});
}

void tap(SDL_Scancode scancode) {
    key_down(scancode);
    key_up(scancode);
}

void type(const char *text) {
    assert_true(SDL_IsTextInputActive());
    while (*text) {
        SDL_Event event = {.type = SDL_TEXTINPUT};
        text_copy(event.text.text, sizeof event.text.text, text);
        text += strlen(event.text.text);
        /* Not through SDL's queue: sdl2-compat cannot carry a pushed text event, and crashes. */
        events_take(app, &event);
        app_step(app);
    }
}

void move_mouse(int across, int down) {
    push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = across, .yrel = down}});
}

void window_event(Uint8 what) {
    push((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = what}});
}

SDL_Joystick *plug_in_gamepad(void) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    run_until(SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index)));
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    return pad;
}

void set_button(SDL_Joystick *pad, SDL_GameControllerButton button, bool is_down) {
    SDL_JoystickSetVirtualButton(pad, button, is_down);
    run_until(SDL_JoystickGetButton(pad, button) == is_down);
}

void tap_button(SDL_Joystick *pad, SDL_GameControllerButton button) {
    set_button(pad, button, true);
    set_button(pad, button, false);
}

const MenuItem *find_item(const char *label) {
    app_lay_out(app);
    for (size_t i = 0; i < ui->menu.count; i++) {
        const MenuItem *item = &ui->menu.items[i];
        if (item->kind < ITEM_HEADING && strncmp(item->label, label, strlen(label)) == 0) {
            return item;
        }
    }
    return NULL;
}

void select_item(const char *label) {
    run_until(find_item(label));
    for (int presses = 0; find_item(label) != menu_selected(&ui->menu); presses++) {
        assert_true(presses < MENU_ITEMS_MAX);
        tap(SDL_SCANCODE_DOWN);
    }
}

void choose(const char *label) {
    select_item(label);
    tap(SDL_SCANCODE_RETURN);
}

void click_at(Point units) {
    Canvas canvas = app_lay_out(app);
    SDL_MouseButtonEvent click = {.type = SDL_MOUSEBUTTONDOWN,
                                  .button = SDL_BUTTON_LEFT,
                                  .x = canvas_pixels(&canvas, units.x),
                                  .y = canvas_pixels(&canvas, units.y)};
    push((SDL_Event){.button = click});
    click.type = SDL_MOUSEBUTTONUP;
    push((SDL_Event){.button = click});
}

bool menu_says(const char *part) {
    app_lay_out(app);
    for (size_t i = 0; i < ui->menu.count; i++) {
        if (strstr(ui->menu.items[i].label, part) || strstr(ui->menu.items[i].detail, part)) {
            return true;
        }
    }
    return false;
}

bool feed_says(const char *part) {
    const FeedLine *line;
    for (size_t back = 0; (line = feed_line(&ui->hud.feed, back)); back++) {
        if (strstr(line->text, part)) {
            return true;
        }
    }
    return false;
}
