/* The Join screen against a real gloam-relay and real servers, over loopback. */
#include "tests/unit/desktop/driver.h"

static char relay[32];

static void start_relay(void) {
    Process *process =
        process_start(WORDS("gloam-relay", "--bind", "127.0.0.1", "--port", "0", "--data-dir", "r"));
    text_copy(relay, sizeof relay, process_await(process, "listening on ", PROCESS_TIMEOUT));
}

static Process *start_server(const char *name, const char *listing) {
    Process *server = process_start(WORDS("gloam-server", "--bind", "127.0.0.1", "--port", "0", "--temporary",
                                          "--public", "--relay", relay, "--name", name, listing));
    process_await(server, "from anywhere", PROCESS_TIMEOUT);
    return server;
}

static void add_relay(void) {
    choose("Join");
    choose("Internet games");
    type(relay);
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_ESCAPE);
}

TEST(a_listed_game_is_joined_through_its_relay_and_again_from_the_recent_list) {
    start_relay();
    start_server("Hidden", "--no-list");
    start_server("100%s deep", "--list");
    launch(WORDS("--name", "Ada"));
    add_relay();
    run_until(find_item("100%s deep"));
    assert_contains(find_item("100%s deep")->detail, "Expedition, 0 of 64 players");
    assert_string_equal(menu_selected(&ui->menu)->label, "Relays");
    assert_false(menu_says("Hidden"));
    choose("100%s deep");
    choose("Join");
    await_screen(SCREEN_PLAY);
    assert_null(ui->games.browser);
    tap(SDL_SCANCODE_ESCAPE);
    choose("Leave");
    choose("Join");
    choose("game ");
    await_screen(SCREEN_PLAY);
}

TEST(a_favourite_comes_first_and_outlasts_its_server_and_its_relay) {
    start_relay();
    start_server("Abyss", "--list");
    Process *cellar = start_server("Cellar", "--list");
    launch(WORDS("--name", "Ada"));
    add_relay();
    run_until(ui->games.online_count == 2);
    assert_true(find_item("Abyss") < find_item("Cellar"));
    choose("Cellar");
    choose("Add to favourites");
    tap(SDL_SCANCODE_ESCAPE);
    assert_true(find_item("Cellar") < find_item("Abyss"));
    process_stop(cellar);
    launch(WORDS("--name", "Ada"));
    choose("Join");
    run_until(find_item("Abyss"));
    assert_contains(find_item("Cellar")->detail, "Offline");
    choose("Relays");
    choose(relay);
    tap(SDL_SCANCODE_ESCAPE);
    assert_true(find_item("Cellar") && !find_item("Abyss"));
    assert_null(strstr(scratch_read("data/relays"), relay));
}

TEST(a_bad_address_or_a_damaged_file_is_told_and_nothing_is_overwritten) {
    launch(WORDS("--name", "Ada"));
    scratch_write("data/relays", "gloam-relays 1\nrelay two words\n");
    choose("Join");
    assert_true(menu_says("line 2"));
    choose("Internet games");
    choose("Add");
    assert_true(menu_says("HOST or HOST:PORT"));
    select_item("Address");
    type("127.0.0.1:9");
    tap(SDL_SCANCODE_RETURN);
    assert_true(menu_says("line 2"));
    assert_contains(scratch_read("data/relays"), "two words");
}

TEST(a_hosted_game_uses_the_relay_of_the_settings) {
    start_relay();
    launch(WORDS("--host", "--port", "0", "--relay", relay));
    await_screen(SCREEN_PLAY);
    Destination invitation;
    assert_true(destination_parse(game_session_invitation(ui->session), &invitation, &(Problem){""}));
    invitation.ways[0] = invitation.ways[invitation.way_count - 1];
    invitation.way_count = 1;
    assert_true(way_is_relay(&invitation.ways[0]));
    scratch_write("visit.script", "bo join\nbo leave\n");
    Process *bots = process_start(
        WORDS("gloam-bots", destination_secret_invitation(&invitation).text, "--script", "visit.script"));
    run_until(!process_is_running(bots));
    assert_exits(bots, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(a_listed_game_is_joined_through_its_relay_and_again_from_the_recent_list),
        DRIVEN(a_favourite_comes_first_and_outlasts_its_server_and_its_relay),
        DRIVEN(a_bad_address_or_a_damaged_file_is_told_and_nothing_is_overwritten),
        DRIVEN(a_hosted_game_uses_the_relay_of_the_settings),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
