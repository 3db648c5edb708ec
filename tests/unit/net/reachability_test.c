#include "common/net/reachability.h"
#include "tests/support/test.h"

static Ip ip_of(const char *text) {
    Ip ip;
    assert_true(ip_parse(text, &ip));
    return ip;
}

static ReachFacts at_home(MappingState router) {
    return (ReachFacts){.port = DEFAULT_PORT,
                        .own = {.v4 = ip_of("192.168.1.20"), .v6 = ip_of("2001:db8::20")},
                        .mappings.v4 = {router, "UPnP", {ip_of("198.51.100.1"), DEFAULT_PORT}}};
}

TEST(no_way_is_said_to_work_before_a_player_has_used_it) {
    for (MappingState v4 = MAPPING_OFF; v4 <= MAPPING_GRANTED; v4++) {
        for (MappingState v6 = MAPPING_OFF; v6 <= MAPPING_GRANTED; v6++) {
            for (RelayState relay = RELAY_STATE_OFF; relay <= RELAY_STATE_FAILING; relay++) {
                ReachFacts facts = at_home(v4);
                facts.mappings.v6.state = v6;
                facts.relay.state = relay;
                Reachability reach = reachability_of(&facts);
                for (ReachWay way = 0; way < REACH_WAY_COUNT; way++) {
                    assert_int_not_equal(reach.ways[way].state, REACH_WORKS);
                }
                assert_int_equal(reach.verdict.state == REACH_READY,
                                 v4 == MAPPING_GRANTED || relay == RELAY_STATE_READY);
                assert_int_equal(strstr(reach.verdict.detail.text, "relay") != NULL,
                                 reach.verdict.state <= REACH_FAILED);
                assert_null(strpbrk(reach.headline, "012345789"));
            }
        }
    }
}

TEST(ipv6_alone_is_not_called_enough) {
    ReachFacts facts = at_home(MAPPING_BEHIND_NAT);
    facts.is_used[REACH_IPV6] = true;
    Reachability reach = reachability_of(&facts);
    assert_int_equal(reach.ways[REACH_IPV6].state, REACH_WORKS);
    assert_contains(reach.verdict.detail.text, "only friends who have IPv6");
    assert_contains(reach.verdict.detail.text, "use a relay");
}

TEST(a_relay_that_fails_is_not_vouched_for_by_earlier_players) {
    ReachFacts facts = at_home(MAPPING_NO_ROUTER);
    facts.is_used[REACH_RELAY] = true;
    facts.relay.state = RELAY_STATE_FAILING;
    assert_int_equal(reachability_of(&facts).verdict.state, REACH_FAILED);
}

TEST(only_a_direct_caller_from_outside_proves_the_router) {
    PortMappings mappings = at_home(MAPPING_GRANTED).mappings;
    Origin friend = {.address.ip = ip_of("203.0.113.9")};
    assert_int_equal(reach_way_of(friend, &mappings), REACH_ROUTER);
    friend.is_relayed = true;
    assert_int_equal(reach_way_of(friend, &mappings), REACH_RELAY);
    static const char *const others[] = {"198.51.100.1", "10.251.3.4", "100.100.3.4", "127.0.0.1"};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        assert_int_equal(reach_way_of((Origin){.address.ip = ip_of(others[i])}, &mappings), REACH_WAY_COUNT);
    }
}

TEST(shared_and_reserved_addresses_are_not_public) {
    static const struct {
        const char *ip;
        bool is_public;
    } cases[] = {{"100.63.255.255", true}, {"100.64.0.0", false},      {"100.127.255.255", false},
                 {"100.128.0.0", true},    {"192.0.0.2", false},       {"172.31.0.1", false},
                 {"172.32.0.1", true},     {"0.1.2.3", false},         {"223.255.255.1", true},
                 {"224.0.0.1", false},     {"255.255.255.255", false}, {"2001:db8::1", true},
                 {"fd00::1", false},       {"ff02::1", false},         {"::", false}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_equal(ip_is_public(ip_of(cases[i].ip)), cases[i].is_public);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_way_is_said_to_work_before_a_player_has_used_it),
        cmocka_unit_test(ipv6_alone_is_not_called_enough),
        cmocka_unit_test(a_relay_that_fails_is_not_vouched_for_by_earlier_players),
        cmocka_unit_test(only_a_direct_caller_from_outside_proves_the_router),
        cmocka_unit_test(shared_and_reserved_addresses_are_not_public),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
