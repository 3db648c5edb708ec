/* A player's folder as an earlier release left it. */
#include "common/net/pins.h"
#include "tests/unit/desktop/driver.h"

TEST(the_first_releases_folder_opens_whole) {
    scratch_copy_sample("0.1.0/client", "data");
    launch_in(NULL, WORDS("--name", "Ada"));
    assert_string_equal(public_key_fingerprint(&ui->profile.key.public_key).text,
                        "q67z8v5x64cjb77e18g6kb85d0");
    assert_int_equal(ui->settings.sensitivity, 105);
    assert_true(ui->settings.invert_look);

    RecentServers recent = profile_recent_servers(&ui->profile);
    assert_int_equal(recent.count, 1);
    Fingerprint pinned;
    assert_true(pins_look_up("data/known-servers", &recent.servers[0].ways[0], &pinned, &(Problem){""}));
    assert_string_equal(pinned.text, "3zz2e1rf2dt0w5gkw3t18vvcy8");

    choose("Continue");
    run_until(task_result(ui->saves));
    app_lay_out(app);
    ui->menu.selected = 0;
    tap(SDL_SCANCODE_RETURN);
    choose("Play it solo");
    await_screen(SCREEN_PLAY);
    const Status *status = &ui->session->view.status;
    assert_int_equal(status->maze.seed, 7);
    assert_true(cell_equal(position_cell(status->body.position), (Cell){12, 7, 1}));
    assert_true(explored_has(&ui->session->explored, (Cell){17, 18, 1}));
}

int main(void) {
    const struct CMUnitTest tests[] = {DRIVEN(the_first_releases_folder_opens_whole)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
