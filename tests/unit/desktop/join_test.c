/* The client against the real gloam-server, over loopback. */
#include "tests/unit/desktop/driver.h"

static char address[32];

static const char *port(void) {
    return strchr(address, ':') + 1;
}

static Process *start_server(const char *on_port, const char *flag, const char *other_flag) {
    Process *server =
        process_start(WORDS("gloam-server", "--bind", "127.0.0.1", "--port", on_port, flag, other_flag));
    const char *rest = process_await(server, "listening on ", PROCESS_TIMEOUT);
    snprintf(address, sizeof address, "%.*s", (int)strcspn(rest, " "), rest);
    return server;
}

TEST(a_pasted_address_asks_for_its_password_and_becomes_recent) {
    scratch_write("password", "open sesame\n");
    start_server("0", "--temporary", "--password-file=password");
    launch(WORDS("--name", "Ada"));
    choose("Join");
    char pasted[64];
    snprintf(pasted, sizeof pasted, "  localhost:%s\r\n", port());
    SDL_SetClipboardText(pasted);
    push((SDL_Event){.key = {.type = SDL_KEYDOWN,
                             .keysym = {.scancode = SDL_SCANCODE_V, .sym = SDLK_v, .mod = KMOD_LCTRL}}});
    tap(SDL_SCANCODE_RETURN);
    await_screen(SCREEN_PASSWORD);
    type("open says me");
    tap(SDL_SCANCODE_RETURN);
    await_screen(SCREEN_PASSWORD);
    assert_true(menu_says("Wrong password"));
    type("open sesame");
    tap(SDL_SCANCODE_RETURN);
    run_until(ui->session->handshake);
    await_screen(SCREEN_PLAY);
    assert_string_equal(client_state(ui->session->client)->welcome.name, "Ada");

    tap(SDL_SCANCODE_ESCAPE);
    choose("Leave");
    choose("Join");
    assert_true(menu_says(text_trim(pasted)));
}

TEST(a_changed_key_is_refused_until_it_is_trusted_deliberately) {
    Process *server = start_server("0", "--temporary", NULL);
    launch(WORDS(address));
    await_screen(SCREEN_PLAY);
    Fingerprint first = client_state(ui->session->client)->server;
    process_stop(server);
    start_server(port(), "--temporary", NULL);
    run_until(ui_screen(ui) == SCREEN_KEY_CHANGED);
    assert_true(menu_says(first.text));

    launch(WORDS(address));
    await_screen(SCREEN_KEY_CHANGED);
    assert_true(menu_says(first.text));
    choose("Trust");
    tap(SDL_SCANCODE_RETURN);
    assert_int_equal(ui_screen(ui), SCREEN_KEY_CHANGED);
    assert_contains(scratch_read("data/known-servers"), first.text);
    choose("Trust");
    choose("Yes");
    await_screen(SCREEN_PLAY);

    launch(WORDS(address, "--spectate"));
    await_screen(SCREEN_PLAY);
    assert_int_equal(ui->session->view.status.life, LIFE_SPECTATING);
    assert_null(strstr(scratch_read("data/known-servers"), first.text));
}

TEST(a_restarted_server_is_rejoined_unasked) {
    Process *server = start_server("0", "--data-dir=server", NULL);
    launch(WORDS(address));
    await_screen(SCREEN_PLAY);
    Position place = ui->session->view.status.body.position;
    process_stop(server);
    run_until(ui->session->phase == CLIENT_RECONNECTING);
    run_frames(1);
    start_server(port(), "--data-dir=server", NULL);
    run_until(ui->session->phase == CLIENT_JOINED);
    assert_true(position_equal(ui->session->view.status.body.position, place));
}

TEST(a_full_server_and_a_taken_port_are_explained) {
    Process *server = start_server("0", "--temporary", "--max-players=1");
    process_start(WORDS("gloam", address, "--data-dir=other", "--name=First", "--window=8x8"));
    process_await(server, "First", PROCESS_TIMEOUT);
    launch(WORDS(address));
    await_screen(SCREEN_FAILED);
    assert_true(menu_says("The server is full"));

    launch(WORDS("--host", "--port", port()));
    await_screen(SCREEN_FAILED);
    assert_true(menu_says(port()));
    tap(SDL_SCANCODE_ESCAPE);
    assert_int_equal(ui_screen(ui), SCREEN_TITLE);
}

TEST(silence_names_the_port_to_forward) {
    process_stop(start_server("0", "--temporary", NULL));
    launch(WORDS(address));
    ui->clock_speed = 10000;
    await_screen(SCREEN_FAILED);
    char advice[64];
    snprintf(advice, sizeof advice, "forward UDP port %s", port());
    assert_true(menu_says(advice));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(a_pasted_address_asks_for_its_password_and_becomes_recent),
        DRIVEN(a_changed_key_is_refused_until_it_is_trusted_deliberately),
        DRIVEN(a_restarted_server_is_rejoined_unasked),
        DRIVEN(a_full_server_and_a_taken_port_are_explained),
        DRIVEN(silence_names_the_port_to_forward),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
