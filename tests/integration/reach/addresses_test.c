/* A server is found and joined at each of its addresses, of either family. */
#include "common/base/util.h"
#include "tests/integration/reach/reach.h"

#include <stdio.h>

TEST(a_server_answers_from_whichever_address_was_called) {
    Machine host = netns_machine();
    Machine guest = netns_machine();
    netns_link("lan", host, "10.9.0.1/24 10.9.0.2/24 fd09::1/64 fd09::2/64 fe80::1/64", guest,
               "10.9.0.3/24 fd09::3/64");
    Served server = SERVE(host, "two", "--name", "two");
    static const char *const addresses[] = {"10.9.0.1", "10.9.0.2", "fd09::1", "[fd09::2]:24660",
                                            "fe80::1%lan"};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        assert_joins(guest, addresses[i]);
    }
    assert_joins(host, "127.0.1.1");
    assert_joins(host, "::1");
    assert_contains(process_output(server.process), "joined (10.9.0.3:");
    assert_contains(process_output(server.process), "joined ([fd09::3]:");
}

TEST(a_home_with_only_ipv6_is_joined_by_its_invitation) {
    Homes homes = homes_create();
    netns_shell(homes.host,
                "ip -4 address flush dev lan; ip address add 2001:db8:a::99/64 dev lan preferred_lft 0");
    Served server = SERVE(homes.host, "six", "--name", "six");
    DestinationText invitation = served_invitation(&server);
    assert_contains(invitation.text, "gloam://[" HOST_V6 "]:24660/");
    assert_joins(homes.friend, invitation.text);
    assert_contains(process_output(server.process), "joined ([" FRIEND_V6 "]:");
}

TEST(bans_and_limits_cover_a_whole_64) {
    Homes homes = homes_create();
    Served server = SERVE(homes.host, "bans", "--public", "--connections-per-address", "1");
    netns_start(homes.friend, WORDS("gloam-bots", HOST_V6, "--behaviour", "idle", "--seconds", "120"));
    process_await(server.process, "joined ([" FRIEND_V6, PROCESS_TIMEOUT);
    netns_shell(homes.friend, "ip address add 2001:db8:b::31/64 dev lan;"
                              "ip route add 2001:db8:a::/64 via 2001:db8:b::1 src 2001:db8:b::31");
    assert_refused(homes.friend, HOST_V6, "Too many players");
    assert_contains(served_command(&server, "ban 2001:db8:b::77"),
                    "2001:db8:b::/64 is banned for ever; 1 disc");
    assert_int_equal(process_stop(server.process), 0);
    server = SERVE(homes.host, "bans", "--public");
    assert_refused(homes.friend, HOST_V6, "banned");
    assert_joins(homes.friend_router, HOST_V6);
    served_command(&server, "unban 2001:db8:b::/64");
    assert_joins(homes.friend, HOST_V6);
}

static void assert_search_finds(Machine from, const char *const *addresses) {
    netns_use(from);
    StatusQuery *query = status_query_create(&(Problem){""});
    char found[1 << 14] = "";
    for (Micros deadline = clock_now() + PROCESS_TIMEOUT; *addresses; clock_sleep(100 * MILLISECOND)) {
        assert_true(clock_now() < deadline);
        for (StatusReply reply; status_query_next(query, 0, &reply);) {
            assert_string_not_equal(reply.status.name, "elsewhere");
            snprintf(found + strlen(found), sizeof found - strlen(found), "%s ",
                     address_text(reply.address).text);
        }
        while (*addresses && strstr(found, *addresses)) {
            addresses++;
        }
        status_query_broadcast(query, DEFAULT_PORT, 0);
    }
    status_query_destroy(query);
}

