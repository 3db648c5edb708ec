/* The gloam program, as it is started from a terminal. */
#include "tests/unit/desktop/driver.h"

static void assert_refused(const char *const *words, int status, const char *cause) {
    Process *gloam = process_run(words);
    assert_int_equal(process_wait(gloam, PROCESS_TIMEOUT), status);
    assert_contains(process_errors(gloam), cause);
}

TEST(wrong_usage_names_its_cause) {
    assert_refused(WORDS("gloam", "--solo", "localhost"), EXIT_USAGE, "no address");
    assert_refused(WORDS("gloam", "--spectate"), EXIT_USAGE, "address");
    assert_refused(WORDS("gloam", "--key-fire", "Big Red Button"), EXIT_USAGE, "key-fire");
    assert_refused(WORDS("gloam", "localhost:70000"), EXIT_USAGE, "70000");
    assert_refused(WORDS("gloam", "--font", "absent.ttf"), EXIT_FAILURE, "absent.ttf");
}

TEST(a_damaged_key_is_never_replaced) {
    scratch_write("data/player.key", "spilt ink\n");
    assert_refused(WORDS("gloam", "--solo", "--data-dir=data"), EXIT_FAILURE, "player.key");
    assert_string_equal(scratch_read("data/player.key"), "spilt ink\n");
}

TEST(with_no_display_it_says_so) {
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("DISPLAY");
    setenv("WAYLAND_DISPLAY", "none", 1);
    assert_refused(WORDS("gloam", "--solo", "--quit-after=1"), EXIT_FAILURE, "no display");
}

TEST(a_signal_saves_the_game_and_exits_cleanly) {
    Process *gloam =
        process_start(WORDS("gloam", "--solo", "--data-dir=data", "--window=64x48", "--report-timing"));
    process_await(gloam, "first_playable_ms", PROCESS_TIMEOUT);
    assert_int_equal(process_stop(gloam), EXIT_SUCCESS);
    assert_contains(process_output(gloam), "event_to_present_ms");
    launch(WORDS("--no-hints"));
    choose("Continue");
    run_until(menu_says("depth 1, level 1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(wrong_usage_names_its_cause),
        DRIVEN(a_damaged_key_is_never_replaced),
        DRIVEN(with_no_display_it_says_so),
        DRIVEN(a_signal_saves_the_game_and_exits_cleanly),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
