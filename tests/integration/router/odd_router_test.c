/* Routers that say what a real miniupnpd never does, played by a stand-in. */
#include "common/base/util.h"
#include "tests/integration/reach/reach.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROUTER "192.168.1.1"
#define ELSEWHERE "192.168.1.99"
#define LIFETIME_SECONDS 120

typedef struct OddRouter {
    const char *location_host, *control_host; /* The router's own unless given. */
    const char *outer_address;
    const char *entry; /* What it says of the first port, if that is mapped. */
    bool has_only_permanent_leases;
} OddRouter;

static pid_t stand_in;

static void fault(char *body, size_t size, int code) {
    snprintf(body, size, "<r><errorCode>%d</errorCode><errorDescription>\033[2J%%n</errorDescription></r>",
             code);
}

static void answer(const OddRouter *router, const char *request, char *body, size_t size) {
    if (strncmp(request, "GET", 3) == 0) {
        snprintf(body, size,
                 "<root><friendlyName>\033[2J</friendlyName><service><serviceType>"
                 "urn:schemas-upnp-org:service:WANIPConnection:1</serviceType>"
                 "<controlURL>http://%s:5000/control</controlURL></service></root>",
                 router->control_host ? router->control_host : ROUTER);
    } else if (strstr(request, "#GetExternalIPAddress")) {
        snprintf(body, size, "<r><NewExternalIPAddress>%s</NewExternalIPAddress></r>", router->outer_address);
    } else if (strstr(request, "#GetSpecificPortMappingEntry")) {
        if (router->entry && strstr(request, "<NewExternalPort>24660<")) {
            snprintf(body, size, "<r>%s</r>", router->entry);
        } else {
            fault(body, size, 714);
        }
    } else if (router->has_only_permanent_leases && !strstr(request, "<NewLeaseDuration>0<")) {
        fault(body, size, 725);
    } else {
        snprintf(body, size, "<r></r>");
    }
}

static void serve_call(const OddRouter *router, int call) {
    char request[4096] = "";
    size_t size = 0;
    for (ssize_t got = 1;
         got > 0 && !strstr(request, strncmp(request, "GET", 3) == 0 ? "\r\n\r\n" : "</s:Envelope>");) {
        got = read(call, request + size, sizeof request - 1 - size);
        size += (size_t)MAX(got, 0);
    }
    FILE *record = fopen("requests.txt", "a");
    fputs(request, record);
    fclose(record);
    char body[1024];
    answer(router, request, body, sizeof body);
    dprintf(call, "HTTP/1.1 200 OK\r\nContent-Length: %zu\r\nConnection: close\r\n\r\n%s", strlen(body),
            body);
    close(call);
}

static _Noreturn void run_router(const OddRouter *router, int searches, int calls) {
    struct pollfd sockets[] = {{.fd = searches, .events = POLLIN}, {.fd = calls, .events = POLLIN}};
    while (poll(sockets, COUNT_OF(sockets), -1) > 0) {
        char text[1024];
        struct sockaddr_in from;
        if (recvfrom(searches, text, sizeof text, MSG_DONTWAIT, (struct sockaddr *)&from,
                     &(socklen_t){sizeof from}) > 0) {
            snprintf(text, sizeof text,
                     "HTTP/1.1 200 OK\r\nST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\n"
                     "USN: uuid:odd\r\nLOCATION: http://%s:5000/root.xml\r\n\r\n",
                     router->location_host ? router->location_host : ROUTER);
            sendto(searches, text, strlen(text), 0, (struct sockaddr *)&from, sizeof from);
        }
        if (sockets[1].revents) {
            serve_call(router, accept(calls, NULL, NULL));
        }
    }
    _exit(EXIT_FAILURE);
}

static int bound_socket(int type, uint16_t port) {
    int made = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    assert_int_equal(bind(made, (struct sockaddr *)&address, sizeof address), 0);
    return made;
}

