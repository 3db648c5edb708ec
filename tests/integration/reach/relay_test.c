/* Real programs that meet through gloam-relay. */
#include "tests/integration/reach/internet.h"

#include <stdio.h>

static void assert_logs(Process *process, const char *before, const char *address) {
    char line[128];
    snprintf(line, sizeof line, "%s%s:", before, address);
    assert_contains(process_output(process), line);
}

/* The invitation with no way but the relay. */
static DestinationText relay_only(const Served *server, bool has_secret) {
    Destination invitation;
    assert_true(destination_parse(served_invitation(server).text, &invitation, &(Problem){""}));
    invitation.ways[0] = invitation.ways[invitation.way_count - 1];
    invitation.way_count = 1;
    assert_true(way_is_relay(&invitation.ways[0]));
    return has_secret ? destination_secret_invitation(&invitation) : destination_invitation(&invitation);
}

static void assert_friends_meet(Uplink host, Uplink friend) {
    Internet internet = internet_create(host, friend);
    Process *relay = RELAY(internet.middle, "--public");
    Served server = SERVE_RELAYED(internet.host.computer, "home", "--name", "home");
    assert_joins(internet.friend.computer, served_invitation(&server).text);
    process_await(server.process, "joined (", PROCESS_TIMEOUT);
    assert_logs(server.process, "joined (", internet.friend.seen_as);
    assert_logs(relay, "registered (", internet.host.seen_as);
    assert_null(strstr(process_output(relay), internet.friend.seen_as));
}

TEST(homes_behind_ordinary_nats_meet) {
    assert_friends_meet(UPLINK_ORDINARY_NAT, UPLINK_ORDINARY_NAT);
}

TEST(homes_behind_symmetric_nats_meet) {
    assert_friends_meet(UPLINK_SYMMETRIC_NAT, UPLINK_SYMMETRIC_NAT);
}

TEST(homes_behind_carriers_nats_meet) {
    assert_friends_meet(UPLINK_CARRIER_NAT, UPLINK_CARRIER_NAT);
}

TEST(a_host_with_only_ipv6_meets_a_friend_without_it) {
    assert_friends_meet(UPLINK_IPV6_ONLY, UPLINK_CARRIER_NAT);
}

TEST(a_friend_with_only_ipv6_meets_a_host_without_it) {
    assert_friends_meet(UPLINK_SYMMETRIC_NAT, UPLINK_IPV6_ONLY);
}

/* A neighbour who came by the relay would be logged with the router's address. */
TEST(a_direct_way_is_preferred) {
    Internet internet = internet_create(UPLINK_ORDINARY_NAT, UPLINK_ORDINARY_NAT);
    RELAY(internet.middle, "--public");
    Served server = SERVE_RELAYED(internet.host.computer, "near", "--name", "near");
    assert_joins(internet.host.router, served_invitation(&server).text);
    assert_contains(process_await(server.process, "joined (", PROCESS_TIMEOUT), "192.168.1.1:");
}

TEST(a_relayed_player_earns_no_exemption_even_from_loopback) {
    Machine machine = netns_machine();
    netns_names("127.0.0.1 " RELAY_NAME "\n");
    RELAY(machine, "--bind", "127.0.0.1");
    Served server = SERVE_RELAYED(machine, "private", "--connections-per-address", "1");
    assert_refused(machine, relay_only(&server, false).text, "private");
    DestinationText invitation = relay_only(&server, true);
    netns_start(machine, WORDS("gloam-bots", invitation.text, "--behaviour", "idle", "--seconds", "120"));
    assert_contains(process_await(server.process, "joined (", PROCESS_TIMEOUT), "127.0.0.1:");
    assert_refused(machine, invitation.text, "Too many players");
}

TEST(an_admin_bans_one_address_through_the_relay_and_spares_the_others) {
    Internet internet = internet_create(UPLINK_CARRIER_NAT, UPLINK_SYMMETRIC_NAT);
    RELAY(internet.middle, "--public");
    Served server = SERVE_RELAYED(internet.host.computer, "banning", "--public");
    DestinationText way = relay_only(&server, false);
    netns_start(internet.friend.computer,
                WORDS("gloam-bots", way.text, "--behaviour", "idle", "--seconds", "120"));
    process_await(server.process, "joined (", PROCESS_TIMEOUT);
    assert_exits(netns_start(internet.middle, WORDS("gloam-admin", "--data-dir", "banning", way.text, "ban",
                                                    internet.friend.seen_as)),
                 0);
    assert_refused(internet.friend.computer, way.text, "banned");
    assert_joins(internet.middle, way.text);
}

TEST(a_range_ban_catches_a_relayed_player_by_their_own_address) {
    Internet internet = internet_create(UPLINK_CARRIER_NAT, UPLINK_SYMMETRIC_NAT);
    RELAY(internet.middle, "--public");
    Served server = SERVE_RELAYED(internet.host.computer, "ranges", "--public");
    DestinationText way = relay_only(&server, false);
    assert_joins(internet.friend.computer, way.text);
    served_command(&server, "ban 198.18.0.0/16");
    assert_refused(internet.friend.computer, way.text, "banned");
    assert_joins(internet.middle, way.text);
}