TEST(a_lan_search_finds_servers_that_are_bound_or_on_other_ports) {
    Machine host = netns_machine();
    Machine guest = netns_machine();
    netns_link("lan", host, "10.9.0.1/24 10.9.0.2/24", guest, "10.9.0.3/24");
    netns_link("other", host, "10.8.0.1/24", netns_machine(), "10.8.0.2/24");
    SERVE(host, "elsewhere", "--bind", "10.8.0.1", "--name", "elsewhere");
    SERVE(host, "bound", "--bind", "10.9.0.2");
    SERVE(host, "moved", "--port", "9000");
    SERVE(host, "both", "--bind", "10.9.0.1", "--port", "9001");
    assert_search_finds(guest, WORDS("10.9.0.2:24660 ", "10.9.0.1:9000 ", "10.9.0.1:9001 "));
    netns_shell(guest, "ip -4 address flush dev lan");
    assert_search_finds(guest, WORDS("]:9000 "));
}

TEST(an_invitation_races_its_ways_past_silence_and_strangers) {
    Homes homes = homes_create();
    Served server = SERVE(homes.host, "wanted", "--name", "wanted");
    DestinationText invitation = served_invitation(&server);
    assert_contains(invitation.text, "gloam://" HOST_V4 ":24660/");
    assert_contains(invitation.text, "+[" HOST_V6 "]");
    assert_joins(homes.friend, invitation.text);

    /* The friend's own LAN has another server at the same address. */
    netns_shell(homes.friend_router, "ip address add " HOST_V4 "/24 dev lan");
    Served stranger = SERVE(homes.friend_router, "stranger", "--name", "stranger");
    assert_joins(homes.friend, invitation.text);
    assert_null(strstr(process_output(stranger.process), "joined"));
    process_stop(server.process);
    assert_refused(homes.friend, invitation.text, "key has changed");
}

TEST(a_direct_way_wins_over_one_through_a_proxy) {
    Homes homes = homes_create();
    Served server = SERVE(homes.host, "direct", "--public");
    Machine guest = netns_machine();
    netns_link("cable", homes.host, "10.9.0.1/24", guest, "10.9.0.3/24");
    netns_gateway(guest, "10.9.0.1");
    netns_proxy(homes.host, HOST_V4, 7000, "127.0.0.1", DEFAULT_PORT);
    /* Under load the proxy may still win now and then. */
    for (int tries = 0; tries < 5 && !strstr(process_output(server.process), "joined (10.9.0.3:"); tries++) {
        assert_joins(guest, HOST_V4 ":7000+10.9.0.1:24660");
    }
    assert_contains(process_output(server.process), "joined (10.9.0.3:");
}

TEST(a_client_follows_a_name_that_moves) {
    Machine host = netns_machine();
    Machine guest = netns_machine();
    netns_link("lan", host, "10.9.0.1/24 10.9.0.2/24", guest, "10.9.0.3/24");
    netns_names("10.9.0.9 maze.test\n10.9.0.1 maze.test\n");
    Served server = SERVE(host, "moving", "--bind", "10.9.0.1");
    netns_start(guest, WORDS("gloam-bots", "maze.test", "--behaviour", "idle", "--seconds", "120"));
    process_await(server.process, "joined (", PROCESS_TIMEOUT);
    netns_names("10.9.0.2 maze.test\n");
    process_stop(server.process);
    server = SERVE(host, "moving", "--bind", "10.9.0.2");
    process_await(server.process, "joined (", PROCESS_TIMEOUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETNS_TEST(a_server_answers_from_whichever_address_was_called),
        NETNS_TEST(a_home_with_only_ipv6_is_joined_by_its_invitation),
        NETNS_TEST(bans_and_limits_cover_a_whole_64),
        NETNS_TEST(a_lan_search_finds_servers_that_are_bound_or_on_other_ports),
        NETNS_TEST(an_invitation_races_its_ways_past_silence_and_strangers),
        NETNS_TEST(a_direct_way_wins_over_one_through_a_proxy),
        NETNS_TEST(a_client_follows_a_name_that_moves),
    };
    return cmocka_run_group_tests(tests, netns_enter, scratch_leave);
}
