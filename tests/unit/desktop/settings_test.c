/* A settings file that was edited by hand, or has outlived what it names. */
#include "tests/unit/desktop/driver.h"

#include <sys/stat.h>

#define FILE_PATH "data/settings.ini"
#define FAULTY_LINES                                                                                         \
    "shade = red\nfield-of-view = 140\nfont = removed.ttf\nkey-fire = Big Red Button\n"                      \
    "password-file = gone\nnonsense\n"

TEST(unusable_lines_are_shown_skipped_and_kept) {
    scratch_write(FILE_PATH, FAULTY_LINES "volume = 30\ndata-dir = /dev/null/games\n");
    launch(WORDS("--no-hints"));
    assert_int_equal(ui_screen(ui), SCREEN_SKIPPED);
    const char *told[] = {"Line 1: unknown setting", "Line 2: field-of-view", "removed.ttf", "Big Red Button",
                          "Line 5: cannot read",     "Line 6: expected",      "And 1 more"};
    for (size_t i = 0; i < COUNT_OF(told); i++) {
        assert_true(menu_says(told[i]));
    }
    assert_true(ui->settings.field_of_view == 90 && ui->settings.volume == 30);
    choose("Carry on");
    choose("Settings");
    choose("Bob");
    tap(SDL_SCANCODE_ESCAPE);
    assert_string_equal(scratch_read(FILE_PATH),
                        FAULTY_LINES "volume = 30\ndata-dir = /dev/null/games\nbob = no\n");
}

TEST(a_faulty_line_becomes_a_comment_once_its_setting_is_chosen_anew) {
    scratch_write(FILE_PATH, "bob = sometimes\n");
    launch(WORDS("--no-hints"));
    choose("Carry on");
    choose("Settings");
    choose("Bob");
    launch(WORDS("--no-hints"));
    assert_string_equal(scratch_read(FILE_PATH), "# bob = sometimes\nbob = no\n");
    assert_int_equal(ui_screen(ui), SCREEN_TITLE);
}

TEST(a_solo_game_starts_at_once_but_hosting_waits_for_the_player) {
    scratch_write(FILE_PATH, "pasword-file = secret\n");
    launch(WORDS("--solo"));
    assert_contains(ui->toast.text, "line 1: unknown setting");
    await_screen(SCREEN_PLAY);
    launch(WORDS("--host"));
    assert_int_equal(ui_screen(ui), SCREEN_SKIPPED);
    assert_null(ui->session);
}

TEST(a_file_that_cannot_be_read_is_named) {
    assert_int_equal(mkdir(FILE_PATH, 0700), 0);
    launch(WORDS("--no-hints"));
    assert_true(menu_says("it is a folder"));
}

TEST(keys_and_names_may_hold_the_marks_of_comments) {
    scratch_write(FILE_PATH, "key-fire = ; # left hand\nkey-forward = W or # ; odd\nparty = Us #2\n");
    launch(WORDS("--no-hints"));
    assert_int_equal(ui->settings.skipped_count, 0);
    assert_int_equal(bindings_action(&ui->inputs.bindings, SDL_SCANCODE_SEMICOLON), ACTION_FIRE);
    assert_int_equal(bindings_action(&ui->inputs.bindings, SDL_SCANCODE_NONUSHASH), ACTION_FORWARD);
    assert_string_equal(ui->settings.party, "Us #2");

    /* As the first release saved it. */
    scratch_write(FILE_PATH, "name = Ada # 1\n");
    launch(WORDS("--no-hints"));
    assert_string_equal(ui->settings.name, "Ada # 1");
    assert_true(menu_says("quote the value"));
}

TEST(an_older_file_keeps_keys_that_newer_actions_would_take) {
    const char *file = "key-forward = E\nkey-right = F\nkey-reload = G\nkey-map = Left Shift\n";
    scratch_write(FILE_PATH, file);
    launch(WORDS("--no-hints"));
    const Bindings *bindings = &ui->inputs.bindings;
    assert_int_equal(bindings_action(bindings, SDL_SCANCODE_E), ACTION_FORWARD);
    assert_int_equal(bindings_action(bindings, SDL_SCANCODE_F), ACTION_RIGHT);
    assert_int_equal(bindings_action(bindings, SDL_SCANCODE_G), ACTION_RELOAD);
    assert_int_equal(bindings_action(bindings, SDL_SCANCODE_LSHIFT), ACTION_MAP);
    assert_string_equal(inputs_label(&ui->inputs, ACTION_USE).text, "B");
    assert_string_equal(inputs_label(&ui->inputs, ACTION_SHUTTER).text, "Right Click");
    assert_string_equal(inputs_label(&ui->inputs, ACTION_SPRINT).text, "H");
    quit();
    assert_string_equal(scratch_read(FILE_PATH), file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(unusable_lines_are_shown_skipped_and_kept),
        DRIVEN(a_faulty_line_becomes_a_comment_once_its_setting_is_chosen_anew),
        DRIVEN(a_solo_game_starts_at_once_but_hosting_waits_for_the_player),
        DRIVEN(a_file_that_cannot_be_read_is_named),
        DRIVEN(keys_and_names_may_hold_the_marks_of_comments),
        DRIVEN(an_older_file_keeps_keys_that_newer_actions_would_take),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