static void assert_restart_loses_nobody(int signal_number) {
    Internet internet = internet_create(UPLINK_SYMMETRIC_NAT, UPLINK_CARRIER_NAT);
    scratch_write("password", "open sesame\n");
    Process *relay = RELAY(internet.middle, "--password-file", "password");
    Served server = SERVE_RELAYED(internet.host.computer, "lasting", "--relay-password-file", "password");
    scratch_write("stay.script", "ada join\nada wait chat again within 50\nada say still here\nada leave\n");
    Process *bots = netns_start(internet.friend.computer, WORDS("gloam-bots", served_invitation(&server).text,
                                                                "--script", "stay.script"));
    process_await(server.process, "joined (", PROCESS_TIMEOUT);
    process_signal(relay, signal_number);
    process_wait(relay, PROCESS_TIMEOUT);
    process_await(RELAY(internet.middle, "--password-file", "password"), "registered", PROCESS_TIMEOUT);
    served_command(&server, "say again");
    assert_exits(bots, 0);
    process_await(server.process, "still here", PROCESS_TIMEOUT);
}

TEST(a_restart_of_the_relay_loses_nobody) {
    assert_restart_loses_nobody(SIGTERM);
}

TEST(a_crash_of_the_relay_loses_nobody) {
    assert_restart_loses_nobody(SIGKILL);
}

TEST(a_server_says_why_its_relay_does_not_work_and_plays_on) {
    Internet internet = internet_create(UPLINK_ORDINARY_NAT, UPLINK_ORDINARY_NAT);
    Machine host = internet.host.computer;
    Served early = SERVE(host, "early", "--relay", RELAY_NAME);
    process_await(early.process, "the relay " RELAY_NAME " does not answer", PROCESS_TIMEOUT);
    assert_joins(host, "127.0.0.1");
    Process *relay = RELAY(internet.middle, "--port", "24661");
    process_await(early.process, "is private", PROCESS_TIMEOUT);
    assert_contains(served_command(&early, "status"), "relay: the relay " RELAY_NAME " is private");
    assert_int_equal(process_stop(relay), 0);

    scratch_write("right", "open sesame\n");
    scratch_write("wrong", "open says me\n");
    RELAY(internet.middle, "--password-file", "right");
    process_await(SERVE(host, "without", "--port", "0", "--relay", RELAY_NAME).process, "asks for a password",
                  PROCESS_TIMEOUT);
    process_await(
        SERVE(host, "mistaken", "--port", "0", "--relay", RELAY_NAME, "--relay-password-file", "wrong")
            .process,
        "has another password", PROCESS_TIMEOUT);
}

TEST(a_full_relay_says_so_to_players_and_hosts) {
    Internet internet = internet_create(UPLINK_ORDINARY_NAT, UPLINK_ORDINARY_NAT);
    RELAY(internet.middle, "--public", "--players-per-address", "1", "--max-hosts", "1");
    Served server = SERVE_RELAYED(internet.host.computer, "first", "--name", "first");
    DestinationText invitation = served_invitation(&server);
    netns_start(internet.friend.computer,
                WORDS("gloam-bots", invitation.text, "--behaviour", "idle", "--seconds", "120"));
    process_await(server.process, "joined (", PROCESS_TIMEOUT);
    assert_refused(internet.friend.computer, invitation.text, "relay has no room");
    process_await(SERVE(internet.friend.computer, "second", "--relay", RELAY_NAME).process, "is full",
                  PROCESS_TIMEOUT);
}

TEST(bots_wait_for_a_server_behind_a_relay) {
    Internet internet = internet_create(UPLINK_ORDINARY_NAT, UPLINK_ORDINARY_NAT);
    RELAY(internet.middle, "--public");
    Served server = SERVE_RELAYED(internet.host.computer, "awaited", "--name", "awaited");
    assert_exits(
        netns_start(internet.friend.computer, WORDS("gloam-bots", served_invitation(&server).text, "--wait",
                                                    "30", "--count", "3", "--seconds", "3")),
        0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETNS_TEST(homes_behind_ordinary_nats_meet),
        NETNS_TEST(homes_behind_symmetric_nats_meet),
        NETNS_TEST(homes_behind_carriers_nats_meet),
        NETNS_TEST(a_host_with_only_ipv6_meets_a_friend_without_it),
        NETNS_TEST(a_friend_with_only_ipv6_meets_a_host_without_it),
        NETNS_TEST(a_direct_way_is_preferred),
        NETNS_TEST(a_relayed_player_earns_no_exemption_even_from_loopback),
        NETNS_TEST(an_admin_bans_one_address_through_the_relay_and_spares_the_others),
        NETNS_TEST(a_range_ban_catches_a_relayed_player_by_their_own_address),
        NETNS_TEST(a_restart_of_the_relay_loses_nobody),
        NETNS_TEST(a_crash_of_the_relay_loses_nobody),
        NETNS_TEST(a_server_says_why_its_relay_does_not_work_and_plays_on),
        NETNS_TEST(a_full_relay_says_so_to_players_and_hosts),
        NETNS_TEST(bots_wait_for_a_server_behind_a_relay),
    };
    return cmocka_run_group_tests(tests, netns_enter, scratch_leave);
}
