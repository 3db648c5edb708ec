/* Watching recordings in the real client, with keys, the mouse and a gamepad. */
#include "client/desktop/viewer/timeline.h"
#include "tests/unit/desktop/driver.h"

#include <string.h>

#define VIEW (ui->viewer->view)

static Tick seconds_in(void) {
    const Playback *playback = ui->viewer->playback;
    return (whole_tick(playback_moment(playback)) - playback_info(playback)->first_tick) / TICKS_PER_SECOND;
}

/* Twelve minutes of ada, bob and cyd, from 0.1.0, paused at the start. */
static void open_sample(void) {
    scratch_copy_sample("0.1.0/recordings/deep.rec", "game.replay");
    launch(WORDS("game.replay"));
    run_until(ui_screen(ui) == SCREEN_VIEWER);
    tap(SDL_SCANCODE_SPACE);
    tap(SDL_SCANCODE_HOME);
    assert_false(viewer_is_playing(ui->viewer));
}

TEST(a_game_that_is_recorded_from_the_menu_is_watched_from_the_menu) {
    launch(WORDS("--seed", "1", "--name", "ada"));
    choose("Recordings");
    run_until(menu_says("No recordings yet"));
    choose("Record my games");
    choose("Back");
    choose("Play solo");
    choose("Enter the maze");
    await_screen(SCREEN_PLAY);
    Position start = ui->session->view.body.position;
    key_down(SDL_SCANCODE_W);
    run_until(!position_within(start, ui->session->view.status.body.position, CELLS(0.5)));
    key_up(SDL_SCANCODE_W);
    run_ticks(60);
    Position left_at = ui->session->view.status.body.position;
    tap(SDL_SCANCODE_ESCAPE);
    choose("Save and leave");

    choose("Recordings");
    run_until(find_item("Record my games"));
    assert_contains(ui->menu.items[0].detail, "ada");
    tap(SDL_SCANCODE_RETURN);
    run_until(ui_screen(ui) == SCREEN_VIEWER);
    tap(SDL_SCANCODE_UP);
    run_until(viewer_is_at_end(ui->viewer));
    assert_true(position_within(VIEW.body.position, left_at, CELLS(0.01)));
    assert_false(VIEW.is_own);
    tap(SDL_SCANCODE_ESCAPE);
    choose("Leave");
    assert_int_equal(ui_screen(ui), SCREEN_RECORDINGS);
}

TEST(keys_pause_seek_and_change_speed_and_eyes) {
    open_sample();
    tap(SDL_SCANCODE_5);
    assert_int_equal(seconds_in(), 360);
    FractionalTick paused_at = playback_moment(ui->viewer->playback);
    tap(SDL_SCANCODE_RIGHT);
    assert_string_equal(ui->viewer->watched_name, "bob");
    tap(SDL_SCANCODE_LEFT);
    tap(SDL_SCANCODE_LEFT);
    assert_string_equal(ui->viewer->watched_name, "cyd");
    tap(SDL_SCANCODE_UP);
    assert_int_equal(ui->viewer->speed_percent, 200);
    tap(SDL_SCANCODE_TAB);
    assert_int_equal(ui->viewer->speed_percent, 200);
    assert_int_equal(playback_moment(ui->viewer->playback), paused_at);
    tap(SDL_SCANCODE_PERIOD);
    assert_int_equal(playback_moment(ui->viewer->playback), paused_at + fractional_tick(1));

    key_down(SDL_SCANCODE_A);
    run_until(seconds_in() < 345);
    key_up(SDL_SCANCODE_A);
    tap(SDL_SCANCODE_END);
    assert_true(viewer_is_at_end(ui->viewer));
    tap(SDL_SCANCODE_SPACE);
    assert_true(viewer_is_playing(ui->viewer) && seconds_in() < 10);
    /* The chosen player is followed from the moment that they join. */
    run_until(strcmp(ui->viewer->watched_name, "cyd") == 0);
}

static void click_part(TimelinePart part) {
    Canvas canvas = app_lay_out(app);
    Box box = timeline_box(&canvas, part);
    click_at((Point){box.x + box.width / 2, box.y + box.height - 4});
    step();
}

