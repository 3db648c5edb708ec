#include "server/service/monitor.h"
#include "tests/integration/hosting/hosting.h"

#include <jansson.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* Lasts until the next call. */
static const char *get(uint16_t port, const char *path) {
    static char response[32768];
    int connection = connect_tcp(port);
    dprintf(connection, "GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", path);
    size_t size = 0;
    for (ssize_t part; (part = read(connection, response + size, sizeof response - 1 - size)) > 0;) {
        size += (size_t)part;
    }
    close(connection);
    response[size] = '\0';
    return response;
}

static uint16_t await_metrics(const Hosted *server) {
    return (uint16_t)strtol(process_await(server->process, "metrics at http://127.0.0.1:", PROCESS_TIMEOUT),
                            NULL, 10);
}

static double figure(uint16_t port, const char *label) {
    const char *line = strstr(get(port, "/metrics"), label);
    return line ? strtod(line + strlen(label), NULL) : -1;
}

TEST(metrics_follow_the_game) {
    Hosted server = HOST("--data-dir", "watched", "--metrics", "127.0.0.1:0");
    uint16_t port = await_metrics(&server);
    AWAIT(strstr(get(port, "/health"), "200 OK"));
    assert_contains(get(port, "/"), "404");
    guest_join(&server, "ada", NULL);
    AWAIT(figure(port, "\ngloam_players ") == 1);
    AWAIT(figure(port, "\ngloam_tick_seconds_count ") > 3);
    AWAIT(figure(port, "\ngloam_sent_bytes_total ") > 100);
    AWAIT(figure(port, "\nprocess_resident_memory_bytes ") > 1e6);
    AWAIT(figure(port, "\nprocess_cpu_seconds_total ") > 0);

    Process *second = run_with_guests(WORDS("gloam-server", ON_LOOPBACK, "--temporary", "--metrics",
                                            address_text((Address){IP_LOOPBACK, port}).text));
    assert_exits(second, 1);
    assert_contains(process_errors(second), "cannot serve metrics on TCP 127.0.0.1:");
    assert_string_equal(process_output(second), "");

    assert_int_equal(unlink("watched/gloam.db"), 0);
    assert_exits(ADMIN("--data-dir", "watched", "save"), 1);
    AWAIT(strstr(get(port, "/health"), "503"));
    assert_contains(get(port, "/health"), "storage is failing");
}

TEST(a_relay_is_watched_like_a_server_and_its_password_is_in_a_hosts_backup) {
    scratch_write("relay-password", "sesame\n");
    Process *confused = process_run(WORDS("gloam-relay", "--public", "--password-file", "relay-password"));
    assert_exits(confused, 2);
    assert_contains(process_errors(confused), "keep one of them");
    Hosted relay = {.process = process_start(WORDS("gloam-relay", ON_LOOPBACK, "--password-file",
                                                   "relay-password", "--metrics", "127.0.0.1:0"))};
    text_copy(relay.where.text, sizeof relay.where.text,
              process_await(relay.process, "listening on ", PROCESS_TIMEOUT));
    uint16_t port = await_metrics(&relay);
    AWAIT(strstr(get(port, "/health"), "200 OK"));
    assert_sleeps(process_id(relay.process), SECOND);

    Hosted server = HOST("--data-dir", "relayed", "--relay", relay.where.text, "--relay-password-file",
                         "relay-password", "--list", "--metrics", "127.0.0.1:0");
    uint16_t servers_port = await_metrics(&server);
    AWAIT(figure(servers_port, "\ngloam_relay_ready ") == 1);
    AWAIT(figure(port, "\ngloam_relay_listed_hosts ") == 1);
    assert_exits(ADMIN("--data-dir", "relayed", "backup copy"), 0);
    assert_int_equal(process_stop(server.process), 0);
    AWAIT(figure(port, "\ngloam_relay_hosts ") == 0);
    assert_int_equal(unlink("relay-password"), 0);
    HOST("--data-dir", "relayed/backups/copy", "--relay", relay.where.text);
    AWAIT(figure(port, "\ngloam_relay_hosts ") == 1);
    assert_int_equal(process_stop(relay.process), 0);
}