static Served serve_behind(const OddRouter *router) {
    Machine host = netns_machine();
    Machine box = netns_machine();
    netns_link("lan", host, HOST_V4 "/24", box, ROUTER "/24 " ELSEWHERE "/24");
    netns_gateway(host, ROUTER);
    netns_use(box);
    int searches = bound_socket(SOCK_DGRAM, 1900);
    int calls = bound_socket(SOCK_STREAM, 5000);
    struct ip_mreq group = {{inet_addr("239.255.255.250")}, {inet_addr(ROUTER)}};
    assert_int_equal(setsockopt(searches, IPPROTO_IP, IP_ADD_MEMBERSHIP, &group, sizeof group), 0);
    assert_int_equal(listen(calls, 8), 0);
    scratch_write("requests.txt", "");
    stand_in = fork();
    if (stand_in == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        alarm(LIFETIME_SECONDS);
        run_router(router, searches, calls);
    }
    close(searches);
    close(calls);
    return SERVE(host, "data", "--map-port");
}

static int stop_router(void **state) {
    if (stand_in > 0) {
        kill(stand_in, SIGKILL);
        waitpid(stand_in, NULL, 0);
    }
    stand_in = 0;
    return netns_teardown(state);
}

static void assert_says(const OddRouter *router, const char *part) {
    Served server = serve_behind(router);
    assert_contains(process_await(server.process, "Router: ", PROCESS_TIMEOUT), part);
    assert_int_equal(process_stop(server.process), 0);
    const char *log = process_output(server.process);
    assert_true(!strstr(log, "[2J") && !strstr(log, "evil"));
    stop_router(NULL);
}

static bool was_asked(const char *part) {
    return strstr(scratch_read("requests.txt"), part) != NULL;
}

TEST(an_outer_address_that_is_not_public_is_named_and_not_mapped) {
    assert_says(&(OddRouter){.outer_address = "192.168.0.2"},
                "192.168.0.2, is not public. It is behind another");
    assert_false(was_asked("#AddPortMapping"));
    assert_says(&(OddRouter){.outer_address = "100.127.0.9"}, "It is behind your provider's shared address");
}

TEST(text_in_place_of_an_address_goes_nowhere) {
    assert_says(&(OddRouter){.outer_address = "evil\033[2J\n%s%n"}, "has no public address");
    assert_says(&(OddRouter){.outer_address = "evil.example"}, "has no public address");
}

TEST(only_the_gateways_own_urls_are_followed) {
    assert_says(&(OddRouter){.location_host = ELSEWHERE, .outer_address = HOST_PUBLIC}, "No router answers");
    assert_false(was_asked("GET"));
    assert_says(&(OddRouter){.control_host = ELSEWHERE, .outer_address = HOST_PUBLIC}, "No router answers");
    assert_true(was_asked("GET") && !was_asked("POST"));
}

TEST(a_router_with_only_permanent_leases_is_given_one) {
    assert_says(&(OddRouter){.outer_address = HOST_PUBLIC, .has_only_permanent_leases = true},
                "to forward " HOST_PUBLIC ":24660");
}

#define ENTRY(port)                                                                                          \
    "<NewInternalClient>" HOST_V4 "</NewInternalClient><NewInternalPort>" port "</NewInternalPort>"          \
    "<NewEnabled>1</NewEnabled><NewPortMappingDescription>evil</NewPortMappingDescription>"

TEST(the_owners_own_forwarding_is_used_and_left_alone) {
    assert_says(&(OddRouter){.outer_address = HOST_PUBLIC, .entry = ENTRY("24660")},
                "to forward " HOST_PUBLIC ":24660");
    assert_false(was_asked("#AddPortMapping") || was_asked("#DeletePortMapping"));
}

TEST(another_programs_mapping_on_this_machine_is_not_overwritten) {
    assert_says(&(OddRouter){.outer_address = HOST_PUBLIC, .entry = ENTRY("9000")},
                "to forward " HOST_PUBLIC ":24661");
}

#define ODD_TEST(name) cmocka_unit_test_teardown(name, stop_router)

int main(void) {
    const struct CMUnitTest tests[] = {
        ODD_TEST(an_outer_address_that_is_not_public_is_named_and_not_mapped),
        ODD_TEST(text_in_place_of_an_address_goes_nowhere),
        ODD_TEST(only_the_gateways_own_urls_are_followed),
        ODD_TEST(a_router_with_only_permanent_leases_is_given_one),
        ODD_TEST(the_owners_own_forwarding_is_used_and_left_alone),
        ODD_TEST(another_programs_mapping_on_this_machine_is_not_overwritten),
    };
    return cmocka_run_group_tests(tests, netns_enter, scratch_leave);
}
