#include "tests/unit/desktop/driver.h"

static const char *const no_flags[] = {NULL};

static Point middle_of(Box box) {
    return (Point){box.x + box.width / 2, box.y + box.height / 2};
}

TEST(each_title_item_opens_its_screen_and_escape_returns) {
    static const struct {
        const char *label;
        Screen screen;
    } items[] = {
        {"Play solo", SCREEN_SOLO}, {"Continue", SCREEN_SAVES},          {"Host", SCREEN_HOST},
        {"Join", SCREEN_JOIN},      {"High scores", SCREEN_HIGH_SCORES}, {"Settings", SCREEN_SETTINGS}};
    launch(no_flags);
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        choose(items[i].label);
        assert_int_equal(ui_screen(ui), items[i].screen);
        assert_null(ui->lan.query);
        run_frames(1);
        tap(SDL_SCANCODE_ESCAPE);
        assert_int_equal(ui_screen(ui), SCREEN_TITLE);
        assert_ptr_equal(menu_selected(&ui->menu), find_item(items[i].label));
    }
    choose("Quit");
    assert_true(ui->must_quit);
}

TEST(the_title_menu_fits_without_scrolling) {
    launch(no_flags);
    Box last = find_item("Quit")->box;
    Box window = menu_window(&ui->menu);
    assert_true(last.y + last.height <= window.y + window.height);
}

TEST(the_mouse_presses_and_slides_and_only_changes_are_saved) {
    scratch_write("data/settings.ini", "\xef\xbb\xbf# mine\r\n  Field_Of_View = 100\r\n");
    launch(WORDS("--name", "Passing"));
    click_at(middle_of(find_item("Settings")->box));
    click_at(middle_of(menu_track(find_item("Volume"))));
    tap(SDL_SCANCODE_PAGEDOWN);
    click_at(middle_of(find_item("Inverted")->box));
    tap(SDL_SCANCODE_ESCAPE);
    assert_null(strstr(scratch_read("data/settings.ini"), "Passing"));
    assert_contains(scratch_read("data/settings.ini"), "# mine");

    launch(no_flags);
    assert_int_equal(ui->settings.volume, 50);
    assert_int_equal(ui->settings.field_of_view, 100);
    assert_true(ui->settings.invert_look);
}

/* The dummy driver has one pixel to a point, so the test stands in for the denser screen. */
static int pixels_per_point = 1;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
void __real_SDL_GetWindowSize(SDL_Window *window, int *width, int *height);
void __wrap_SDL_GetWindowSize(SDL_Window *window, int *width, int *height);

void __wrap_SDL_GetWindowSize(SDL_Window *window, int *width, int *height) {
    __real_SDL_GetWindowSize(window, width, height);
    *width /= pixels_per_point;
    if (height) {
        *height /= pixels_per_point;
    }
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */

TEST(a_change_of_density_fills_the_new_pixels_and_keeps_clicks_true) {
    launch(no_flags);
    Canvas before = app_lay_out(app);
    Point item = middle_of(find_item("High scores")->box);
    static const int densities[] = {2, 1};
    for (size_t i = 0; i < COUNT_OF(densities); i++) {
        pixels_per_point = densities[i];
        SDL_SetWindowSize(app->display.window, before.frame.width * densities[i],
                          before.frame.height * densities[i]);
        run_until(app->display.frame.width == before.frame.width * densities[i]);
        push((SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                    .button = SDL_BUTTON_LEFT,
                                    .x = canvas_pixels(&before, item.x),
                                    .y = canvas_pixels(&before, item.y)}});
        assert_int_equal(ui_screen(ui), SCREEN_HIGH_SCORES);
        tap(SDL_SCANCODE_ESCAPE);
    }
}

TEST(settings_that_cannot_be_saved_are_left_as_they_were) {
    launch(no_flags);
    scratch_write("data/settings.ini", "\xff\xfe as UTF-16\n");
    choose("Settings");
    choose("Bob");
    tap(SDL_SCANCODE_ESCAPE);
    assert_contains(ui->toast.text, "settings.ini");
    assert_string_equal(scratch_read("data/settings.ini"), "\xff\xfe as UTF-16\n");
}

