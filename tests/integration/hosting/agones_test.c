#include "server/clients/admission.h"
#include "server/daemon/agones.h"
#include "tests/integration/hosting/hosting.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

#define COUNTER "PATCH /v1beta1/counters/players "

/* Stands in for the sidecar. It refuses connections until it is opened. */
typedef struct Sidecar {
    int socket;
    struct event_base *base;
    struct evhttp *http;
    int failures_left;   /* For calls other than health. */
    const char *ignored; /* Calls that start with this are never answered. */
    int health_count, state_count;
    bool is_allocated;
    char calls[4096]; /* Those taken, other than health, one a line. */
} Sidecar;

static Sidecar sidecar;

static void take_call(struct evhttp_request *request, void *unused) {
    (void)unused;
    const char *path = evhttp_request_get_uri(request);
    char body[128] = "";
    evbuffer_remove(evhttp_request_get_input_buffer(request), body, sizeof body - 1);
    assert_string_equal(evhttp_find_header(evhttp_request_get_input_headers(request), "Content-Type"),
                        "application/json");
    if (sidecar.ignored && strncmp(path, sidecar.ignored, strlen(sidecar.ignored)) == 0) {
        return;
    }
    if (strcmp(path, "/health") == 0) {
        sidecar.health_count++;
    } else if (strcmp(path, "/gameserver") == 0) {
        sidecar.state_count++;
        evbuffer_add_printf(evhttp_request_get_output_buffer(request),
                            "{\"object_meta\":{\"name\":\"Allocated\"},\"status\":{\"state\":\"%s\"}}",
                            sidecar.is_allocated ? "Allocated" : "Ready");
    } else if (sidecar.failures_left > 0) {
        sidecar.failures_left--;
        evhttp_send_error(request, HTTP_INTERNAL, NULL);
        return;
    } else {
        size_t length = strlen(sidecar.calls);
        snprintf(sidecar.calls + length, sizeof sidecar.calls - length, "%s %s %s\n",
                 evhttp_request_get_command(request) == EVHTTP_REQ_POST ? "POST" : "PATCH", path, body);
    }
    evhttp_send_reply(request, HTTP_OK, NULL, NULL);
}

