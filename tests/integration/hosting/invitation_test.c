/* The invitation's secret: whom it admits, when it changes, and where it is never seen. */
#include "common/os/file.h"
#include "tests/integration/hosting/hosting.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static Destination invitation_of(const char *folder, const char *command) {
    Process *admin = ADMIN("--data-dir", folder, command);
    assert_exits(admin, 0);
    Destination invitation;
    assert_true(destination_parse(process_output(admin), &invitation, &(Problem){""}));
    assert_int_equal(strlen(invitation.secret.text), 26);
    return invitation;
}

/* The servers have a password, so that being on loopback is not enough. */
static bool admits(const Hosted *server, InvitationSecret secret) {
    Destination invitation = destination_of(server->address, server->key);
    invitation.secret = secret;
    scratch_write("visit.script", "ada join\n");
    Process *bots = process_run(
        WORDS("gloam-bots", destination_secret_invitation(&invitation).text, "--script", "visit.script"));
    bool is_in = process_wait(bots, PROCESS_TIMEOUT) == 0;
    if (!is_in) {
        assert_contains(process_errors(bots), "invitation is no longer valid");
    }
    return is_in;
}

#define HOST_WITH_PASSWORD(folder) HOST("--data-dir", folder, "--password-file", "password")

TEST(the_secret_admits_without_the_password_until_it_is_renewed) {
    scratch_write("password", "lantern");
    Hosted server = HOST_WITH_PASSWORD("renewed");
    InvitationSecret first = invitation_of("renewed", "invite").secret;
    assert_true(admits(&server, first));
    InvitationSecret second = invitation_of("renewed", "invite new").secret;
    assert_false(admits(&server, first));
    assert_true(admits(&server, second));
    process_signal(server.process, SIGKILL);
    process_wait(server.process, PROCESS_TIMEOUT);
    server = HOST_WITH_PASSWORD("renewed");
    assert_true(admits(&server, second));
    assert_exits(ADMIN("--data-dir", "renewed", "invite old"), 1);
}

TEST(a_change_of_password_renews_it_for_good) {
    scratch_write("password", "lantern");
    Hosted server = HOST_WITH_PASSWORD("changed");
    InvitationSecret first = invitation_of("changed", "invite").secret;
    assert_exits(ADMIN("--data-dir", "changed", "reload"), 0);
    assert_true(admits(&server, first));
    scratch_write("password", "candle");
    assert_contains(process_output(ADMIN("--data-dir", "changed", "reload")), "new secret");
    assert_false(admits(&server, first));
    InvitationSecret second = invitation_of("changed", "invite").secret;
    process_stop(server.process);
    server = HOST_WITH_PASSWORD("changed");
    assert_true(admits(&server, second));
    process_stop(server.process);
    scratch_write("password", "lantern");
    server = HOST_WITH_PASSWORD("changed");
    assert_false(admits(&server, first));
    assert_false(admits(&server, second));
}

TEST(a_fleet_supplies_it_by_file) {
    assert_exits(process_run(WORDS("gloam-server", "new-secret", "fleet.secret")), 0);
    assert_exits(process_run(WORDS("gloam-server", "new-secret", "fleet.secret")), 1);
    InvitationSecret made;
    text_copy(made.text, sizeof made.text, scratch_read("fleet.secret"));
    Hosted server = HOST("--data-dir", "fleet", "--password", "lantern", "--invite-file", "fleet.secret");
    assert_true(admits(&server, made));
    assert_contains(process_errors(ADMIN("--data-dir", "fleet", "invite new")), "invite-file");
    scratch_write("fleet.secret", "\xef\xbb\xbf"
                                  "FFFFFFFFffffffffFFFFFFFFffffffff\r\n");
    assert_exits(ADMIN("--data-dir", "fleet", "reload"), 0);
    assert_false(admits(&server, made));
    assert_true(admits(&server, (InvitationSecret){"zzzzzzzzzzzzzzzzzzzzzzzzzw"}));
    assert_exits(ADMIN("--data-dir", "fleet", "backup copy"), 0);
    Hosted restored = HOST("--data-dir", "fleet/backups/copy");
    assert_true(admits(&restored, (InvitationSecret){"zzzzzzzzzzzzzzzzzzzzzzzzzw"}));
    scratch_write("fleet.secret", "hunter2\n");
    assert_contains(process_errors(ADMIN("--data-dir", "fleet", "reload")), "not an invitation's secret");
}

TEST(it_is_in_no_log_status_or_pin) {
    static const char secret[] = "0123456789abcdefghjkmnpqrs";
    scratch_write("known.secret", secret);
    Hosted server = hosted_await(
        process_start(WORDS("/bin/sh", "-c", "exec \"$0\" \"$@\" <<END\ninvite\nEND", SERVER_PROGRAM,
                            ON_LOOPBACK, "--data-dir", "quiet", "--invite-file", "known.secret")));
    process_await(server.process, "without its secret", PROCESS_TIMEOUT);
    Destination invitation = invitation_of("quiet", "invite");
    Client *ada = guest_join(&server, "ada", NULL);
    client_request(ada, (Request){.kind = REQUEST_SAY, .chat = "it is 0123456789ABCDEFGHJKMNPQRS!"});
    AWAIT(strstr(process_output(server.process), "it is ****"));
    assert_exits(ADMIN("--data-dir", "quiet", "say", secret), 0);
    Process *status = ADMIN("--data-dir", "quiet", "status", "--json");
    assert_contains(process_output(status), destination_invitation(&invitation).text);
    assert_null(strstr(process_output(status), secret));

    assert_true(folder_create("laptop", &(Problem){""}) &&
                file_copy("quiet/admin.key", "laptop/admin.key", &(Problem){""}));
    assert_exits(ADMIN("--data-dir", "laptop", destination_secret_invitation(&invitation).text, "status"), 0);
    assert_contains(scratch_read("laptop/known-servers"), server.key.text);
    assert_null(strstr(scratch_read("laptop/known-servers"), secret));
    assert_null(strstr(scratch_read("quiet/server.address"), secret));
    process_stop(server.process);
    assert_null(strstr(process_output(server.process), secret));
    assert_null(strstr(process_errors(server.process), secret));
}

TEST(a_terminal_shows_it) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (terminal < 0 || unlockpt(terminal) != 0) {
        skip_because("this system has no pseudo-terminals");
    }
    Hosted server =
        hosted_await(process_start(WORDS("/bin/sh", "-c", "exec \"$@\" 2>\"$0\"", ptsname(terminal),
                                         SERVER_PROGRAM, ON_LOOPBACK, "--data-dir", "shown")));
    Destination invitation = invitation_of("shown", "invite");
    char shown[1024] = "";
    AWAIT(read(terminal, shown, sizeof shown - 1) > 0);
    assert_contains(shown, destination_secret_invitation(&invitation).text);
    assert_null(strstr(process_output(server.process), invitation.secret.text));
    close(terminal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTING_TEST(the_secret_admits_without_the_password_until_it_is_renewed),
        HOSTING_TEST(a_change_of_password_renews_it_for_good),
        HOSTING_TEST(a_fleet_supplies_it_by_file),
        HOSTING_TEST(it_is_in_no_log_status_or_pin),
        HOSTING_TEST(a_terminal_shows_it),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
