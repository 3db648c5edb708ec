/* Who counts as a neighbour, and who needs the invitation. */
#include "tests/integration/reach/reach.h"

static void assert_only_the_invited_join(Machine from, const Served *server, const char *address) {
    assert_refused(from, address, "private");
    assert_false(status_from(from, address, &(StatusReply){0}));
    Destination invitation;
    assert_true(destination_parse(served_invitation(server).text, &invitation, &(Problem){""}));
    Destination there;
    assert_true(destination_parse(address, &there, &(Problem){""}));
    there.server = invitation.server;
    there.secret = invitation.secret;
    assert_refused(from, destination_invitation(&there).text, "private");
    assert_joins(from, destination_secret_invitation(&there).text);
}

TEST(a_proxy_makes_nobody_a_neighbour) {
    Homes homes = homes_create();
    Served server = SERVE(homes.host, "proxied", "--name", "proxied");
    netns_nat(homes.friend_router, "wan", NAT_SYMMETRIC);
    netns_proxy(homes.host_router, HOST_PUBLIC, 7000, HOST_V4, DEFAULT_PORT);
    netns_proxy(homes.host, "127.0.0.1", 7000, "127.0.0.1", DEFAULT_PORT);
    assert_joins(homes.host_router, HOST_V4);
    assert_true(status_from(homes.host_router, HOST_V4, &(StatusReply){0}));
    assert_only_the_invited_join(homes.friend, &server, HOST_PUBLIC ":7000");
    assert_only_the_invited_join(homes.host, &server, "127.0.0.1:7000");
}

TEST(a_proxy_on_loopback_is_limited_like_any_address) {
    Machine host = netns_machine();
    Served server = SERVE(host, "limited", "--public", "--connections-per-address", "1");
    netns_proxy(host, "127.0.0.1", 7000, "127.0.0.1", DEFAULT_PORT);
    netns_start(host, WORDS("gloam-bots", "127.0.0.1:7000", "--behaviour", "idle", "--seconds", "120"));
    process_await(server.process, "joined (", PROCESS_TIMEOUT);
    assert_refused(host, "127.0.0.1:7000", "Too many players");
    assert_joins(host, "127.0.0.1");
}

/* As a container's engine maps a port: the server sees the gateway's own address. */
TEST(a_port_mapping_makes_nobody_a_neighbour) {
    Homes homes = homes_create();
    Served server = SERVE(homes.host, "mapped", "--name", "mapped");
    netns_nat(homes.friend_router, "wan", NAT_ORDINARY);
    netns_rule(homes.host_router, "prerouting", "udp dport 24660 dnat ip to " HOST_V4);
    netns_nat(homes.host_router, "lan", NAT_ORDINARY);
    assert_only_the_invited_join(homes.friend, &server, HOST_PUBLIC);
    assert_contains(process_output(server.process), "joined (192.168.1.1:");
}

/* It takes an address of the server's own subnet, and the highest hop limit that there is. */
TEST(a_client_that_lies_from_beyond_a_router_is_no_neighbour) {
    Machine host = netns_machine();
    Machine router = netns_machine();
    Machine liar = netns_machine();
    netns_link("lan", host, "10.9.0.1/24 fd09::1/64", router, "10.9.0.254/24 fd09::fe/64");
    netns_link("wan", liar, "10.9.0.77/32 fd09::77/128 10.7.0.2/24 fd07::2/64", router,
               "10.7.0.1/24 fd07::1/64");
    netns_shell(
        liar,
        "ip route add default via 10.7.0.1 src 10.9.0.77; ip route add default via fd07::1 src fd09::77");
    netns_shell(router, "ip route add 10.9.0.77 via 10.7.0.2; ip route add fd09::77 via fd07::2");
    netns_shell(host, "ip route add 10.9.0.77 via 10.9.0.254; ip route add fd09::77 via fd09::fe");
    Served server = SERVE(host, "lied-to", "--name", "lied-to");
    assert_only_the_invited_join(liar, &server, "10.9.0.1");
    assert_only_the_invited_join(liar, &server, "fd09::1");
    assert_contains(process_output(server.process), "refused: private (10.9.0.77:");
    assert_contains(process_output(server.process), "refused: private ([fd09::77]:");
    assert_joins(router, "fd09::1");
}

TEST(a_friend_on_a_mesh_vpn_joins_by_invitation) {
    Machine host = netns_machine();
    Machine friend = netns_machine();
    netns_link("mesh", host, "100.64.0.1/10", friend, "100.64.0.2/10");
    Served server = SERVE(host, "mesh", "--name", "mesh");
    assert_only_the_invited_join(friend, &server, "100.64.0.1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETNS_TEST(a_proxy_makes_nobody_a_neighbour),
        NETNS_TEST(a_proxy_on_loopback_is_limited_like_any_address),
        NETNS_TEST(a_port_mapping_makes_nobody_a_neighbour),
        NETNS_TEST(a_client_that_lies_from_beyond_a_router_is_no_neighbour),
        NETNS_TEST(a_friend_on_a_mesh_vpn_joins_by_invitation),
    };
    return cmocka_run_group_tests(tests, netns_enter, scratch_leave);
}
