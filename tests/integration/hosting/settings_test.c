#include "common/base/util.h"
#include "common/os/file.h"
#include "tests/integration/hosting/hosting.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHECK(...) process_run(WORDS("gloam-server", "--check-config", __VA_ARGS__))

TEST(a_file_as_people_save_it_equals_the_clean_one) {
    scratch_write("clean.ini", "name = Room #1\nmax-players = 9\npublic = yes\n");
    scratch_write("saved.ini",
                  "\xef\xbb\xbf# Mine\r\nName = \"Room #1\"\r\n\t Max_Players=9\r\n  public = ON");
    const char *clean = process_output(CHECK("--config", "clean.ini"));
    assert_contains(clean, "Room #1");
    assert_string_equal(process_output(CHECK("--config", "saved.ini")), clean);
    scratch_write("printed.ini", clean);
    assert_string_equal(process_output(CHECK("--config", "printed.ini")), clean);
}

TEST(a_comment_may_follow_any_value) {
#define KEY "ypbrz004z75ga0z1d1a4gq30aw"
    scratch_write("clean.ini", "name = Cellar #2\nbind = 127.0.0.1\nadvertise = example.org\nadmin = " KEY
                               "\nmetrics = 127.0.0.1:9464\ndata-dir = /srv/gloam\n");
    scratch_write("noted.ini",
                  "name = \"Cellar #2\" # ours\nbind = 127.0.0.1 #here\n"
                  "advertise = example.org\t; home # a\nadmin = " KEY " # Ada\n"
                  "metrics = 127.0.0.1:9464  # \"m\"\ndata-dir = '/srv/gloam' # on the big disk\n");
    const char *clean = process_output(CHECK("--config", "clean.ini"));
    assert_contains(clean, "name = Cellar #2\n");
    assert_string_equal(process_output(CHECK("--config", "noted.ini")), clean);
}

TEST(a_password_is_the_same_however_its_accent_is_spelt) {
    const char *const spellings[] = {"caf\u00e9", "cafe\u0301"};
    scratch_write("accent", spellings[1]);
    Hosted servers[] = {HOST("--temporary", "--password", spellings[0]),
                        HOST("--temporary", "--password-file", "accent")};
    for (size_t i = 0; i < COUNT_OF(servers); i++) {
        assert_int_equal(client_state(guest_join(&servers[i], "ada", spellings[1 - i]))->disconnect_reason,
                         DISCONNECT_NONE);
    }
    assert_int_equal(client_state(guest_join(servers, "bob", " caf\u00e9 "))->disconnect_reason,
                     DISCONNECT_NONE);
    assert_int_equal(client_state(guest_join(servers, "eve", "cafe"))->disconnect_reason,
                     DISCONNECT_WRONG_PASSWORD);
}

TEST(a_reload_names_changed_vault_rules_but_not_their_comments) {
    scratch_write("own.ini", "[content hall]\nkind = empty\nweight = 5\n");
    HOST("--data-dir", "ruled", "--vault-rules", "own.ini");
    scratch_write("own.ini", "# Mine\r\n\r\n[content hall]\r\nkind = empty # bare\r\nweight=5;few\r\n");
    assert_string_equal(process_output(ADMIN("--data-dir", "ruled", "reload")),
                        "Reloaded. Changed: nothing.\n");
    scratch_write("own.ini", "[content hall]\nkind = empty\nweight = 6\n");
    assert_contains(process_output(ADMIN("--data-dir", "ruled", "reload")),
                    "Waiting for a restart: vault-rules");
}

