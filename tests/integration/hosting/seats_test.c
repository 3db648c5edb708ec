#include "common/os/file.h"
#include "tests/integration/hosting/hosting.h"

#define IN_DATA(...) ADMIN("--data-dir", "data", __VA_ARGS__)

TEST(a_reload_raises_max_players_past_the_first_connections_and_lowers_it_dropping_nobody) {
    assert_true(folder_create("data", &(Problem){""}));
    scratch_write("data/server.ini", "max-players = 1\n");
    Hosted server = HOST("--data-dir", "data", "--mode", "classic");
    Client *ada = guest_join(&server, "ada", NULL);
    assert_int_equal(client_state(guest_join(&server, "bob", NULL))->disconnect_reason, DISCONNECT_FULL);

    scratch_write("data/server.ini", "max-players = 50\n");
    assert_contains(process_output(IN_DATA("reload")), "Changed: max-players.");
    assert_exits(run_with_guests(WORDS("gloam-bots", server.where.text, "--count", "45", "--seconds", "0.2",
                                       "--behaviour", "idle")),
                 0);
    Client *cy = guest_join(&server, "cy", NULL);

    scratch_write("data/server.ini", "max-players = 1\n");
    assert_exits(IN_DATA("reload"), 0);
    assert_int_equal(client_state(guest_join(&server, "di", NULL))->disconnect_reason, DISCONNECT_FULL);
    assert_true(client_state(ada)->phase == CLIENT_JOINED && client_state(cy)->phase == CLIENT_JOINED);

    assert_contains(process_output(IN_DATA("--json", "set", "max-players", "9")), "\"stored\":true");
    assert_contains(process_output(IN_DATA("reload")), "Held by `set`, until `unset`: max-players.");
    assert_contains(process_output(IN_DATA("--json", "status")), "\"max_players\":9,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTING_TEST(a_reload_raises_max_players_past_the_first_connections_and_lowers_it_dropping_nobody),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
