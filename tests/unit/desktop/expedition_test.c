/* An expedition as a player meets it: real keys in, and the words on the screen out. */
#include "tests/unit/desktop/driver.h"

#include "client/desktop/screens/screens.h"
#include "tests/unit/desktop/staging.h"

#define VIEW (ui->session->view)
#define JOURNEY (VIEW.status.journey)

/* Every text of the frame being drawn, a line each. */
static char drawn[16384];

static void note_drawn(const char *text) {
    size_t length = strlen(drawn);
    snprintf(drawn + length, sizeof drawn - length, "%s\n", text);
}

/* The linker gives these their names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
#define NOTE_TEXTS_OF(function)                                                                              \
    __typeof__(function) __real_##function, __wrap_##function;                                               \
    __attribute__((format(printf, 4, 5))) float __wrap_##function(                                           \
        const Canvas *canvas, Point at, TextStyle style, const char *format, ...) {                          \
        char text[1024];                                                                                     \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        vsnprintf(text, sizeof text, format, arguments);                                                     \
        va_end(arguments);                                                                                   \
        note_drawn(text);                                                                                    \
        return __real_##function(canvas, at, style, "%s", text);                                             \
    }
NOTE_TEXTS_OF(font_line)
NOTE_TEXTS_OF(pixel_text)

__typeof__(key_hints_draw) __real_key_hints_draw, __wrap_key_hints_draw;
void __wrap_key_hints_draw(const Canvas *canvas, Point at, Align align, float opacity, const KeyHint *hints,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        note_drawn(hints[i].key);
        note_drawn(hints[i].action);
    }
    __real_key_hints_draw(canvas, at, align, opacity, hints, count);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

static bool screen_says(const char *part) {
    drawn[0] = '\0';
    ui->must_redraw = true;
    run_frames(1);
    return strstr(drawn, part) != NULL;
}

static void stage_at(Cell cell) {
    char order[ORDER_SIZE];
    snprintf(order, sizeof order, "at %d,%d", (int32_t)cell.x, (int32_t)cell.y);
    stage(order);
    run_until(cell_equal(position_cell(VIEW.body.position), cell));
}

static void enter_camp(const char *kind) {
    launch_in("expedition", WORDS(kind, "--seed", "5", "--port", "0", "--name", "Ada"));
    await_screen(SCREEN_CARDS);
    tap(SDL_SCANCODE_ESCAPE);
    await_screen(SCREEN_PLAY);
    stage("peace");
}

static void land(void) {
    enter_camp("--solo");
    stage("depth 1");
    run_until(JOURNEY.phase == JOURNEY_DEPTH && VIEW.plan && VIEW.status.goal.kind != GOAL_NONE);
}

TEST(a_camp_shows_the_invitation_and_is_left_by_the_use_key) {
    enter_camp("--host");
    run_until(screen_says("E\nReady to go down"));
    run_until(screen_says("Ada") && screen_says("RESTING") && screen_says("Ctrl+C"));
    push((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_C, SDLK_c, .mod = KMOD_LCTRL}}});
    char *copied = SDL_GetClipboardText();
    assert_string_equal(copied, game_session_invitation(ui->session));
    SDL_free(copied);
    assert_int_equal(ui->hud.panel, PANEL_NONE);

    tap(SDL_SCANCODE_E);
    tap(SDL_SCANCODE_ESCAPE);
    run_until(!JOURNEY.is_in_camp);
    assert_int_equal(ui_screen(ui), SCREEN_PLAY);
    run_until(screen_says("until the Gloam") && screen_says("Light the beacons\n~"));
}

TEST(a_host_in_the_menu_comes_to_no_harm_in_camp) {
    launch_in("expedition", WORDS("--host", "--seed", "5", "--port", "0"));
    await_screen(SCREEN_PLAY);
    Status before = VIEW.status;
    tap(SDL_SCANCODE_ESCAPE);
    assert_true(menu_says("safe in camp"));
    app->is_minimised = true;
    ui->clock_speed = 2000;
    for (int seconds = 0; seconds < 60; seconds += 5) {
        run_ticks((Tick)5 * TICKS_PER_SECOND);
    }
    assert_true(JOURNEY.is_in_camp && ui_screen(ui) == SCREEN_PAUSE);
    assert_int_equal(VIEW.status.vitals.health, before.vitals.health);
    assert_int_equal(JOURNEY.fuel_ticks, before.journey.fuel_ticks);
}

TEST(the_shutter_stays_as_it_was_left_and_a_pause_burns_no_oil) {
    land();
    tap(SDL_SCANCODE_F);
    run_until(VIEW.status.body.is_shuttered);
    uint32_t fuel = JOURNEY.fuel_ticks;
    tap(SDL_SCANCODE_T);
    run_ticks(20);
    assert_true(screen_says("SHUTTERED") && JOURNEY.fuel_ticks == fuel);
    tap(SDL_SCANCODE_ESCAPE);
    tap(SDL_SCANCODE_F);
    run_until(JOURNEY.fuel_ticks < fuel);

    key_down(SDL_SCANCODE_LSHIFT);
    key_down(SDL_SCANCODE_W);
    run_until(VIEW.status.body.fatigue > 0);
    tap(SDL_SCANCODE_ESCAPE);
    Micros paused_at = game_clock_now(&ui->session->clock);
    assert_true(screen_says("PAUSED") && game_clock_now(&ui->session->clock) == paused_at);
}

TEST(a_gamepad_plays_it_and_the_button_that_left_a_menu_uses_nothing) {
    enter_camp("--solo");
    SDL_Joystick *pad = plug_in_gamepad();
    tap_button(pad, SDL_CONTROLLER_BUTTON_START);
    set_button(pad, SDL_CONTROLLER_BUTTON_A, true);
    run_ticks(30);
    assert_false(JOURNEY.is_ready);
    set_button(pad, SDL_CONTROLLER_BUTTON_A, false);
    run_until(screen_says("A\nReady to go down"));
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    run_until(!JOURNEY.is_in_camp);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    run_until(VIEW.status.body.is_shuttered);
    tap_button(pad, SDL_CONTROLLER_BUTTON_LEFTSTICK);
    run_until(VIEW.status.body.is_winded);
}

TEST(a_beacon_is_named_priced_and_lit_by_holding_the_key) {
    land();
    stage_at(VIEW.plan->fires[0].cell);
    run_until(screen_says("Hold E\nLight the beacon\nCosts"));
    key_down(SDL_SCANCODE_E);
    run_until(JOURNEY.fires_lit == 1);
    run_until(strstr(ui->hud.feed.headline.text, "The beacon burns"));
}

TEST(the_sealed_gate_says_what_it_needs) {
    land();
    stage_at(VIEW.plan->doorstep);
    run_until((move_mouse(100, 0), screen_says("SEALED\nFirst light")));
}

TEST(a_lone_hero_rises_once_and_then_is_told_what_killed_them) {
    land();
    assert_true(screen_says("second chance"));
    stage("health 0");
    run_until(VIEW.status.life == LIFE_FALLEN);
    run_until(screen_says("NO OIL"));
    assert_false(screen_says("second chance"));
    stage("health 1");
    stage("spawn stalker 1");
    ui->clock_speed = 300;
    run_until(screen_says("Killed by a stalker at depth 1"));
}

TEST(the_map_pans_and_zooms_without_moving_or_firing) {
    land();
    Body before = VIEW.body;
    const MapCamera *camera = &ui->hud.map_camera;
    tap(SDL_SCANCODE_M);
    assert_true(screen_says("Brazier") && screen_says("Oil"));
    key_down(SDL_SCANCODE_RIGHT);
    run_until(camera->offset.x > 1);
    key_up(SDL_SCANCODE_RIGHT);
    push((SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}});
    move_mouse(0, 40);
    assert_true(camera->offset.y < -1);
    float scale = map_camera_scale(camera);
    tap(SDL_SCANCODE_MINUS);
    assert_true(map_camera_scale(camera) < scale);
    run_ticks(10);
    assert_true(VIEW.body.heading == before.heading && VIEW.body.ammo == before.ammo);
    tap(SDL_SCANCODE_HOME);
    assert_true(camera->offset.x == 0 && camera->offset.y == 0);
}

TEST(classic_shows_none_of_it) {
    launch(WORDS("--solo", "--seed", "5"));
    await_screen(SCREEN_PLAY);
    tap(SDL_SCANCODE_F);
    tap(SDL_SCANCODE_M);
    run_until(screen_says("Find the vault") && screen_says("Potion"));
    const char *const absent[] = {"OIL", "Oil", "SHUTTERED", "Gloam", "CAMP", "Brazier", "Bars", "~"};
    for (size_t i = 0; i < COUNT_OF(absent); i++) {
        assert_null(strstr(drawn, absent[i]));
    }
}

TEST(a_hint_that_was_read_is_not_given_in_the_next_game_unless_asked_for) {
    enter_camp("--solo");
    assert_true(screen_says("Walk"));
    ui->clock_speed = 400;
    run_until(ui->hud.hints.known.lessons[HINT_WALK]);
    enter_camp("--solo");
    assert_false(screen_says("Walk"));
    tap(SDL_SCANCODE_ESCAPE);
    choose("Settings");
    choose("Give the hints again");
    enter_camp("--solo");
    assert_true(screen_says("Walk"));
}

TEST(the_menu_chooses_a_mode_and_a_save_keeps_it) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        launch_in(NULL, WORDS("--seed", "5"));
        choose("Play solo");
        while (ui->plan.mode != mode) {
            choose("Mode");
        }
        choose("Enter the maze");
        await_screen(SCREEN_PLAY);
        assert_int_equal(VIEW.status.mode, mode);
        tap(SDL_SCANCODE_ESCAPE);
        choose("Save and leave");
        choose("Continue");
        run_until(task_result(ui->saves));
        assert_true(menu_says(mode_title(mode).text));
        tap(SDL_SCANCODE_RETURN);
        choose("Play it solo");
        await_screen(SCREEN_PLAY);
        assert_int_equal(VIEW.status.mode, mode);
        quit();
        assert_true(folder_remove("data/saves"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(a_camp_shows_the_invitation_and_is_left_by_the_use_key),
        DRIVEN(a_host_in_the_menu_comes_to_no_harm_in_camp),
        DRIVEN(the_shutter_stays_as_it_was_left_and_a_pause_burns_no_oil),
        DRIVEN(a_gamepad_plays_it_and_the_button_that_left_a_menu_uses_nothing),
        DRIVEN(a_beacon_is_named_priced_and_lit_by_holding_the_key),
        DRIVEN(the_sealed_gate_says_what_it_needs),
        DRIVEN(a_lone_hero_rises_once_and_then_is_told_what_killed_them),
        DRIVEN(the_map_pans_and_zooms_without_moving_or_firing),
        DRIVEN(classic_shows_none_of_it),
        DRIVEN(a_hint_that_was_read_is_not_given_in_the_next_game_unless_asked_for),
        DRIVEN(the_menu_chooses_a_mode_and_a_save_keeps_it),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
