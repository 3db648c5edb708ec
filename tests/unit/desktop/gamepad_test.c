/* Everything with a gamepad alone: no test here presses a key or moves the mouse. */
#include "tests/unit/desktop/driver.h"

#include <string.h>

#define BUTTON(name) SDL_CONTROLLER_BUTTON_##name
#define TAP(name) tap_button(pad, BUTTON(name))

static const char *const screen_names[] = {
#define SCREEN(id, list) #id,
#include "client/desktop/screens/screens.def"
};

#define assert_screen(screen, condition)                                                                     \
    if (!(condition)) {                                                                                      \
        fail_msg("%s: %s", screen_names[screen], #condition);                                                \
    }

static SDL_Joystick *pad;

static void set_axis(SDL_GameControllerAxis axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(pad, axis, value);
    run_until(SDL_JoystickGetAxis(pad, axis) == value);
    step();
}

static void reach(const char *label) {
    run_until(find_item(label));
    for (int presses = 0; find_item(label) != menu_selected(&ui->menu); presses++) {
        assert_true(presses < 4 * MENU_ITEMS_MAX);
        TAP(DPAD_DOWN);
    }
}

static void pick(const char *label) {
    reach(label);
    TAP(A);
}

/* By trying each key in turn, so that the test knows nothing of where they lie. */
static void spell(const char *text) {
    for (; *text; text++) {
        for (int tried = 1; *text != ' ' && screen_keyboard_letter(&ui->keyboard) != *text; tried++) {
            assert_true(tried < 1000);
            tap_button(pad, tried % 65 == 0   ? BUTTON(BACK)
                            : tried % 13 == 0 ? BUTTON(DPAD_DOWN)
                                              : BUTTON(DPAD_RIGHT));
        }
        tap_button(pad, *text == ' ' ? BUTTON(Y) : BUTTON(A));
    }
}

static bool is_in_window(const MenuItem *item) {
    Box window = menu_window(&ui->menu);
    return item->box.y >= window.y - 1 && item->box.y + item->box.height <= window.y + window.height + 1;
}

static void work_item(Screen screen, MenuItem item) {
    if (item.kind == ITEM_FIELD) {
        size_t length = strlen(item.field.text);
        TAP(A);
        assert_screen(screen, ui->keyboard.is_open);
        TAP(A);
        assert_screen(screen, strlen(item.field.text) == length + 1);
        TAP(X);
        TAP(B);
        assert_screen(screen, strlen(item.field.text) == length && !ui->keyboard.is_open);
    } else if (item.kind == ITEM_SLIDER) {
        int before = *item.number;
        tap_button(pad, before > item.lowest ? BUTTON(DPAD_LEFT) : BUTTON(DPAD_RIGHT));
        assert_screen(screen, *item.number != before);
        *item.number = before;
    } else if (item.kind == ITEM_SWITCH && item.flag != &ui->settings.full_screen) {
        bool before = *item.flag;
        TAP(A);
        assert_screen(screen, *item.flag != before);
        *item.flag = before;
    } else if (item.kind == ITEM_BUTTON) {
        assert_screen(screen, item.action || item.choice);
    }
}

static void work_menu(Screen screen) {
    const Menu *menu = &ui->menu;
    for (size_t place = 0; place < menu->count; place++) {
        for (int presses = 0; menu->items[place].kind < ITEM_HEADING && menu->selected != place; presses++) {
            assert_screen(screen, presses < 4 * MENU_ITEMS_MAX);
            TAP(DPAD_DOWN);
        }
        if (menu->selected == place) {
            assert_screen(screen, is_in_window(&menu->items[place]));
            work_item(screen, menu->items[place]);
        }
    }
    for (int presses = 0; menu->count > 0 && !is_in_window(&menu->items[menu->count - 1]); presses++) {
        assert_screen(screen, presses < 20);
        TAP(RIGHTSHOULDER);
    }
}

static void enter_maze(void) {
    run_until(ui_screen(ui) == SCREEN_PLAY || ui_screen(ui) == SCREEN_CARDS);
    run_ticks(4);
    if (ui_screen(ui) == SCREEN_CARDS) {
        TAP(B);
    }
    assert_int_equal(ui_screen(ui), SCREEN_PLAY);
}

/* Leaves a saved game and a recording, and has listed them, so that every screen has something to show. */
static void play_once(void) {
    launch_in("expedition", WORDS("--keep-recordings", "--port=0", "--record=game.rec"));
    pad = plug_in_gamepad();
    pick("Play solo");
    pick("Enter the maze");
    enter_maze();
    run_ticks(30);
    TAP(START);
    pick("Save and leave");
}

/* Screens that show how a connection went are opened with no game, as they are in use. */
static void open_screen(Screen screen) {
    if (screen == SCREEN_TITLE) {
        return;
    }
    if (screen >= SCREEN_OPENING_RECORDING) {
        ui_watch(ui, screen == SCREEN_VIEWER ? "game.rec" : "missing.rec");
        run_until(ui->viewer->has_failed || ui_screen(ui) == SCREEN_VIEWER);
    } else if (screen >= SCREEN_PLAY) {
        pick("Host a game");
        pick("Start hosting");
        enter_maze();
    } else if (screen == SCREEN_CONNECTING) {
        pick("Join a game");
        pick("Address");
        spell("127.0.0.1:9");
        TAP(START);
    } else {
        pick("Continue");
        run_until(task_result(ui->saves));
    }
    if (screen == SCREEN_CARDS) {
        TAP(DPAD_UP);
    } else if (ui_screen(ui) != screen) {
        ui_open(ui, (int)screen);
    }
    step();
}

TEST(every_screen_can_be_worked_and_left) {
    play_once();
    for (Screen screen = 0; screen < COUNT_OF(screen_names); screen++) {
        open_screen(screen);
        assert_screen(screen, ui_screen(ui) == screen);
        if (screen != SCREEN_PLAY) {
            work_menu(screen);
        }
        tap_button(pad, screen == SCREEN_PLAY || screen == SCREEN_VIEWER ? BUTTON(START) : BUTTON(B));
        assert_screen(screen, screen == SCREEN_TITLE || ui_screen(ui) != screen);
        for (int presses = 0; ui_screen(ui) != SCREEN_TITLE; presses++) {
            assert_screen(screen, presses < SCREENS_DEEP);
            if (ui_screen(ui) == SCREEN_PAUSE) {
                pick(ui->viewer ? "Leave" : "Save and leave");
            } else {
                TAP(START);
            }
        }
    }
}

TEST(a_newcomer_gives_a_name_and_a_colour_once) {
    is_newcomer = true;
    launch(WORDS(NULL));
    assert_int_equal(ui_screen(ui), SCREEN_WELCOME);
    pad = plug_in_gamepad();
    TAP(A);
    spell("Io 7!");
    TAP(START);
    TAP(DPAD_RIGHT);
    TAP(DPAD_RIGHT);
    pick("Carry on");
    launch(WORDS(NULL));
    assert_int_equal(ui_screen(ui), SCREEN_TITLE);
    launch(WORDS("--solo"));
    await_screen(SCREEN_PLAY);
    assert_string_equal(client_state(ui->session->client)->welcome.name, "Io 7!");
    assert_int_equal(ui->session->view.status.colour, 2);
}

TEST(the_keyboard_has_every_printable_character) {
    bool is_there[128] = {false};
    for (int place = 0; place < 2 * 4 * 12; place++) {
        ScreenKeyboard keyboard = {.is_shifted = place >= 48, .row = place / 12 % 4, .column = place % 12};
        is_there[(unsigned char)screen_keyboard_letter(&keyboard)] = true;
    }
    for (int letter = '!'; letter <= '~'; letter++) {
        assert_true(is_there[letter]);
    }
}

TEST(a_button_or_trigger_can_be_rebound_and_prompts_follow) {
    launch(WORDS(NULL));
    pad = plug_in_gamepad();
    pick("Settings");
    pick("Gamepad buttons");
    pick("Fire");
    TAP(B);
    pick("Map");
    set_axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    set_axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    pick("Reload");
    TAP(START);
    assert_int_equal(ui_screen(ui), SCREEN_BUTTONS);
    launch(WORDS("--solo"));
    assert_string_equal(ui->settings.pad_fire, "B or RB");
    assert_string_equal(ui->settings.pad_shutter, "Y");
    assert_string_equal(ui->settings.pad_reload, "X");
    pad = plug_in_gamepad();
    enter_maze();
    assert_string_equal(inputs_label(&ui->inputs, ACTION_MAP).text, "M");
    TAP(B);
    run_until(client_state(ui->session->client)->counts.shots > 0);
    assert_string_equal(inputs_label(&ui->inputs, ACTION_MAP).text, "LT");
    set_axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    assert_int_equal(ui->hud.panel, PANEL_MAP);
}

TEST(a_phrase_is_chosen_with_the_stick_and_a_line_is_typed) {
    launch(WORDS("--solo", "--companions=1"));
    pad = plug_in_gamepad();
    enter_maze();
    run_until(feed_says("Wick joined"));
    run_frames(30);
    Angle heading = ui->session->view.body.heading;
    set_button(pad, BUTTON(DPAD_DOWN), true);
    set_axis(SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
    run_frames(5);
    set_axis(SDL_CONTROLLER_AXIS_RIGHTX, 0);
    set_button(pad, BUTTON(DPAD_DOWN), false);
    run_until(feed_says("Wanderer: Wait here") && feed_says("Wick: Holding here"));
    assert_int_equal(ui->session->view.body.heading, heading);
    TAP(DPAD_LEFT);
    spell("ok");
    TAP(START);
    run_until(feed_says("Wanderer: ok"));
    assert_int_equal(ui_screen(ui), SCREEN_PLAY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(every_screen_can_be_worked_and_left),
        DRIVEN(a_newcomer_gives_a_name_and_a_colour_once),
        cmocka_unit_test(the_keyboard_has_every_printable_character),
        DRIVEN(a_button_or_trigger_can_be_rebound_and_prompts_follow),
        DRIVEN(a_phrase_is_chosen_with_the_stick_and_a_line_is_typed),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
