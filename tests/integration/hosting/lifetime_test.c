#include "client/core/view.h"
#include "common/net/status_query.h"
#include "common/os/file.h"
#include "tests/integration/hosting/hosting.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static Hosted host_again(const Hosted *before, const char *folder) {
    return hosted_await(process_start(
        WORDS("gloam-server", "--bind", "127.0.0.1", "--port", before->port, "--data-dir", folder)));
}

static Position place_of(const Client *client) {
    static View view;
    assert_true(client_view(client, &view));
    return view.status.body.position;
}

static void assert_resumes(const Client *client, Position place) {
    AWAIT(client_state(client)->counts.resumptions > 0);
    assert_true(client_state(client)->welcome.resumed);
    assert_true(position_equal(place_of(client), place));
}

TEST(a_signal_tells_the_players_and_saves_and_they_come_back_by_themselves) {
    Hosted server = HOST("--data-dir", "stopped");
    process_await(server.process, "admits only loopback and LAN", PROCESS_TIMEOUT);
    Client *ada = guest_join(&server, "ada", NULL);
    Position place = place_of(ada);
    process_signal(server.process, SIGINT);
    AWAIT(!process_is_running(server.process) && client_state(ada)->phase == CLIENT_RECONNECTING);
    assert_int_equal(client_state(ada)->disconnect_reason, DISCONNECT_SERVER_STOPPING);
    assert_exits(server.process, 0);
    host_again(&server, "stopped");
    assert_resumes(ada, place);
}

TEST(after_being_killed_it_resumes_from_its_last_save) {
    Hosted server = HOST("--data-dir", "killed");
    Client *ada = guest_join(&server, "ada", NULL);
    assert_exits(ADMIN("--data-dir", "killed", "save"), 0);
    process_signal(server.process, SIGKILL);
    assert_exits(server.process, 128 + SIGKILL);
    assert_contains(process_errors(ADMIN("--data-dir", "killed", "status")), "no server is running");
    host_again(&server, "killed");
    assert_resumes(ada, place_of(ada));
}

TEST(it_stops_as_process_1) {
    if (process_wait(process_start(WORDS("/usr/bin/unshare", "-rp", "--kill-child", "true")),
                     PROCESS_TIMEOUT) != 0) {
        skip_because("this user may not make a PID namespace");
    }
    Hosted server = hosted_await(process_start(
        WORDS("/usr/bin/unshare", "-rp", "--kill-child", SERVER_PROGRAM, ON_LOOPBACK, "--temporary")));
    assert_int_equal(kill(-process_id(server.process), SIGTERM), 0);
    process_await(server.process, "stopped", PROCESS_TIMEOUT);
    assert_exits(server.process, 0);
}

TEST(a_second_server_names_the_port_or_folder_that_is_taken) {
    Hosted first = HOST("--data-dir", "taken");
    Process *second = process_run(
        WORDS("gloam-server", "--bind", "127.0.0.1", "--port", first.port, "--data-dir", "taken"));
    assert_exits(second, 1);
    assert_contains(process_errors(second), first.port);
    second = process_run(WORDS("gloam-server", ON_LOOPBACK, "--data-dir", "taken"));
    assert_exits(second, 1);
    assert_contains(process_errors(second), "another server is using the data folder taken");
    assert_exits(ADMIN("--data-dir", "taken", "status"), 0);
}

TEST(a_damaged_key_is_refused_and_kept) {
    assert_int_equal(mkdir("damaged", 0700), 0);
    scratch_write("damaged/server.key", "gloam-key 1\n00ff");
    Process *server = process_run(WORDS("gloam-server", ON_LOOPBACK, "--data-dir", "damaged"));
    assert_exits(server, 1);
    assert_contains(process_errors(server), "server.key is damaged");
    assert_string_equal(scratch_read("damaged/server.key"), "gloam-key 1\n00ff");
}

