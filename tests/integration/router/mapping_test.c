/* `--map-port` against a real router's daemon. */
#include "common/base/util.h"
#include "common/os/router/port_mapper.h"
#include "tests/integration/router/home_router.h"

#define FORWARD_TO_HOST "dnat ip to " HOST_V4 ":24660"

/* How nft lists miniupnpd's test of the destination of an IPv6 packet. */
#define PINHOLE "@nh,192,128"

static const char *await_log(const Served *server, const char *part) {
    return process_await(server->process, part, PROCESS_TIMEOUT);
}

/* With no IPv6, so that only the mapping can let a friend in. */
static Served serve_mapped(const Homes *homes, const char *folder) {
    return SERVE(homes->host, folder, "--map-port", "--bind", "0.0.0.0");
}

static void assert_maps_admits_and_removes(const char *settings, const char *folder, const char *protocol) {
    Homes homes = router_homes_create();
    router_start(&homes, settings);
    Served server = serve_mapped(&homes, folder);
    assert_contains(await_log(&server, "Router: ready, not yet tried."), protocol);
    assert_contains(await_log(&server, "invitation: "), "+" OUTER_V4);
    assert_contains(router_rules(&homes), FORWARD_TO_HOST);
    assert_null(strstr(served_command(&server, "status"), "works"));

    assert_refused(homes.friend, OUTER_V4, "private");
    assert_joins(homes.friend, served_invitation(&server).text);
    assert_contains(await_log(&server, "Router: works."), OUTER_V4 ":24660");
    assert_contains(served_command(&server, "status"), "Friends on the internet can get in");

    assert_int_equal(process_stop(server.process), 0);
    assert_null(strstr(router_rules(&homes), HOST_V4));
}

TEST(upnp_lets_a_friend_in_until_the_server_stops) {
    assert_maps_admits_and_removes(ONLY_UPNP, "upnp", "UPnP");
}

TEST(nat_pmp_lets_a_friend_in_until_the_server_stops) {
    assert_maps_admits_and_removes(ONLY_NAT_PMP, "nat-pmp", "NAT-PMP");
}

static bool host_has_sent(const Homes *homes) {
    return !strstr(router_rules(homes), "counter packets 0 ");
}

TEST(nothing_is_sent_to_a_router_until_the_option_is_given) {
    Homes homes = router_homes_create();
    router_start(&homes, UPNP_AND_NAT_PMP);
    netns_rule(homes.host_router, "input", "iifname \"lan\" meta l4proto { udp, tcp } counter");
    scratch_write("later.ini", "bind = 0.0.0.0\n");
    Served server = SERVE(homes.host, "later", "--config", "later.ini");
    assert_joins(homes.host, served_invitation(&server).text);
    served_command(&server, "reload");
    assert_contains(served_command(&server, "status"), "The router is not asked");
    assert_false(host_has_sent(&homes));

    scratch_write("later.ini", "bind = 0.0.0.0\nmap-port = true\n");
    served_command(&server, "reload");
    await_log(&server, "Router: ready");
    assert_true(host_has_sent(&homes));

    scratch_write("later.ini", "bind = 0.0.0.0\n");
    served_command(&server, "reload");
    await_log(&server, "Router: not in use");
    assert_null(strstr(served_invitation(&server).text, OUTER_V4));
    netns_shell(homes.host_router, "for try in $(seq 3000); do nft list ruleset | grep -q dnat || exit 0; "
                                   "sleep 0.01; done; false");
}

/* Another machine of the home has the port. */
static void assert_takes_another_port(const char *settings, const char *first_folder, const char *folder) {
    Homes homes = router_homes_create();
    netns_shell(homes.host_router, "ip link add name home type bridge; ip link set lan name cable; "
                                   "ip address flush dev cable scope global; ip link set home name lan; "
                                   "ip link set cable master lan; ip address add 192.168.1.1/24 dev lan; "
                                   "ip link set lan up");
    Machine sibling = netns_machine();
    netns_link("other", sibling, "192.168.1.21/24", homes.host_router, "");
    netns_shell(homes.host_router, "ip link set other master lan");
    netns_gateway(sibling, "192.168.1.1");
    router_start(&homes, settings);
    Served first = SERVE(sibling, first_folder, "--map-port", "--bind", "0.0.0.0");
    await_log(&first, "to forward " OUTER_V4 ":24660");
    Served second = serve_mapped(&homes, folder);
    await_log(&second, "to forward " OUTER_V4 ":24661");
    assert_joins(homes.friend, served_invitation(&second).text);
    assert_int_equal(process_stop(second.process), 0);
    assert_null(strstr(router_rules(&homes), HOST_V4));
    assert_joins(homes.friend, served_invitation(&first).text);
}