static int sidecar_prepare(void **state) {
    (void)state;
    sidecar = (Sidecar){.socket = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                        .base = event_base_new()};
    sidecar.http = evhttp_new(sidecar.base);
    evhttp_set_allowed_methods(sidecar.http, EVHTTP_REQ_GET | EVHTTP_REQ_POST | EVHTTP_REQ_PATCH);
    evhttp_set_gencb(sidecar.http, take_call, NULL);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(ip_to_v4(IP_LOOPBACK))}};
    assert_int_equal(bind(sidecar.socket, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(getsockname(sidecar.socket, (struct sockaddr *)&address, &(socklen_t){sizeof address}),
                     0);
    char port[8];
    snprintf(port, sizeof port, "%u", ntohs(address.sin_port));
    return setenv("AGONES_SDK_HTTP_PORT", port, 1);
}

static void sidecar_open(void) {
    assert_int_equal(listen(sidecar.socket, 16), 0);
    assert_int_equal(evhttp_accept_socket(sidecar.http, sidecar.socket), 0);
}

static int sidecar_close(void **state) {
    evhttp_free(sidecar.http);
    event_base_free(sidecar.base);
    return hosting_teardown(state);
}

static const char *calls(void) {
    event_base_loop(sidecar.base, EVLOOP_NONBLOCK);
    return sidecar.calls;
}

static Hosted host_under_agones(void) {
    return HOST("--temporary", "--agones", "--max-players", "16", "--advertise", "127.0.0.1");
}

TEST(a_late_and_failing_sidecar_hears_the_whole_story_in_order) {
    Hosted server = host_under_agones();
    process_await(server.process, "did not answer /ready", PROCESS_TIMEOUT);
    sidecar.failures_left = 3;
    sidecar_open();
    AWAIT(strstr(calls(), "POST /ready {}\n") &&
          strstr(calls(), COUNTER "{\"count\":\"0\",\"capacity\":\"16\"}"));
    assert_null(strstr(calls(), "/allocate"));

    sidecar.calls[0] = '\0';
    sidecar.failures_left = 2;
    Client *ada = guest_join(&server, "ada", NULL);
    AWAIT(strstr(calls(), "POST /allocate {}\n") && strstr(calls(), COUNTER "{\"count\":\"1\""));
    assert_null(strstr(calls(), "/shutdown"));
    client_leave(ada, clock_now());
    AWAIT(strstr(calls(), "POST /shutdown {}\n") && strstr(calls(), COUNTER "{\"count\":\"0\""));
    assert_int_equal(client_state(guest_join(&server, "late", NULL))->disconnect_reason,
                     DISCONNECT_SERVER_STOPPING);
    assert_true(process_is_running(server.process));
    assert_int_equal(process_stop(server.process), 0);
}

TEST(a_sidecar_that_hangs_holds_up_neither_play_nor_other_calls_nor_stopping) {
    sidecar.ignored = "/v1beta1";
    sidecar_open();
    Hosted server = host_under_agones();
    Client *ada = guest_join(&server, "ada", NULL);
    AWAIT(strstr(calls(), "/allocate") && sidecar.health_count > 0 &&
          client_state(ada)->counts.snapshots > 5);
    process_signal(server.process, SIGTERM);
    AWAIT(!process_is_running(server.process));
    assert_exits(server.process, 0);
}

TEST(health_follows_the_main_loop_and_shutdown_waits_for_a_failed_link) {
    sidecar_open();
    Agones *agones = agones_start(NULL, &(Problem){""});
    Server *server = allocate(1, sizeof *server);
    *server = (Server){.counts.joins = 1, .reservations.count = 1};
    Micros now = SECOND;
    for (int beat = 1; beat <= 3; beat++) {
        Micros next = agones_step(agones, server, now);
        assert_between(next - now, SECOND, 4 * SECOND);
        AWAIT(strstr(calls(), "/allocate") && sidecar.health_count >= beat);
        assert_int_equal(sidecar.health_count, beat);
        now = next;
    }
    assert_null(strstr(calls(), "/shutdown"));
    agones_step(agones, server, now + RESERVATION_TIMEOUT);
    AWAIT(strstr(calls(), "/shutdown"));
    agones_stop(agones);
    free(server);
}

TEST(a_server_that_is_allocated_and_never_joined_gives_itself_up) {
    sidecar_open();
    Agones *agones = agones_start(NULL, &(Problem){""});
    Server *server = allocate(1, sizeof *server);
    Micros now = 0;
    for (int asked = 1; asked <= 4; asked++) {
        agones_step(agones, server, now += FIRST_PLAYER_TIMEOUT);
        AWAIT(strstr(calls(), "/ready") && sidecar.state_count >= asked);
    }
    assert_false(server->is_closed);

    sidecar.is_allocated = true;
    Micros allocated_at = now;
    AWAIT(calls() && agones_step(agones, server, now += SECOND) && server->is_closed);
    assert_true(now - allocated_at >= FIRST_PLAYER_TIMEOUT);
    AWAIT(strstr(calls(), "/shutdown"));
    assert_null(strstr(calls(), "/allocate"));
    agones_stop(agones);
    free(server);
}

#define AGONES_TEST(name) cmocka_unit_test_setup_teardown(name, sidecar_prepare, sidecar_close)

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        AGONES_TEST(a_late_and_failing_sidecar_hears_the_whole_story_in_order),
        AGONES_TEST(a_sidecar_that_hangs_holds_up_neither_play_nor_other_calls_nor_stopping),
        AGONES_TEST(a_server_that_is_allocated_and_never_joined_gives_itself_up),
        AGONES_TEST(health_follows_the_main_loop_and_shutdown_waits_for_a_failed_link),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
