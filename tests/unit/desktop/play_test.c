#include "common/os/socket_address.h"
#include "tests/unit/desktop/driver.h"

#include "client/desktop/screens/play_screen.h"
#include "common/os/server_folder.h"
#include "tests/support/classic.h"

#include <netinet/in.h>
#include <sys/select.h>
#include <unistd.h>

#define VIEW (ui->session->view)

static void start_solo(void) {
    launch(WORDS("--solo", "--seed", "1"));
    await_screen(SCREEN_PLAY);
}

static void walk_a_little(void) {
    Position start = VIEW.status.body.position;
    key_down(SDL_SCANCODE_W);
    run_until(!position_within(start, VIEW.status.body.position, FIXED_ONE / 10));
}

static bool stands_still(void) {
    return offset_square(VIEW.status.body.velocity) == 0;
}

TEST(keys_move_by_their_place_whatever_the_layout) {
    start_solo();
    assert_false(SDL_IsTextInputActive());
    Body start = VIEW.body;
    push((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = SDL_SCANCODE_W, .sym = 0x446}}});
    run_until(!position_within(start.position, VIEW.status.body.position, FIXED_ONE / 10));
    Angle walked = offset_angle(position_offset(start.position, VIEW.status.body.position));
    assert_between(angle_turn(start.heading, walked), -2000, 2000);

    key_down(SDL_SCANCODE_RIGHT);
    run_until(angle_turn(start.heading, VIEW.body.heading) > 500);
    tap(SDL_SCANCODE_SPACE);
    run_until(VIEW.body.ammo == PISTOL->magazine - 1);
}

TEST(the_mouse_turns_at_once_and_loses_no_fraction) {
    launch(WORDS("--solo", "--sensitivity", "10", "--invert-look"));
    await_screen(SCREEN_PLAY);
    Angle start = VIEW.body.heading;
    move_mouse(100, 100);
    assert_int_equal(angle_turn(start, VIEW.body.heading), 160);
    assert_true(VIEW.body.pitch > 0);
    for (int i = 0; i < 100; i++) {
        move_mouse(-1, 0);
    }
    assert_between(angle_turn(start, VIEW.body.heading), -1, 1);
}

TEST(a_flick_turns_as_far_in_two_reports_as_in_twenty) {
    launch(WORDS("--solo", "--sensitivity", "25"));
    await_screen(SCREEN_PLAY);
    for (int reports = 2; reports <= 20; reports += 18) {
        Angle start = VIEW.body.heading;
        for (int i = 0; i < reports; i++) {
            move_mouse(2000 / reports, 0);
        }
        assert_int_equal(angle_turn(start, VIEW.body.heading), 8000);
    }
}

TEST(a_freed_pointer_selects_nothing_until_it_is_moved) {
    start_solo();
    tap(SDL_SCANCODE_ESCAPE);
    Canvas canvas = app_lay_out(app);
    Box box = find_item("Settings")->box;
    SDL_MouseMotionEvent motion = {.type = SDL_MOUSEMOTION,
                                   .x = canvas_pixels(&canvas, box.x + 20),
                                   .y = canvas_pixels(&canvas, box.y + box.height / 2)};
    push((SDL_Event){.motion = motion});
    assert_string_equal(menu_selected(&ui->menu)->label, "Resume");
    motion.x += canvas_pixels(&canvas, 20);
    push((SDL_Event){.motion = motion});
    assert_string_equal(menu_selected(&ui->menu)->label, "Settings");
}

TEST(solo_really_pauses) {
    Micros began = clock_now();
    start_solo();
    tap(SDL_SCANCODE_ESCAPE);
    assert_false(app->display.is_captured);
    Micros stopped_at = ui->session->now;

    Micros until = clock_now() + 300 * MILLISECOND;
    run_until(clock_now() > until);
    assert_int_equal(ui->session->now, stopped_at);
    assert_true(VIEW.snapshot_tick <= (stopped_at - began) * TICKS_PER_SECOND / SECOND + 1);
    choose("Resume");
    walk_a_little();
    assert_int_equal(client_state(ui->session->client)->counts.resumptions, 0);
}

TEST(losing_focus_stops_input_and_frees_the_pointer) {
    launch(WORDS("--host", "--port", "0", "--seed", "1"));
    await_screen(SCREEN_PLAY);
    walk_a_little();
    Angle heading = VIEW.body.heading;
    window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    window_event(SDL_WINDOWEVENT_MINIMIZED);
    assert_false(app->display.is_captured);
    uint64_t drawn = app->frames_drawn;
    move_mouse(300, 0);
    run_until(stands_still());
    assert_int_equal(app->frames_drawn, drawn);

    window_event(SDL_WINDOWEVENT_RESTORED);
    click_at((Point){10, 10});
    assert_true(app->display.is_captured);
    run_ticks(12);
    assert_int_equal(VIEW.body.heading, heading);
    assert_int_equal(VIEW.body.ammo, PISTOL->magazine);

    tap(SDL_SCANCODE_ESCAPE);
    choose("Copy");
    char *copied = SDL_GetClipboardText();
    assert_contains(copied, client_state(ui->session->client)->server.text);
    assert_true(menu_says(copied));
    SDL_free(copied);
    run_ticks(4);
}