TEST(an_idle_server_sleeps_with_storage_and_metrics_on) {
    Hosted server = HOST("--data-dir", "idle", "--metrics", "127.0.0.1:0");
    assert_exits(ADMIN("--data-dir", "idle", "save"), 0);
    assert_sleeps(process_id(server.process), SECOND);
}

TEST(idlers_and_large_requests_do_not_keep_a_scrape_out) {
    Hosted server = HOST("--temporary", "--metrics", "127.0.0.1:0");
    uint16_t port = await_metrics(&server);
    struct pollfd idlers[3 * MONITOR_CONNECTIONS_LIMIT];
    for (size_t i = 0; i < COUNT_OF(idlers); i++) {
        idlers[i] = (struct pollfd){connect_tcp(port), POLLIN, 0};
    }
    AWAIT(strstr(get(port, "/health"), "200 OK"));
    assert_true(poll(idlers, COUNT_OF(idlers), 0) >= 2 * MONITOR_CONNECTIONS_LIMIT);
    for (size_t i = 0; i < COUNT_OF(idlers); i++) {
        close(idlers[i].fd);
    }
    char path[10000];
    snprintf(path, sizeof path, "/health?%09000d", 0);
    assert_null(strstr(get(port, path), "200 OK"));
}

TEST(health_fails_while_the_main_loop_does_not_turn) {
    Monitor *monitor = monitor_start((Address){IP_LOOPBACK, 0}, &(Problem){""});
    assert_contains(get(monitor_address(monitor).port, "/health"), "503");
    monitor_stop(monitor);
}

TEST(a_json_log_has_one_object_a_line) {
    Process *server =
        process_start(WORDS("gloam-server", ON_LOOPBACK, "--data-dir", "json", "--log-format", "json"));
    process_await(server, "\"event\":\"listening\"", PROCESS_TIMEOUT);
    assert_exits(ADMIN("--data-dir", "json", "say", "\"%n\\"), 0);
    assert_int_equal(process_stop(server), 0);
    assert_contains(process_output(server), "\"event\":\"command\"");
    for (const char *line = process_output(server); *line; line = strchr(line, '\n') + 1) {
        json_t *event = json_loadb(line, strcspn(line, "\n"), 0, NULL);
        assert_non_null(json_object_get(event, "event"));
        json_decref(event);
    }
}

static void await_notification(int socket, const char *start) {
    char text[128] = "";
    AWAIT(recv(socket, text, sizeof text, MSG_DONTWAIT) > 0 && strncmp(text, start, strlen(start)) == 0);
}

TEST(systemd_hears_of_each_stage_and_its_watchdog_is_fed_while_idle) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    char variable[sizeof address.sun_path + 32];
    int length = snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "gloam-test-%d", getpid());
    snprintf(variable, sizeof variable, "NOTIFY_SOCKET=@%s", address.sun_path + 1);
    int systemd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length);
    assert_int_equal(bind(systemd, (struct sockaddr *)&address, size), 0);
    Process *server = process_start(
        WORDS("/usr/bin/env", variable, "WATCHDOG_USEC=100000", SERVER_PROGRAM, ON_LOOPBACK, "--temporary"));
    await_notification(systemd, "READY=1");
    for (int i = 0; i < 3; i++) {
        await_notification(systemd, "WATCHDOG=1");
    }
    process_signal(server, SIGHUP);
    await_notification(systemd, "RELOADING=1\nMONOTONIC_USEC=");
    await_notification(systemd, "READY=1");
    process_signal(server, SIGTERM);
    await_notification(systemd, "STOPPING=1");
    assert_exits(server, 0);
    close(systemd);
}

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        HOSTING_TEST(metrics_follow_the_game),
        HOSTING_TEST(a_relay_is_watched_like_a_server_and_its_password_is_in_a_hosts_backup),
        HOSTING_TEST(an_idle_server_sleeps_with_storage_and_metrics_on),
        HOSTING_TEST(idlers_and_large_requests_do_not_keep_a_scrape_out),
        HOSTING_TEST(health_fails_while_the_main_loop_does_not_turn),
        HOSTING_TEST(a_json_log_has_one_object_a_line),
        HOSTING_TEST(systemd_hears_of_each_stage_and_its_watchdog_is_fed_while_idle),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