TEST(a_temporary_server_stores_nothing_and_answers_status_queries) {
    Hosted server = HOST("--temporary", "--name", "Cellar", "--max-players", "5");
    guest_join(&server, "ada", NULL);
    StatusQuery *query = status_query_create(&(Problem){""});
    status_query_ask(query, server.address, clock_now());
    StatusReply reply;
    AWAIT(status_query_next(query, clock_now(), &reply));
    status_query_destroy(query);
    assert_string_equal(reply.status.name, "Cellar");
    assert_true(reply.status.players == 1 && reply.status.capacity == 5 && reply.status.is_private);
    process_signal(server.process, SIGTERM);
    AWAIT(!process_is_running(server.process));
    assert_exits(server.process, 0);
    assert_false(file_exists("home"));
}

static Hosted host_in_shell(const char *script) {
    return hosted_await(
        process_start(WORDS("/bin/sh", "-c", script, SERVER_PROGRAM, ON_LOOPBACK, "--temporary")));
}

TEST(the_console_takes_commands_as_people_type_them) {
    char text[1024];
    snprintf(text, sizeof text, "\r\n  Status \r\n%0600d\nsay \xff\x1b[2J\n/stop", 0);
    scratch_write("typed", text);
    Hosted server = host_in_shell("exec \"$0\" \"$@\" <typed");
    assert_exits(server.process, 0);
    const char *log = process_output(server.process);
    assert_contains(log, "command from the console: Status");
    assert_contains(log, "max_players: 64");
    assert_contains(log, "at most 511 bytes");
    assert_null(strchr(log, '\x1b'));
}

TEST(with_no_console_it_serves_on_and_sleeps) {
    const char *const scripts[] = {"exec \"$0\" \"$@\" <&-", "exec \"$0\" \"$@\" </dev/null",
                                   "exec \"$0\" \"$@\" </dev/zero"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        Hosted server = host_in_shell(scripts[i]);
        assert_sleeps(process_id(server.process), 150 * MILLISECOND);
        assert_int_equal(client_state(guest_join(&server, "ada", NULL))->phase, CLIENT_JOINED);
    }
}

/* Does what a shell does for `gloam-server &`, and exits 1 if the job is stopped. */
static _Noreturn void be_a_shell(const char *terminal, int report) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setsid();
    int input = open(terminal, O_RDWR);
    pid_t job = fork();
    if (job == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setpgid(0, 0);
        dup2(input, STDIN_FILENO);
        dup2(input, STDOUT_FILENO);
        execl(SERVER_PROGRAM, "gloam-server", ON_LOOPBACK, "--data-dir", "background", NULL);
        _exit(1);
    }
    int status = 0;
    _exit(write(report, &job, sizeof job) < 0 || waitpid(job, &status, WUNTRACED) < 0 || status != 0);
}

TEST(as_a_background_job_it_is_not_stopped_by_typing) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    int report[2] = {-1, -1};
    assert_true(terminal >= 0 && unlockpt(terminal) == 0 && pipe2(report, O_CLOEXEC) == 0);
    pid_t shell = fork();
    if (shell == 0) {
        be_a_shell(ptsname(terminal), report[1]);
    }
    pid_t job = 0;
    assert_int_equal(read(report[0], &job, sizeof job), sizeof job);
    assert_int_equal(write(terminal, "stop\n", 5), 5);
    AWAIT(file_exists("background/server.address"));
    assert_exits(ADMIN("--data-dir", "background", "status"), 0);
    assert_sleeps(job, 150 * MILLISECOND);
    assert_exits(ADMIN("--data-dir", "background", "stop"), 0);
    int status = -1;
    assert_int_equal(waitpid(shell, &status, 0), shell);
    assert_int_equal(status, 0);
    close(terminal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTING_TEST(a_signal_tells_the_players_and_saves_and_they_come_back_by_themselves),
        HOSTING_TEST(after_being_killed_it_resumes_from_its_last_save),
        HOSTING_TEST(it_stops_as_process_1),
        HOSTING_TEST(a_second_server_names_the_port_or_folder_that_is_taken),
        HOSTING_TEST(a_damaged_key_is_refused_and_kept),
        HOSTING_TEST(a_temporary_server_stores_nothing_and_answers_status_queries),
        HOSTING_TEST(the_console_takes_commands_as_people_type_them),
        HOSTING_TEST(with_no_console_it_serves_on_and_sleeps),
        HOSTING_TEST(as_a_background_job_it_is_not_stopped_by_typing),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