TEST(a_gamepad_works_the_menus_plays_and_can_be_pulled_out) {
    launch(WORDS("--seed", "1"));
    SDL_Joystick *pad = plug_in_gamepad();
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(ui_screen(ui), SCREEN_SOLO);
    tap_button(pad, SDL_CONTROLLER_BUTTON_B);
    assert_int_equal(ui_screen(ui), SCREEN_TITLE);
    tap_button(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    assert_true(ui->menu.selected > 0);
    select_item("Play solo");
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    await_screen(SCREEN_PLAY);

    Angle heading = VIEW.body.heading;
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 4000);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    run_until(!stands_still());
    assert_int_equal(VIEW.body.heading, heading);
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    run_until(stands_still());
    assert_false(ui->inputs.prefers_gamepad);
}

static void say(const char *text) {
    tap(SDL_SCANCODE_T);
    type(text);
    tap(SDL_SCANCODE_RETURN);
}

TEST(chat_takes_the_keys_and_the_owner_has_commands) {
    launch(WORDS("--solo", "--name", "Ada", "--companions", "1"));
    await_screen(SCREEN_PLAY);
    tap(SDL_SCANCODE_T);
    key_down(SDL_SCANCODE_W);
    tap(SDL_SCANCODE_M);
    assert_false(inputs_hold(&ui->inputs, ACTION_FORWARD));
    assert_int_equal(ui->hud.panel, PANEL_NONE);
    tap(SDL_SCANCODE_ESCAPE);
    say("привет 你好 %n");
    run_until(feed_says("Ada: привет 你好 %n"));
    run_until(feed_says("Wick joined"));
    say("/status");
    run_until(feed_line(&ui->hud.feed, 0)->colour == INK_SPRING);
    key_down(SDL_SCANCODE_TAB);
    run_until(ui->hud.players.count == 2);
}

TEST(every_panel_draws_at_any_window_size) {
    static const int sizes[][2] = {{1, 1}, {2, 700}, {900, 3}, {333, 217}};
    static const SDL_Scancode keys[] = {SDL_SCANCODE_F3, SDL_SCANCODE_M, SDL_SCANCODE_C, SDL_SCANCODE_C,
                                        SDL_SCANCODE_ESCAPE};
    start_solo();
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        ui->settings.render_scale = size % 2 ? 25 : 100;
        SDL_SetWindowSize(app->display.window, sizes[size][0], sizes[size][1]);
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            app->next_frame = 0;
            tap(keys[i]);
        }
        assert_int_equal(app->display.frame.width, sizes[size][0]);
        assert_int_equal(app->display.frame.height, sizes[size][1]);
        choose("Resume");
    }
    assert_int_equal(ui->session->phase, CLIENT_JOINED);
}

TEST(steady_play_sets_no_text_and_a_screenshot_is_saved) {
    launch(WORDS("--solo", "--seed", "1", "--no-hints"));
    await_screen(SCREEN_PLAY);
    run_ticks(30);
    uint64_t misses = text_cache_misses(app->texts);
    walk_a_little();
    assert_int_equal(text_cache_misses(app->texts), misses);
    tap(SDL_SCANCODE_F12);
    run_until(strstr(ui->toast.text, "Saved "));
    assert_contains(scratch_read(ui->toast.text + strlen("Saved ")), "PNG");
}

TEST(continue_brings_back_the_place_and_map_and_no_game_replaces_another) {
    start_solo();
    walk_a_little();
    key_up(SDL_SCANCODE_W);
    run_until(stands_still());
    Position left_at = VIEW.status.body.position;
    Cell far = cell_shift(position_cell(left_at), 100, 0);
    explored_mark(&ui->session->explored, far);
    tap(SDL_SCANCODE_ESCAPE);
    choose("Save and leave");
    launch(WORDS("--solo", "--seed", "2"));
    await_screen(SCREEN_PLAY);

    launch(WORDS("--seed", "3", "--party", "named since"));
    choose("Continue");
    run_until(task_result(ui->saves));
    const SaveList *list = task_result(ui->saves);
    assert_int_equal(list->count, 2);
    app_lay_out(app);
    ui->menu.selected = list->saves[1].summary.seed == 1;
    tap(SDL_SCANCODE_RETURN);
    choose("Play it solo");
    await_screen(SCREEN_PLAY);
    assert_true(position_equal(VIEW.status.body.position, left_at));
    assert_true(explored_has(&ui->session->explored, far));
    assert_false(explored_has(&ui->session->explored, cell_shift(far, 1, 0)));
}

