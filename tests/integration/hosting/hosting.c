#include "tests/integration/hosting/hosting.h"

#include "common/base/util.h"

#include "common/os/file.h"

#include <glob.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Password *guest_passwords[8];
static Client *guests[COUNT_OF(guest_passwords)];
static size_t guest_count;

Hosted hosted_await(Process *server) {
    Hosted hosted = {.process = server};
    Problem problem;
    Destination destination;
    assert_true(
        destination_parse(process_await(server, "invitation: ", PROCESS_TIMEOUT), &destination, &problem));
    hosted.address = (Address){IP_LOOPBACK, destination.ways[0].port};
    hosted.key = destination.server;
    hosted.where = address_text(hosted.address);
    snprintf(hosted.port, sizeof hosted.port, "%u", destination.ways[0].port);
    return hosted;
}

Client *guest_join(const Hosted *server, const char *name, const char *password) {
    assert_true(guest_count < COUNT_OF(guests));
    guest_passwords[guest_count] = password ? password_create(password) : NULL;
    ClientDesc desc = {.address = server->address,
                       .server = server->key,
                       .password = guest_passwords[guest_count],
                       .hello = client_hello(ROLE_PLAYER, name, NULL)};
    Client *client = guests[guest_count++] = client_open(&desc, clock_now(), &(Problem){""});
    AWAIT(client_state(client)->phase != CLIENT_CONNECTING);
    return client;
}

void guests_turn(Micros deadline) {
    assert_true(clock_now() < deadline);
    clock_sleep(MILLISECOND);
    for (size_t i = 0; i < guest_count; i++) {
        client_update(guests[i], clock_now(), (Controls){0});
    }
}

Process *run_with_guests(const char *const *words) {
    Process *process = process_start(words);
    AWAIT(!process_is_running(process));
    return process;
}

static int64_t sum_over_threads(int process, const char *file, const char *label) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "/proc/%d/task/*/%s", process, file);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    int64_t sum = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *text = file_read(found.gl_pathv[i], 1 << 16, NULL, &(Problem){""});
        const char *line = text ? strstr(text, label) : NULL;
        sum += line ? strtoll(line + strlen(label), NULL, 10) : 0;
        free(text);
    }
    globfree(&found);
    return sum;
}

static int64_t count_wakes(int process) {
    return sum_over_threads(process, "status", "\nvoluntary_ctxt_switches:");
}

/* A thread that spins never sleeps, but it does read. */
static int64_t count_reads(int process) {
    return sum_over_threads(process, "io", "syscr:");
}

void assert_sleeps(int process, Micros duration) {
    if (strstr(GLOAM_SANITIZE, "thread")) {
        skip_because("ThreadSanitizer has a restless thread of its own");
    }
    /* On a loaded machine it may still be finishing its start. */
    for (int tries = 0; tries < 20; tries++) {
        int64_t wakes = count_wakes(process);
        int64_t reads = count_reads(process);
        clock_sleep(tries == 0 ? 50 * MILLISECOND : duration);
        if (tries > 0 && count_wakes(process) - wakes <= 2 * duration / SECOND &&
            count_reads(process) - reads <= 10) {
            return;
        }
    }
    fail_msg("the idle server keeps waking");
}

int connect_tcp(uint16_t port) {
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(ip_to_v4(IP_LOOPBACK))}};
    assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    return connection;
}

int hosting_enter(void **state) {
    Path here;
    return scratch_enter(state) || !getcwd(here.text, sizeof here.text) || setenv("TMPDIR", here.text, 1) ||
           setenv("XDG_DATA_HOME", path_join(here.text, "home").text, 1);
}

int hosting_teardown(void **state) {
    while (guest_count > 0) {
        client_destroy(guests[--guest_count]);
        password_destroy(guest_passwords[guest_count]);
    }
    return process_teardown(state);
}