TEST(the_mouse_works_the_timeline_and_a_mark_leads_to_its_event) {
    open_sample();
    click_part(TIMELINE_TRACK);
    assert_between(seconds_in(), 357, 363);
    click_part(TIMELINE_SLOWER);
    click_part(TIMELINE_NEXT_PLAYER);
    assert_int_equal(ui->viewer->speed_percent, 50);
    assert_string_equal(ui->viewer->watched_name, "bob");

    Canvas canvas = app_lay_out(app);
    Point point = {0, canvas.height - TIMELINE_HEIGHT + 11};
    const RecordedEvent *mark = NULL;
    for (; !mark || mark->amount != 4; mark = timeline_mark_at(ui->viewer, &canvas, point)) {
        assert_true(++point.x < canvas.width);
    }
    click_at((Point){point.x + 4, point.y});
    step();
    assert_int_equal(mark->kind, EVENT_DESCENT);
    assert_int_equal(VIEW.body.position.depth, 3);
    ui->viewer->speed_percent = 1600;
    click_part(TIMELINE_PAUSE);
    run_until(strstr(ui->hud.feed.headline.text, "Depth 4"));
    assert_int_equal(VIEW.body.position.depth, 4);
}

/* Marks from before the last three seconds, which a seek's own run-up does not reach. */
static size_t count_old_marks(const Effects *effects) {
    size_t count = 0;
    for (size_t i = 0; i < effects->traces.mark_count; i++) {
        double age = effects->now - effects->traces.marks[i].at;
        count += age > 3 && age < MARK_SECONDS - 3;
    }
    return count;
}

TEST(a_seek_finds_the_marks_that_playing_up_to_there_leaves) {
    static Effects played;
    static View view;
    open_sample();
    Playback *playback = ui->viewer->playback;
    while (count_old_marks(&played) < 6) {
        assert_false(viewer_is_at_end(ui->viewer));
        playback_play(playback, fractional_tick(2));
        playback_view(playback, &view);
        effects_update(&played, &view);
    }
    FractionalTick moment = playback_moment(playback);
    tap(SDL_SCANCODE_9);
    viewer_seek(ui->viewer, moment);
    run_until(!ui->viewer->must_recall);
    assert_int_equal(playback_moment(playback), moment);
    assert_between((int64_t)count_old_marks(&ui->viewer->effects), 5, 7);
    tap(SDL_SCANCODE_HOME);
    assert_int_equal(ui->viewer->effects.traces.mark_count, 0);
}

TEST(a_gamepad_works_the_viewer) {
    open_sample();
    SDL_Joystick *pad = plug_in_gamepad();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    run_until(seconds_in() > 20);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    run_until(ui->viewer->winding_for == 0);
    assert_true(ui->viewer->is_paused);
    tap_button(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    Tick first = seconds_in();
    tap_button(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    assert_true(seconds_in() > first);
    tap_button(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    assert_between(seconds_in(), first, first + 1);
    tap_button(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    assert_string_equal(ui->viewer->watched_name, "bob");
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    assert_true(viewer_is_playing(ui->viewer));
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, 1);
    run_until(ui_screen(ui) == SCREEN_PAUSE);
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
}

static void drop(const char *path) {
    /* Whoever takes the event frees the name. */
    static SDL_Event event;
    event.drop = (SDL_DropEvent){.type = SDL_DROPFILE, .file = SDL_strdup(path)};
    events_take(app, &event);
}

TEST(a_dropped_file_opens_and_a_bad_one_is_explained) {
    scratch_write("notes.rec", "not a recording at all");
    scratch_copy_sample("0.1.0/recordings/falls.rec", "falls.rec");
    launch(WORDS("--seed", "1"));
    drop("notes.rec");
    run_until(menu_says("notes.rec is not a Gloam recording"));
    Problem problem;
    assert_true(ui_explain_failure(ui, &problem));
    drop("falls.rec");
    run_until(ui_screen(ui) == SCREEN_VIEWER);
    assert_false(ui_explain_failure(ui, &problem));
    tap(SDL_SCANCODE_ESCAPE);
    choose("Leave");
    assert_int_equal(ui_screen(ui), SCREEN_TITLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(a_game_that_is_recorded_from_the_menu_is_watched_from_the_menu),
        DRIVEN(keys_pause_seek_and_change_speed_and_eyes),
        DRIVEN(the_mouse_works_the_timeline_and_a_mark_leads_to_its_event),
        DRIVEN(a_seek_finds_the_marks_that_playing_up_to_there_leaves),
        DRIVEN(a_gamepad_works_the_viewer),
        DRIVEN(a_dropped_file_opens_and_a_bad_one_is_explained),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
