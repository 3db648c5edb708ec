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

static Receipt stage(Client *client, const char *order) {
    Request request = {.kind = REQUEST_STAGE};
    text_copy(request.order, ORDER_SIZE, order);
    client_request(client, request);
    ServerMessage message = {0};
    AWAIT(client_next_message(client, &message) && message.kind == MESSAGE_RECEIPT);
    return message.receipt;
}

TEST(staging_shows_in_the_log_and_the_status_and_ends_with_its_option) {
    Hosted server = HOST("--data-dir", "stage", "--staging", "--mode", "classic");
    assert_false(stage(guest_join(&server, "ada", NULL), "depth 7").refused);
    assert_contains(process_output(ADMIN("--data-dir", "stage", "status")), "\nstaging: used\n");
    assert_exits(ADMIN("--data-dir", "stage", "stop"), 0);
    assert_exits(server.process, 0);
    assert_contains(process_output(server.process), "staging is on");
    assert_contains(process_output(server.process), "\"ada\" staged: depth 7\n");

    server = HOST("--data-dir", "stage");
    assert_contains(process_output(server.process), "so a new round starts");
    assert_contains(stage(guest_join(&server, "bob", NULL), "peace").reason, "--staging");
}

TEST(content_lists_every_sort_of_row) {
    json_t *content = json_loads(process_output(run_with_guests(WORDS("gloam-server", "content"))), 0, NULL);
    const char *const keys[] = {"callings", "weapons", "relics",  "items",
                                "ghosts",   "hunters", "wardens", "strata"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_true(json_is_array(json_object_get(content, keys[i])));
    }
    const char *names[2] = {"", ""};
    assert_int_equal(
        json_unpack(content, "{s[{ss}] s[{ss}]}", "weapons", "name", &names[0], "hunters", "name", &names[1]),
        0);
    assert_string_equal(names[0], "pistol");
    assert_string_equal(names[1], "stalker");
    json_decref(content);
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
        HOSTING_TEST(staging_shows_in_the_log_and_the_status_and_ends_with_its_option),
        HOSTING_TEST(content_lists_every_sort_of_row),
        HOSTING_TEST(wrong_usage_is_named),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