TEST(a_save_is_deleted_only_when_confirmed_and_unused) {
    start_solo();
    start_solo();
    launch(WORDS("--seed", "1"));
    choose("Continue");
    run_until(task_result(ui->saves));
    const SaveList *list = task_result(ui->saves);
    Path doomed = save_folder(&ui->profile, &list->saves[0]);
    Path other = save_folder(&ui->profile, &list->saves[1]);
    assert_int_equal(symlink("../..", path_join(doomed.text, "link").text), 0);
    tap(SDL_SCANCODE_RETURN);
    choose("Delete");
    tap(SDL_SCANCODE_RETURN);
    assert_int_equal(ui_screen(ui), SCREEN_SAVE);

    int lock;
    Problem problem;
    assert_int_equal(file_lock(path_join(doomed.text, LOCK_FILE).text, &lock, &problem), LOCK_TAKEN);
    choose("Delete");
    choose("Yes");
    assert_true(menu_says("A server is running") && file_exists(doomed.text));
    file_unlock(lock);
    choose("Yes");
    assert_int_equal(ui_screen(ui), SCREEN_SAVES);
    run_until(task_result(ui->saves));
    assert_int_equal(((const SaveList *)task_result(ui->saves))->count, 1);
    assert_false(file_exists(doomed.text));
    assert_true(file_exists(other.text) && file_exists("data/player.key"));
}

/* Where this process's socket for its own server is bound. */
static Ip listening_ip(void) {
    uint16_t port = embedded_started(ui->session->embedded)->address.port;
    for (int descriptor = 0; descriptor < FD_SETSIZE; descriptor++) {
        struct sockaddr_in6 bound = {0};
        socklen_t size = sizeof bound;
        if (getsockname(descriptor, (struct sockaddr *)&bound, &size) == 0 && bound.sin6_family != AF_UNIX &&
            ntohs(bound.sin6_port) == port) {
            return address_from_system((struct sockaddr *)&bound).ip;
        }
    }
    fail_msg("no socket has port %d", port);
    return IP_ANY;
}

TEST(solo_listens_only_on_loopback) {
    start_solo();
    assert_true(ip_equal(listening_ip(), IP_LOOPBACK));
    launch(WORDS("--host", "--port", "0"));
    await_screen(SCREEN_PLAY);
    assert_true(ip_is_any(listening_ip()));
}

TEST(a_second_window_plays_as_a_guest) {
    Profile first;
    Problem problem;
    assert_true(profile_open(&first, (Path){"data"}, &problem));
    start_solo();
    assert_true(feed_says("guest"));
    assert_false(public_key_equal(&first.key.public_key, &ui->profile.key.public_key));
    quit();
    assert_false(file_exists("data/saves"));
    file_unlock(first.lock);
}

/* At full speed a short stall looks like a lost link, so the end and any reconnection go slower. */
static int hurried_speed(void) {
    return ui->session->phase == CLIENT_JOINED && VIEW.status.vitals.health > 15 ? 3000 : 400;
}

TEST(a_dead_hero_sees_the_high_scores_and_restarts) {
    start_solo();
    /* Standing still is fatal in the end. The shared clock brings the end nearer. */

    app->is_minimised = true;
    for (Tick last = 0; VIEW.status.life != LIFE_DEAD; last = VIEW.snapshot_tick) {
        run_until((ui->clock_speed = hurried_speed(), VIEW.snapshot_tick != last));
        assert_true(last < 3600 * TICKS_PER_SECOND);
    }
    assert_false(hud_offers_restart(&ui->hud, ui->hud.died_at));
    run_until(ui->hud.has_high_scores && hud_offers_restart(&ui->hud, ui->session->now));
    assert_int_equal(ui->hud.high_scores.own_rank, 1);
    ui->clock_speed = 100;
    window_event(SDL_WINDOWEVENT_RESTORED);
    run_until(ui->session->phase == CLIENT_JOINED);
    run_frames(1);
    tap(SDL_SCANCODE_RETURN);
    run_until(VIEW.status.life == LIFE_ALIVE);
    tap(SDL_SCANCODE_ESCAPE);
    choose("Save and leave");
    choose("High scores");
    run_until(task_result(ui->saves));
    assert_int_equal(((const SaveList *)task_result(ui->saves))->records.boards[0].own.count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(keys_move_by_their_place_whatever_the_layout),
        DRIVEN(the_mouse_turns_at_once_and_loses_no_fraction),
        DRIVEN(a_flick_turns_as_far_in_two_reports_as_in_twenty),
        DRIVEN(a_freed_pointer_selects_nothing_until_it_is_moved),
        DRIVEN(solo_really_pauses),
        DRIVEN(losing_focus_stops_input_and_frees_the_pointer),
        DRIVEN(a_gamepad_works_the_menus_plays_and_can_be_pulled_out),
        DRIVEN(chat_takes_the_keys_and_the_owner_has_commands),
        DRIVEN(every_panel_draws_at_any_window_size),
        DRIVEN(steady_play_sets_no_text_and_a_screenshot_is_saved),
        DRIVEN(continue_brings_back_the_place_and_map_and_no_game_replaces_another),
        DRIVEN(a_save_is_deleted_only_when_confirmed_and_unused),
        DRIVEN(solo_listens_only_on_loopback),
        DRIVEN(a_second_window_plays_as_a_guest),
        DRIVEN(a_dead_hero_sees_the_high_scores_and_restarts),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