TEST(upnp_takes_the_next_port_if_its_own_is_taken) {
    assert_takes_another_port(ONLY_UPNP, "upnp-first", "upnp-second");
}

TEST(nat_pmp_takes_the_port_that_the_router_gives) {
    assert_takes_another_port(ONLY_NAT_PMP, "nat-pmp-first", "nat-pmp-second");
}

TEST(a_new_public_address_replaces_the_old_and_must_be_proved_afresh) {
    Homes homes = router_homes_create();
    router_start(&homes, ONLY_UPNP);
    Served server = serve_mapped(&homes, "moved");
    await_log(&server, "Router: ready");
    assert_joins(homes.friend, served_invitation(&server).text);
    await_log(&server, "Router: works");
    router_set_outer_address(&homes, OTHER_OUTER_V4);
    served_command(&server, "reload");
    assert_contains(await_log(&server, "Router: ready"), OTHER_OUTER_V4);
    DestinationText invitation = served_invitation(&server);
    assert_null(strstr(invitation.text, OUTER_V4));
    assert_joins(homes.friend, invitation.text);
}

TEST(carrier_nat_is_named_and_stays_out_of_the_invitation) {
    Homes homes = router_homes_create();
    router_set_outer_address(&homes, "100.64.7.9");
    router_start(&homes, UPNP_AND_NAT_PMP);
    Served server = serve_mapped(&homes, "carrier");
    assert_contains(await_log(&server, "Router: does not work."), "carrier NAT");
    assert_contains(await_log(&server, "Only friends on your own network"), "use a relay");
    assert_null(strchr(served_invitation(&server).text, '+'));
    assert_null(strstr(router_rules(&homes), HOST_V4));
}

TEST(a_router_that_refuses_is_not_said_to_forward) {
    Homes homes = router_homes_create();
    router_start(&homes, ONLY_UPNP "deny 0-65535 0.0.0.0/0 0-65535\n");
    Served server = serve_mapped(&homes, "refused");
    assert_contains(await_log(&server, "Router: does not work."), "refuses");
    assert_null(strchr(served_invitation(&server).text, '+'));
}

TEST(with_no_router_the_game_goes_on_and_one_that_comes_is_found) {
    Homes homes = router_homes_create();
    Served server = serve_mapped(&homes, "silent");
    assert_joins(homes.host_router, HOST_V4);
    await_log(&server, "Router: does not work. No router answers");
    assert_contains(await_log(&server, "Only friends on your own network"),
                    "forward UDP port 24660 to " HOST_V4);
    router_start(&homes, ONLY_NAT_PMP);
    await_log(&server, "Router: ready");
    assert_joins(homes.friend, served_invitation(&server).text);
}

TEST(a_machine_with_a_public_address_asks_nobody) {
    Homes homes = homes_create();
    netns_gateway(homes.host_router, FRIEND_PUBLIC);
    netns_shell(homes.host_router, "ip -4 address flush dev lan");
    netns_rule(homes.friend_router, "input", "meta l4proto { udp, tcp } counter");
    Served server = SERVE(homes.host_router, "rented", "--map-port", "--bind", "0.0.0.0");
    assert_contains(await_log(&server, "Router: ready"), "has the public address " HOST_PUBLIC);
    assert_int_equal(process_stop(server.process), 0);
    netns_shell(homes.friend_router, "nft list ruleset | grep -q 'counter packets 0 '");
}

static void assert_pinhole_admits(const Homes *homes, const char *folder) {
    netns_shell(homes->friend, "ip -4 address flush dev lan");
    router_start(homes, ONLY_UPNP);
    Served server = SERVE(homes->host, folder, "--map-port");
    await_log(&server, "IPv6: ready, not yet tried. The router has agreed");
    assert_contains(router_rules(homes), PINHOLE);
    assert_joins(homes->friend, served_invitation(&server).text);
    await_log(&server, "IPv6: works");
    assert_int_equal(process_stop(server.process), 0);
    assert_null(strstr(router_rules(homes), PINHOLE));
}

TEST(a_pinhole_lets_in_a_friend_who_has_only_ipv6) {
    Homes homes = router_homes_create();
    assert_pinhole_admits(&homes, "pinhole");
}

TEST(a_pinhole_is_for_a_temporary_address_if_the_machine_calls_from_one) {
    Homes homes = router_homes_create();
    netns_shell(homes.host, "echo 2 >/proc/sys/net/ipv6/conf/lan/use_tempaddr; "
                            "ip address change " HOST_V6 "/64 dev lan mngtmpaddr; "
                            "ip address show dev lan | grep -q temporary");
    assert_pinhole_admits(&homes, "temporary");
}

