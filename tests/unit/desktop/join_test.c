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

TEST(an_invitation_needs_no_password_and_serves_again_from_the_recent_list) {
    static const char secret[] = "0123456789abcdefghjkmnpqrs";
    scratch_write("secret", secret);
    Process *server = process_start(WORDS("gloam-server", "--bind", "127.0.0.1", "--port", "0", "--temporary",
                                          "--password", "sesame", "--invite-file", "secret"));
    char pasted[160];
    snprintf(pasted, sizeof pasted, "\u201c%s/%s\u201d.",
             process_await(server, "invitation: ", PROCESS_TIMEOUT), secret);
    launch(WORDS(pasted, "--name", "Ada"));
    await_screen(SCREEN_PLAY);
    DestinationText listed = destination_text(&ui->plan.destination);
    tap(SDL_SCANCODE_ESCAPE);
    choose("Leave");
    assert_null(strstr(scratch_read(profile_pins_file(&ui->profile).text), secret));
    choose("Join");
    choose(listed.text);
    await_screen(SCREEN_PLAY);
}

TEST(a_host_renews_the_invitation_from_the_menu) {
    launch(WORDS("--host", "--port", "0"));
    await_screen(SCREEN_PLAY);
    tap(SDL_SCANCODE_ESCAPE);
    DestinationText first = ui->session->invitation;
    Destination read;
    assert_true(destination_parse(first.text, &read, &(Problem){""}) && read.secret.text[0]);
    assert_true(menu_says(read.secret.text));
    choose("Make a new one");
    run_until(strcmp(game_session_invitation(ui->session), first.text) != 0);
}

static Process *start_bots(const char *script) {
    scratch_write("party.script", script);
    return process_start(WORDS("gloam-bots", address, "--script", "party.script"));
}

TEST(a_leader_locks_admits_and_removes_from_the_list) {
    start_server("0", "--temporary", NULL);
    launch(WORDS(address, "--name", "Ada", "--party", "owls"));
    await_screen(SCREEN_PLAY);
    tap(SDL_SCANCODE_ESCAPE);
    choose("Party");
    run_until(find_item("Lock"));
    choose("Lock");
    run_until(find_item("Open"));
    Process *bots = start_bots("eye watch\n bob join party owls refused party_locked\n"
                               "eye wait chat again within 60\n"
                               "bob join party owls\n bob wait chat never within 60\n");
    run_until(find_item("bob"));
    assert_string_equal(find_item("bob")->detail, "Asks to join");
    choose("bob");
    choose("Admit");
    game_session_request(ui->session, (Request){.kind = REQUEST_SAY, .chat = "/all again"});
    run_until(find_item("bob") && strstr(find_item("bob")->detail, "Playing"));
    choose("bob");
    choose("Remove");
    run_until(!process_is_running(bots));
    assert_contains(process_errors(bots), "removed");
}

TEST(a_full_party_is_explained_and_a_locked_one_is_asked_until_it_admits) {
    start_server("0", "--temporary", "--party-size=2");
    Process *bots =
        start_bots("bob join party full\n cy join party full\n di join party shut\n di lock\n"
                   "di wait chat \"asks to join\" within 60\n sleep 1\n di admit Ada\n sleep 60\n");
    process_await(bots, "di lock", PROCESS_TIMEOUT);
    launch(WORDS(address, "--name", "Ada", "--party", "full"));
    await_screen(SCREEN_FAILED);
    assert_true(menu_says("That party is full"));
    launch(WORDS(address, "--name", "Ada", "--party", "shut"));
    run_until(menu_says("Waiting for their answer"));
    await_screen(SCREEN_PLAY);
    launch(WORDS(address, "--name", "Ada", "--party", "full"));
    await_screen(SCREEN_FAILED);
    choose("Join any party");
    await_screen(SCREEN_PLAY);
    assert_string_equal(client_state(ui->session->client)->welcome.party, "shut");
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
        DRIVEN(an_invitation_needs_no_password_and_serves_again_from_the_recent_list),
        DRIVEN(a_host_renews_the_invitation_from_the_menu),
        DRIVEN(a_leader_locks_admits_and_removes_from_the_list),
        DRIVEN(a_full_party_is_explained_and_a_locked_one_is_asked_until_it_admits),
        DRIVEN(a_changed_key_is_refused_until_it_is_trusted_deliberately),
        DRIVEN(a_restarted_server_is_rejoined_unasked),
        DRIVEN(a_full_server_and_a_taken_port_are_explained),
        DRIVEN(silence_names_the_port_to_forward),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
