/* The first question, the menu during a run, the wheel with a mouse, and long replies. */
#include "tests/unit/desktop/driver.h"

#include <string.h>

static void press_mouse(Uint8 button, bool is_down) {
    push(
        (SDL_Event){.button = {.type = is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = button}});
}

static const ClientState *state_now(void) {
    return client_state(ui->session->client);
}

static bool sees_marker(void) {
    const View *view = &ui->session->view;
    for (size_t i = 0; i < view->thing_count; i++) {
        if (thing_has(view->things[i].look.kind, POINTS_OUT)) {
            return true;
        }
    }
    return false;
}

TEST(a_game_from_the_command_line_never_waits_for_a_name_and_the_title_still_asks) {
    is_newcomer = true;
    launch(WORDS("--solo"));
    await_screen(SCREEN_PLAY);
    launch(WORDS(NULL));
    assert_int_equal(ui_screen(ui), SCREEN_WELCOME);
    tap(SDL_SCANCODE_ESCAPE);
    launch(WORDS(NULL));
    assert_int_equal(ui_screen(ui), SCREEN_TITLE);
    assert_string_equal(ui->settings.name, "Wanderer");
}

TEST(somebody_who_had_a_name_keeps_it_and_is_not_asked) {
    const char *file =
        "# Gloam settings, format 1. Each key is one of the program's long options.\nname = Ada\n";
    assert_true(file_replace("data/settings.ini", file, strlen(file), &(Problem){""}));
    is_newcomer = true;
    launch(WORDS(NULL));
    assert_int_equal(ui_screen(ui), SCREEN_TITLE);
    assert_string_equal(ui->settings.name, "Ada");
}

TEST(a_restart_is_confirmed_and_the_seed_that_it_shows_grows_the_same_maze) {
    launch_in("expedition", WORDS("--solo", "--companions=2", "--seed=5"));
    await_screen(SCREEN_PLAY);
    run_until(feed_says("Tallow joined"));
    tap(SDL_SCANCODE_ESCAPE);
    assert_string_equal(find_item("Seed")->detail, "5");
    choose("Restart");
    tap(SDL_SCANCODE_RETURN);
    assert_int_equal(ui_screen(ui), SCREEN_PAUSE);
    choose("Restart");
    choose("Yes");
    const Status *status = &ui->session->view.status;
    run_until(status->maze.seed != 5 && status->life == LIFE_ALIVE);
    MazeDesc maze = status->maze;
    await_screen(SCREEN_PLAY);
    tap(SDL_SCANCODE_ESCAPE);
    char seed[sizeof ui->seed];
    text_copy(seed, sizeof seed, find_item("Seed")->detail);

    launch_in("expedition", WORDS(NULL));
    choose("Play solo");
    select_item("Seed");
    type(seed);
    choose("Enter the maze");
    await_screen(SCREEN_PLAY);
    assert_true(maze_desc_equal(ui->session->view.status.maze, maze));
}

TEST(a_host_pauses_and_resumes_from_the_menu) {
    launch(WORDS("--host", "--port=0"));
    await_screen(SCREEN_PLAY);
    tap(SDL_SCANCODE_ESCAPE);
    choose("Pause for everybody");
    run_until(state_now()->pause.is_on);
    assert_null(find_item("Restart"));
    run_frames(20);
    assert_true(ui->session->view.snapshot_tick <= state_now()->pause.tick);
    choose("Let everybody go on");
    assert_int_equal(ui_screen(ui), SCREEN_PLAY);
    run_ticks(10);
    assert_false(state_now()->pause.is_on);
}

TEST(the_middle_button_marks_when_tapped_and_opens_the_wheel_when_held) {
    launch(WORDS("--solo"));
    await_screen(SCREEN_PLAY);
    press_mouse(SDL_BUTTON_MIDDLE, true);
    run_until(ui->hud.wheel.is_open);
    move_mouse(0, 120);
    press_mouse(SDL_BUTTON_LEFT, true);
    run_until(feed_says("Wanderer: Thank you"));
    run_ticks(20);
    press_mouse(SDL_BUTTON_LEFT, false);
    press_mouse(SDL_BUTTON_MIDDLE, false);
    assert_int_equal(state_now()->counts.shots, 0);
    assert_false(sees_marker());
    assert_true(ui->inputs.pitch == 0);

    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_MIDDLE}});
    press_mouse(SDL_BUTTON_MIDDLE, false);
    run_until(sees_marker());
}

TEST(help_is_shown_whole) {
    launch(WORDS("--solo"));
    await_screen(SCREEN_PLAY);
    tap(SDL_SCANCODE_T);
    type("/help");
    tap(SDL_SCANCODE_RETURN);
    run_until(ui->hud.panel == PANEL_REPLY);
#define ADMIN_COMMAND(handler, name, ...) assert_contains(ui->hud.reply.text, "\n" name " ");
#include "common/protocol/admin_commands.def"
#undef ADMIN_COMMAND
    run_frames(2);
    tap(SDL_SCANCODE_ESCAPE);
    assert_int_equal(ui->hud.panel, PANEL_NONE);
    assert_int_equal(ui_screen(ui), SCREEN_PLAY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(a_game_from_the_command_line_never_waits_for_a_name_and_the_title_still_asks),
        DRIVEN(somebody_who_had_a_name_keeps_it_and_is_not_asked),
        DRIVEN(a_restart_is_confirmed_and_the_seed_that_it_shows_grows_the_same_maze),
        DRIVEN(a_host_pauses_and_resumes_from_the_menu),
        DRIVEN(the_middle_button_marks_when_tapped_and_opens_the_wheel_when_held),
        DRIVEN(help_is_shown_whole),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
