/* Missing files, failed saves, backups and recordings, in the real programs. */
#include "common/os/file.h"
#include "server/vault/filling.h"
#include "tests/integration/hosting/hosting.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void stop(Hosted server) {
    assert_int_equal(process_stop(server.process), 0);
}

static const char *refusal_of(const char *folder) {
    Process *server = process_run(WORDS("gloam-server", ON_LOOPBACK, "--data-dir", folder));
    assert_exits(server, 1);
    return process_errors(server);
}

TEST(a_used_folder_that_lacks_its_database_or_key_is_refused_until_the_host_decides) {
    stop(HOST("--data-dir", "used"));
    assert_int_equal(unlink("used/server.key"), 0);
    assert_contains(refusal_of("used"), "used/server.key is missing");
    assert_exits(process_run(WORDS("gloam-server", "new-key", "used/server.key")), 0);
    stop(HOST("--data-dir", "used"));

    assert_int_equal(unlink("used/gloam.db"), 0);
    assert_contains(refusal_of("used"), "used/gloam.db is missing");
    assert_false(file_exists("used/gloam.db"));
    assert_int_equal(unlink("used/admin.key"), 0);
    assert_contains(process_output(HOST("--data-dir", "used").process), "gloam.db is missing, so a new one");
}

TEST(stop_fails_with_the_last_save_and_names_a_copy_that_has_everything) {
    Hosted server = HOST("--data-dir", "doomed");
    assert_exits(ADMIN("--data-dir", "doomed", "ban", "10.1.1.1"), 0);
    assert_true(unlink("doomed/gloam.db") == 0 && unlink("doomed/server.key") == 0);
    Process *ban = ADMIN("--data-dir", "doomed", "ban", "10.2.2.2");
    assert_exits(ban, 1);
    assert_contains(process_errors(ban), "in force, but not stored");
    Process *stopping = ADMIN("--data-dir", "doomed", "stop");
    assert_exits(stopping, 1);
    assert_exits(server.process, 1);

    assert_contains(process_errors(stopping), "a whole backup with them is in /");
    Path rescue = path_of(strchr(process_errors(stopping), '/'));
    strstr(rescue.text, "gloam-rescue-")[strlen("gloam-rescue-12345678")] = '\0';
    assert_contains(process_errors(server.process), rescue.text);
    assert_string_equal(HOST("--data-dir", rescue.text).key.text, server.key.text);
    const char *sanctions = process_output(ADMIN("--data-dir", rescue.text, "rulings"));
    assert_contains(sanctions, "10.1.1.1");
    assert_contains(sanctions, "10.2.2.2");
    assert_contains(process_output(ADMIN("--data-dir", rescue.text, "stop")), "Saved.");
}

TEST(a_backup_needs_none_of_the_files_that_were_kept_elsewhere) {
    assert_int_equal(mkdir("etc", 0700), 0);
    scratch_write("etc/gloam.ini", "# Ours.\nname = Cellar\ndata-dir = ../service\npassword-file = secret\n"
                                   "vault-rules = rules\nkey-file = key");
    scratch_write("etc/secret", "hunter2\n");
    scratch_write("etc/rules", vault_rules_default_text(MODE_CLASSIC));
    assert_exits(process_run(WORDS("gloam-server", "new-key", "etc/key")), 0);
    Hosted server = HOST("--config", "etc/gloam.ini");
    assert_exits(ADMIN("--data-dir", "service", "backup", "whole"), 0);
    stop(server);
    assert_true(rename("service/backups/whole", "restored") == 0 && rename("etc", "gone") == 0);

    Hosted restored = HOST("--data-dir", "restored");
    assert_string_equal(restored.key.text, server.key.text);
    assert_contains(process_output(ADMIN("--data-dir", "restored", "status")), "Cellar");
    assert_int_equal(client_state(guest_join(&restored, "eve", NULL))->disconnect_reason,
                     DISCONNECT_PASSWORD_NEEDED);
    assert_int_equal(client_state(guest_join(&restored, "ada", "hunter2"))->phase, CLIENT_JOINED);
    assert_contains(scratch_read("restored/server.ini"), "# Ours.");
    assert_contains(scratch_read("restored/server.ini"), "vault-rules.ini");
    assert_string_equal(scratch_read("restored/vault-rules.ini"), vault_rules_default_text(MODE_CLASSIC));
}

TEST(a_backup_keeps_a_password_from_a_flag_even_while_the_settings_file_is_wrong) {
    assert_int_equal(mkdir("flagged", 0700), 0);
    scratch_write("flagged/server.ini", "name = Cellar\n");
    Hosted server = HOST("--data-dir", "flagged", "--password", "a # b");
    scratch_write("flagged/server.ini", "nmae = Attic\n");
    assert_exits(ADMIN("--data-dir", "flagged", "backup", "copy"), 0);
    stop(server);
    Hosted restored = HOST("--data-dir", "flagged/backups/copy");
    assert_int_equal(client_state(guest_join(&restored, "eve", NULL))->disconnect_reason,
                     DISCONNECT_PASSWORD_NEEDED);
    assert_int_equal(client_state(guest_join(&restored, "ada", "a # b"))->phase, CLIENT_JOINED);
    assert_contains(scratch_read("flagged/backups/copy/server.ini"), "Cellar");
    assert_contains(scratch_read("flagged/backups/copy/server-2.ini"), "Attic");
}

TEST(each_start_records_to_a_file_of_its_own_and_a_failed_one_to_none) {
    scratch_write("taping.ini", "temporary = true\nrecord = night.rec\n");
    stop(HOST("--config", "taping.ini"));
    Hosted second = HOST("--config", "taping.ini", "--metrics", "127.0.0.1:0");
    assert_contains(process_await(second.process, "recording to ", PROCESS_TIMEOUT), "night-2.rec");
    Path taken = path_of(process_await(second.process, "metrics at http://", PROCESS_TIMEOUT));
    taken.text[strcspn(taken.text, "/")] = '\0';
    assert_exits(
        process_run(WORDS("gloam-server", ON_LOOPBACK, "--config", "taping.ini", "--metrics", taken.text)),
        1);
    assert_true(file_exists("night.rec") && file_exists("night-2.rec") && !file_exists("night-3.rec"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTING_TEST(a_used_folder_that_lacks_its_database_or_key_is_refused_until_the_host_decides),
        HOSTING_TEST(stop_fails_with_the_last_save_and_names_a_copy_that_has_everything),
        HOSTING_TEST(a_backup_needs_none_of_the_files_that_were_kept_elsewhere),
        HOSTING_TEST(a_backup_keeps_a_password_from_a_flag_even_while_the_settings_file_is_wrong),
        HOSTING_TEST(each_start_records_to_a_file_of_its_own_and_a_failed_one_to_none),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