/* These run the mapper itself, with a short lease and period in place of the server's minutes. */
static PortMapper *mapper;

static int stop_mapper(void **state) {
    port_mapper_stop(&mapper, PROCESS_TIMEOUT);
    return netns_teardown(state);
}

static void start_mapper(const Homes *homes, Ip bound, uint32_t lease_seconds) {
    netns_use(homes->host);
    mapper = port_mapper_start(&(PortMapperDesc){
        .bound = {bound, DEFAULT_PORT}, .lease_seconds = lease_seconds, .check_period = SECOND / 4});
}

#define await_that(condition)                                                                                \
    for (Micros end = clock_now() + PROCESS_TIMEOUT; !(condition); clock_sleep(20 * MILLISECOND)) {          \
        assert_true(clock_now() < end && "waiting for " #condition);                                         \
    }

TEST(a_lease_is_renewed_before_it_ends) {
    static const struct {
        const char *settings, *request;
    } cases[] = {{ONLY_UPNP, "AddPortMapping: ext port 24660"},
                 {ONLY_NAT_PMP, "NAT-PMP port mapping request : 24660->"}};
    Homes homes = router_homes_create();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process *daemon = router_start(&homes, cases[i].settings);
        start_mapper(&homes, IP_ANY_V4, 6);
        for (int requests = 0; requests < 2; requests++) {
            process_await(daemon, cases[i].request, PROCESS_TIMEOUT);
        }
        assert_null(strstr(process_errors(daemon), "because it has expired"));
        await_that(strstr(router_rules(&homes), FORWARD_TO_HOST));
        port_mapper_stop(&mapper, PROCESS_TIMEOUT);
        router_cut_power(&homes, daemon);
    }
}

TEST(a_router_that_restarts_with_another_address_is_asked_again) {
    static const char *const settings[] = {ONLY_UPNP, ONLY_NAT_PMP};
    Homes homes = router_homes_create();
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        bool has_pinholes = i == 0;
        router_set_outer_address(&homes, OUTER_V4);
        Process *daemon = router_start(&homes, settings[i]);
        start_mapper(&homes, has_pinholes ? IP_ANY : IP_ANY_V4, MAPPING_LEASE_SECONDS);
        await_that(port_mapper_view(mapper).v4.state == MAPPING_GRANTED);
        router_cut_power(&homes, daemon);
        await_that(port_mapper_view(mapper).v4.state == MAPPING_NO_ROUTER);
        router_set_outer_address(&homes, OTHER_OUTER_V4);
        daemon = router_start(&homes, settings[i]);
        await_that(port_mapper_view(mapper).v4.state == MAPPING_GRANTED);
        assert_string_equal(address_text(port_mapper_view(mapper).v4.outside).text, OTHER_OUTER_V4 ":24660");
        assert_contains(router_rules(&homes), FORWARD_TO_HOST);
        await_that(!has_pinholes || strstr(router_rules(&homes), PINHOLE));
        port_mapper_stop(&mapper, PROCESS_TIMEOUT);
        assert_null(strstr(router_rules(&homes), "dport"));
        router_cut_power(&homes, daemon);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETNS_TEST(upnp_lets_a_friend_in_until_the_server_stops),
        NETNS_TEST(nat_pmp_lets_a_friend_in_until_the_server_stops),
        NETNS_TEST(nothing_is_sent_to_a_router_until_the_option_is_given),
        NETNS_TEST(upnp_takes_the_next_port_if_its_own_is_taken),
        NETNS_TEST(nat_pmp_takes_the_port_that_the_router_gives),
        NETNS_TEST(a_new_public_address_replaces_the_old_and_must_be_proved_afresh),
        NETNS_TEST(carrier_nat_is_named_and_stays_out_of_the_invitation),
        NETNS_TEST(a_router_that_refuses_is_not_said_to_forward),
        NETNS_TEST(with_no_router_the_game_goes_on_and_one_that_comes_is_found),
        NETNS_TEST(a_machine_with_a_public_address_asks_nobody),
        NETNS_TEST(a_pinhole_lets_in_a_friend_who_has_only_ipv6),
        NETNS_TEST(a_pinhole_is_for_a_temporary_address_if_the_machine_calls_from_one),
        cmocka_unit_test_teardown(a_lease_is_renewed_before_it_ends, stop_mapper),
        cmocka_unit_test_teardown(a_router_that_restarts_with_another_address_is_asked_again, stop_mapper),
    };
    return cmocka_run_group_tests(tests, netns_enter, scratch_leave);
}