TEST(gloam_admin_finds_the_folder_that_the_settings_chose) {
    Path usual = path_data_folder("gloam-server");
    Path file = path_join(usual.text, "server.ini");
    assert_true(folder_create(usual.text, &(Problem){""}));
    scratch_write(file.text, "data-dir = ../big-disk\nname = Far\n");
    Hosted far = HOST("--seed", "1");
    assert_true(file_exists(path_data_folder("big-disk/server.key").text));
    scratch_write(file.text, "half edited");
    assert_contains(process_output(ADMIN("status")), "name: Far\n");
    assert_int_equal(process_stop(far.process), 0);

    assert_int_equal(unlink(file.text), 0);
    HOST("--name", "Near");
    assert_contains(process_output(ADMIN("status")), "name: Near\n");
}

TEST(flags_beat_variables_which_beat_the_file_and_secrets_stay_hidden) {
    scratch_write("layers.ini", "port = 1\nmax-players = 1\nparty-size = 1\n");
    const char *printed = process_output(process_run(WORDS(
        "/usr/bin/env", "GLOAM_PORT=2", "GLOAM_MAX_PLAYERS=2", "GLOAM_PASSWORD=hunter2", "LC_ALL=de_DE.UTF-8",
        "TZ=Pacific/Apia", SERVER_PROGRAM, "--check-config", "--config", "layers.ini", "--port", "3")));
    assert_contains(printed, "\nport = 3\n");
    assert_contains(printed, "\nmax-players = 2\n");
    assert_contains(printed, "\nparty-size = 1\n");
    assert_contains(printed, "\nwall-density-x = 0.5\n");
    assert_null(strstr(printed, "hunter2"));
}