TEST(a_field_takes_any_script_by_whole_characters) {
    launch(no_flags);
    assert_false(SDL_IsTextInputActive());
    choose("Settings");
    push((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_BACKSPACE, .mod = KMOD_LCTRL}}});
    type("Жу迷宫%s");
    tap(SDL_SCANCODE_LEFT);
    tap(SDL_SCANCODE_LEFT);
    tap(SDL_SCANCODE_BACKSPACE);
    type("#");
    assert_string_equal(ui->settings.name, "Жу迷#%s");
    type("宫宫宫宫宫宫宫宫宫宫宫宫宫宫宫宫宫宫宫宫");
    assert_true(text_is_utf8(ui->settings.name));
    Settings typed = ui->settings;
    tap(SDL_SCANCODE_ESCAPE);
    assert_false(SDL_IsTextInputActive());
    launch(no_flags);
    assert_string_equal(ui->settings.name, typed.name);
}

TEST(a_bad_address_or_seed_is_explained_in_place) {
    launch(no_flags);
    choose("Join");
    type("[::1:24660");
    tap(SDL_SCANCODE_RETURN);
    assert_true(menu_says("IPv6"));
    tap(SDL_SCANCODE_ESCAPE);
    choose("Play solo");
    select_item("Seed");
    type("many");
    choose("Enter the maze");
    assert_int_equal(ui_screen(ui), SCREEN_SOLO);
    assert_true(menu_says("many"));
}

TEST(rebinding_swaps_with_the_old_owner_and_is_kept) {
    launch(no_flags);
    choose("Settings");
    choose("Keys");
    choose("Reload");
    tap(SDL_SCANCODE_M);
    choose("Chat");
    tap(SDL_SCANCODE_SEMICOLON);
    choose("Fire");
    tap(SDL_SCANCODE_ESCAPE);
    assert_int_equal(ui_screen(ui), SCREEN_KEYS);

    launch(no_flags);
    const Bindings *bindings = &ui->inputs.bindings;
    assert_int_equal(bindings_action(bindings, SDL_SCANCODE_M), ACTION_RELOAD);
    assert_int_equal(bindings_action(bindings, SDL_SCANCODE_R), ACTION_MAP);
    assert_int_equal(bindings_action(bindings, SDL_SCANCODE_SEMICOLON), ACTION_CHAT);
    assert_int_equal(bindings_action(bindings, TRIGGER_MOUSE + SDL_BUTTON_LEFT), ACTION_FIRE);
}

TEST(an_idle_or_minimised_menu_draws_nothing_until_something_changes) {
    launch(no_flags);
    app->awake_until = 0;
    run_until(!ui->must_redraw);
    uint64_t drawn = app->frames_drawn;
    assert_int_equal(app_step(app), SECOND);
    assert_false(ui->speaker.is_running);
    window_event(SDL_WINDOWEVENT_MINIMIZED);
    app->next_frame = 0;
    tap(SDL_SCANCODE_DOWN);
    assert_int_equal(app->frames_drawn, drawn);
    window_event(SDL_WINDOWEVENT_RESTORED);
    assert_int_equal(app->frames_drawn, drawn + 1);
}

TEST(with_no_sound_card_it_plays_in_silence) {
    setenv("SDL_AUDIODRIVER", "none", 1);
    launch(WORDS("--solo"));
    await_screen(SCREEN_PLAY);
    assert_int_equal(ui->speaker.device, 0);
    assert_contains(ui->toast.text, "silence");
    run_ticks(4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(each_title_item_opens_its_screen_and_escape_returns),
        DRIVEN(the_title_menu_fits_without_scrolling),
        DRIVEN(the_mouse_presses_and_slides_and_only_changes_are_saved),
        DRIVEN(a_change_of_density_fills_the_new_pixels_and_keeps_clicks_true),
        DRIVEN(settings_that_cannot_be_saved_are_left_as_they_were),
        DRIVEN(a_field_takes_any_script_by_whole_characters),
        DRIVEN(a_bad_address_or_seed_is_explained_in_place),
        DRIVEN(rebinding_swaps_with_the_old_owner_and_is_kept),
        DRIVEN(an_idle_or_minimised_menu_draws_nothing_until_something_changes),
        DRIVEN(with_no_sound_card_it_plays_in_silence),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
