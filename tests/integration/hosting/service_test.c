/* The unit's own commands, run as its user, with a private /etc and /var/lib. Making those takes root. */
#include "common/os/file.h"
#include "common/os/server_folder.h"
#include "tests/integration/hosting/hosting.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOCAL "bind = 127.0.0.1\nport = 0\n"
#define AS_SERVICE                                                                                           \
    "PATH=/var/lib/bin:$PATH HOME=" SERVICE_FOLDER " exec setpriv --reuid 999 --regid 999 --clear-groups"
#define CHECK process_run(WORDS("gloam-server", "--check-config"))

static void run_shell(const char *line) {
    assert_exits(process_run(WORDS("/bin/sh", "-ec", line)), 0);
}

static void install(const char *settings) {
    if (unshare(CLONE_NEWNS) != 0 || mount("", "/", "", MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount("none", "/var/lib", "tmpfs", 0, "mode=755") != 0) {
        skip_because("this needs a mount namespace");
    }
    run_shell(
        "umask 022; cd /var/lib; mkdir -p bin etc/gloam; cp /etc/ld.so.cache etc;"
        "echo gloam:x:999:999::/:/bin/false >etc/passwd; echo gloam:x:999: >etc/group;"
        "install '" GLOAM_BIN_DIR "/gloam-server' '" GLOAM_BIN_DIR "/gloam-admin' bin;"
        "install -d -m 700 -o 999 -g 999 gloam-server; install -m 640 -g 999 /dev/null etc/gloam/server.ini");
    assert_int_equal(mount("/var/lib/etc", "/etc", "", MS_BIND, NULL), 0);
    scratch_write(SERVICE_SETTINGS, settings);
}

static Process *run_unit(const char *key) {
    const char *command = strstr(scratch_read(GLOAM_SOURCE_DIR "/deploy/systemd/gloam-server.service"), key);
    assert_non_null(command);
    command += strlen(key);
    char line[512];
    snprintf(line, sizeof line, "cd " SERVICE_FOLDER "; " AS_SERVICE " %.*s", (int)strcspn(command, "\n"),
             command);
    return process_start(WORDS("/bin/sh", "-c", line));
}

TEST(root_checks_the_services_settings_as_its_user) {
    install("prot = 1\n");
    assert_contains(process_errors(CHECK), SERVICE_SETTINGS ", line 1");
    run_shell("echo secret >/etc/gloam/password; chmod 600 /etc/gloam/password");
    scratch_write(SERVICE_SETTINGS, "password-file = password\n");
    assert_contains(process_errors(CHECK), "cannot read /etc/gloam/password: Permission denied");
    scratch_write(SERVICE_SETTINGS, "data-dir = /var/lib/big/disk\n");
    assert_contains(process_errors(CHECK), "cannot write in the folder /var/lib/big/disk");
    scratch_write(SERVICE_SETTINGS, "name = Cellar\n");
    Process *check = CHECK;
    assert_exits(check, 0);
    assert_contains(process_output(check), "name = Cellar\n");
}

TEST(the_service_keeps_its_data_where_its_settings_say) {
    install(LOCAL "data-dir = /var/lib/big\n");
    run_shell("install -d -m 700 -o 999 -g 999 /var/lib/big");
    Hosted server = hosted_await(run_unit("\nExecStart="));
    assert_true(file_exists("/var/lib/big/" DATABASE_FILE));
    assert_false(file_exists(SERVICE_FOLDER "/" SERVER_KEY_FILE));
    scratch_write(SERVICE_SETTINGS, LOCAL "data-dir = /var/lib/big\nname = Far\n");
    assert_exits(run_unit("\nExecReload="), 0);
    assert_contains(process_output(ADMIN("status")), "name: Far\n");
    assert_int_equal(process_stop(server.process), 0);

    scratch_write(SERVICE_SETTINGS, LOCAL "name = Near\n");
    hosted_await(run_unit("\nExecStart="));
    assert_true(file_exists(SERVICE_FOLDER "/" DATABASE_FILE));
    assert_contains(process_output(ADMIN("status")), "name: Near\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTING_TEST(root_checks_the_services_settings_as_its_user),
        HOSTING_TEST(the_service_keeps_its_data_where_its_settings_say),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