TEST(wrong_settings_and_the_files_that_they_name_are_refused) {
    scratch_write("empty", "");
    scratch_write("rules.ini", "[nonsense]\n");
    const char *const cases[][2] = {
        {"\nprot = 1", "wrong.ini, line 2"},
        {"port = 70000", "65535"},
        {"port = 1\nport = 2", "wrong.ini, line 2"},
        {"bind = [::1]:9", "no port"},
        {"metrics = 9464", "address and a port"},
        {"advertise = a b", "advertise"},
        {"admin = ada # Ada", "line 1: admin must be a key's fingerprint"},
        {"data-dir = /srv/gloam # on the big disk", "line 1: the # could start a comment"},
        {"password = hunter2  # for friends", "quote the value"},
        {"password-file = empty", "is empty"},
        {"password = a\npassword-file = empty", "keep one"},
        {"vault-rules = rules.ini", "rules.ini, line 1"},
        {"key-file = absent.key", "absent.key"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("wrong.ini", cases[i][0]);
        Process *check = CHECK("--config", "wrong.ini");
        assert_between(process_wait(check, PROCESS_TIMEOUT), 1, 2);
        assert_contains(process_errors(check), cases[i][1]);
    }
}

TEST(a_reload_changes_what_it_can_and_a_bad_file_changes_nothing) {
    assert_int_equal(mkdir("data", 0700), 0);
    scratch_write("data/server.ini", "name = First\n");
    Hosted server = HOST("--data-dir", "data");
    Client *ada = guest_join(&server, "ada", NULL);
    scratch_write("data/password", "open sesame\r\n");
    scratch_write("data/server.ini",
                  "name = Second\npassword-file = password\nparty-size = 3\nadvertise = example.org\n");
    process_signal(server.process, SIGHUP);
    AWAIT(strstr(process_output(server.process), "Waiting for a restart: party-size"));
    assert_int_equal(client_state(guest_join(&server, "bob", NULL))->disconnect_reason,
                     DISCONNECT_PASSWORD_NEEDED);
    assert_string_equal(client_state(guest_join(&server, "cy", "open sesame"))->welcome.server_name,
                        "Second");

    scratch_write("data/server.ini", "name = Third\nport = many\n");
    Process *reload = ADMIN("--data-dir", "data", "reload");
    assert_exits(reload, 1);
    assert_contains(process_errors(reload), "server.ini, line 2");
    assert_true(unlink("data/server.ini") == 0 && mkdir("data/server.ini", 0700) == 0);
    assert_exits(ADMIN("--data-dir", "data", "reload"), 1);
    const char *status = process_output(ADMIN("--data-dir", "data", "status"));
    assert_contains(status, "name: Second");
    assert_contains(status, "access: password");
    assert_contains(status, "gloam://example.org:");
    assert_int_not_equal(client_state(ada)->phase, CLIENT_ENDED);
    assert_null(strstr(process_output(server.process), "sesame"));
}

TEST(a_new_key_serves_from_a_read_only_file_and_is_never_replaced) {
    Process *made = process_run(WORDS("gloam-server", "new-key", "fleet.key"));
    assert_exits(process_run(WORDS("gloam-server", "new-key", "fleet.key")), 1);
    assert_int_equal(chmod("fleet.key", 0400), 0);
    assert_contains(process_output(made), HOST("--temporary", "--key-file", "fleet.key").key.text);
}

TEST(rules_that_leave_some_vaults_shut_bring_a_warning) {
    scratch_write("tight.ini", "[content hall]\nkind = empty\n"
                               "[content wolf]\nkind = guards\nhealth = -30\n"
                               "[content tonic]\nkind = potion\nhealth = 30\n"
                               "least = 7\n");
    assert_contains(process_errors(CHECK("--vault-rules", "tight.ini")), "stay shut");
    assert_contains(process_output(HOST("--temporary", "--vault-rules", "tight.ini").process), "stay shut");
    assert_string_equal(process_errors(CHECK("--temporary")), "");
}

TEST(vaults_prints_a_line_for_each) {
    const char *text =
        process_output(process_run(WORDS("gloam-server", "vaults", "--seed", "7", "--count", "3")));
    assert_contains(text, "\"passages\"");
    int lines = 0;
    for (; *text; text++) {
        lines += *text == '\n';
    }
    assert_int_equal(lines, 3);
}

TEST(verify_checks_a_recording_up_to_where_it_is_cut) {
    Hosted server = HOST("--temporary", "--record", "game.rec");
    Client *ada = guest_join(&server, "ada", NULL);
    AWAIT(client_state(ada)->counts.snapshots > 3);
    process_signal(server.process, SIGTERM);
    AWAIT(!process_is_running(server.process));
    const char *report = process_output(process_run(WORDS("gloam-server", "verify", "game.rec")));
    assert_contains(report, "joins: 1\n");
    assert_contains(report, "The recording is verified.");

    struct stat status;
    assert_true(stat("game.rec", &status) == 0 && truncate("game.rec", status.st_size - 3) == 0);
    Process *cut = process_run(WORDS("gloam-server", "verify", "game.rec"));
    assert_exits(cut, 0);
    assert_contains(process_output(cut), "cut short");
    scratch_write("game.rec", "not a recording");
    assert_exits(process_run(WORDS("gloam-server", "verify", "game.rec")), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTING_TEST(a_file_as_people_save_it_equals_the_clean_one),
        HOSTING_TEST(a_comment_may_follow_any_value),
        HOSTING_TEST(a_password_is_the_same_however_its_accent_is_spelt),
        HOSTING_TEST(a_reload_names_changed_vault_rules_but_not_their_comments),
        HOSTING_TEST(gloam_admin_finds_the_folder_that_the_settings_chose),
        HOSTING_TEST(flags_beat_variables_which_beat_the_file_and_secrets_stay_hidden),
        HOSTING_TEST(wrong_settings_and_the_files_that_they_name_are_refused),
        HOSTING_TEST(a_reload_changes_what_it_can_and_a_bad_file_changes_nothing),
        HOSTING_TEST(a_new_key_serves_from_a_read_only_file_and_is_never_replaced),
        HOSTING_TEST(rules_that_leave_some_vaults_shut_bring_a_warning),
        HOSTING_TEST(vaults_prints_a_line_for_each),
        HOSTING_TEST(verify_checks_a_recording_up_to_where_it_is_cut),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
