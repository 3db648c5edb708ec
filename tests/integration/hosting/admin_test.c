#include "common/os/file.h"
#include "tests/integration/hosting/hosting.h"

#include <jansson.h>
#include <string.h>

TEST(on_the_hosts_machine_the_command_alone_is_enough) {
    Hosted server = HOST("--log-format", "plain");
    Client *ada = guest_join(&server, "ada \"%s\"", NULL);
    assert_contains(process_output(ADMIN("players")), "\nada \"%s\"  ");
    json_t *reply = json_loads(process_output(ADMIN(server.where.text, "players", "--json")), 0, NULL);
    const char *name = "";
    assert_int_equal(json_unpack(reply, "{s[{ss}]}", "players", "name", &name), 0);
    assert_string_equal(name, "ada \"%s\"");
    json_decref(reply);
    assert_false(file_exists("home/gloam-admin"));

    assert_exits(ADMIN("kick", "ada", "\"%s\""), 0);
    AWAIT(client_state(ada)->disconnect_reason == DISCONNECT_KICKED);
    Process *again = ADMIN("--json", "kick", "ada");
    assert_exits(again, 1);
    assert_contains(process_output(again), "{\"error\":\"Nobody here");
    assert_exits(ADMIN("stop"), 0);
    assert_exits(server.process, 0);
    assert_contains(process_output(server.process), ": kick ada \"%s\"\n");
}

TEST(from_elsewhere_a_key_must_be_granted_and_the_server_is_pinned) {
    Hosted server = HOST("--data-dir", "far");
    Process *refused = ADMIN("--data-dir", "laptop", server.where.text, "status");
    assert_exits(refused, 1);
    Fingerprint key;
    assert_true(fingerprint_parse(process_await(refused, "gloam-admin grant ", PROCESS_TIMEOUT), &key));
    assert_exits(ADMIN("--data-dir", "far", "grant", key.text), 0);
    assert_exits(ADMIN("--data-dir", "laptop", server.where.text, "stop"), 0);
    assert_exits(server.process, 0);

    Process *other = process_start(WORDS("gloam-server", "--bind", "127.0.0.1", "--port", server.port,
                                         "--temporary", "--admin", key.text));
    DestinationText invitation;
    text_copy(invitation.text, sizeof invitation.text, process_await(other, "invitation: ", PROCESS_TIMEOUT));
    assert_contains(process_errors(ADMIN("--data-dir", "laptop", server.where.text, "status")),
                    "key has changed");
    assert_exits(ADMIN("--data-dir", "laptop", invitation.text, "status"), 0);
    assert_exits(ADMIN("--data-dir", "laptop", server.where.text, "status"), 0);
}

TEST(wrong_usage_is_named) {
    Process *typo = ADMIN("stauts");
    assert_exits(typo, 2);
    assert_contains(process_errors(typo), "no command \"stauts\"");
    assert_exits(ADMIN("127.0.0.1"), 2);
    assert_exits(ADMIN("--json"), 2);
    assert_exits(ADMIN("--data-dir", "nowhere", "status"), 1);
    assert_false(file_exists("nowhere"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTING_TEST(on_the_hosts_machine_the_command_alone_is_enough),
        HOSTING_TEST(from_elsewhere_a_key_must_be_granted_and_the_server_is_pinned),
        HOSTING_TEST(wrong_usage_is_named),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
