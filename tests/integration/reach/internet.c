#include "tests/integration/reach/internet.h"

#include <stdio.h>

#define RELAY_V6 "2001:db8:f::1"

typedef struct Words {
    char text[64];
} Words;

/* Puts a home's number in place of each N. */
static Words numbered(const char *pattern, char number) {
    Words words;
    text_copy(words.text, sizeof words.text, pattern);
    for (char *at = words.text; (at = strchr(at, 'N'));) {
        *at = number;
    }
    return words;
}

const char *uplink_name(Uplink uplink) {
    static const char *const names[UPLINK_COUNT] = {"ordinary NAT", "symmetric NAT", "carrier NAT",
                                                    "IPv6 only"};
    return names[uplink];
}

static void let_only_answers_in(Machine router, const char *outward_interface) {
    char rule[128];
    snprintf(rule, sizeof rule, "iifname \"%s\" meta l4proto udp ct state new drop", outward_interface);
    netns_rule(router, "forward", rule);
    netns_rule(router, "input", rule);
}

static void connect_by_ipv6(Home *home, Machine middle, char number) {
    Words wan = numbered("wanN", number);
    netns_link("lan", home->computer, numbered("2001:db8:aN::20/64", number).text, home->router,
               numbered("2001:db8:aN::1/64", number).text);
    netns_gateway(home->computer, numbered("2001:db8:aN::1", number).text);
    netns_link(wan.text, home->router, numbered("2001:db8:N::2/64", number).text, middle,
               numbered("2001:db8:N::1/64", number).text);
    netns_gateway(home->router, numbered("2001:db8:N::1", number).text);
    netns_shell(middle, "%s", numbered("ip route add 2001:db8:aN::/64 via 2001:db8:N::2", number).text);
    let_only_answers_in(home->router, wan.text);
    text_copy(home->seen_as, sizeof home->seen_as, numbered("[2001:db8:aN::20]", number).text);
}

static void connect_by_nat(Home *home, Machine middle, char number, Uplink uplink) {
    netns_link("lan", home->computer, numbered("192.168.1.N0/24", (char)(number + 1)).text, home->router,
               "192.168.1.1/24");
    netns_gateway(home->computer, "192.168.1.1");
    Machine edge = home->router;
    if (uplink == UPLINK_CARRIER_NAT) {
        edge = netns_machine();
        netns_link("street", home->router, "100.64.0.2/24", edge, "100.64.0.1/24");
        netns_gateway(home->router, "100.64.0.1");
        netns_nat(home->router, "street", NAT_ORDINARY);
    }
    Words wan = numbered("wanN", number);
    netns_link(wan.text, edge, numbered("198.18.N.2/24", number).text, middle,
               numbered("198.18.N.1/24", number).text);
    netns_gateway(edge, numbered("198.18.N.1", number).text);
    netns_nat(edge, wan.text, uplink == UPLINK_ORDINARY_NAT ? NAT_ORDINARY : NAT_SYMMETRIC);
    let_only_answers_in(edge, wan.text);
    text_copy(home->seen_as, sizeof home->seen_as, numbered("198.18.N.2", number).text);
}

static Home home_create(Machine middle, char number, Uplink uplink) {
    Home home = {.computer = netns_machine(), .router = netns_machine()};
    if (uplink == UPLINK_IPV6_ONLY) {
        connect_by_ipv6(&home, middle, number);
    } else {
        connect_by_nat(&home, middle, number, uplink);
    }
    return home;
}

Internet internet_create(Uplink host, Uplink friend) {
    Internet internet = {.middle = netns_machine()};
    netns_shell(internet.middle, "ip address add " RELAY_V4 " dev lo; ip address add " RELAY_V6 " dev lo");
    netns_names(RELAY_V6 " " RELAY_NAME "\n" RELAY_V4 " " RELAY_NAME "\n");
    internet.host = home_create(internet.middle, '1', host);
    internet.friend = home_create(internet.middle, '2', friend);
    return internet;
}

Process *relay_await(Process *relay) {
    process_await(relay, "listening on ", PROCESS_TIMEOUT);
    return relay;
}

Served relayed_await(Served server) {
    process_await(server.process, "from anywhere", PROCESS_TIMEOUT);
    return server;
}
