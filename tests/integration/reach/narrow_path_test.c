/* Paths that lose large datagrams and tell nobody. */
#include "tests/integration/reach/reach.h"

#define DROP_LARGE "meta length gt 576 counter drop"

/* The list of commands fills a message of the largest size. */
TEST(a_large_answer_crosses_a_narrow_path) {
    Homes homes = homes_create();
    netns_rule(homes.host_router, "forward", DROP_LARGE);
    Served server = SERVE(homes.host, "answers", "--name", "answers");
    Process *admin = netns_start(homes.friend, WORDS("gloam-admin", "--data-dir", server.folder,
                                                     served_invitation(&server).text, "help"));
    assert_exits(admin, 0);
    assert_contains(process_output(admin), "save and exit");
    netns_shell(homes.host_router, "nft list ruleset | grep -q 'packets [1-9]'");
}

TEST(a_crowd_plays_over_a_link_with_a_small_mtu) {
    Machine host = netns_machine();
    Machine guest = netns_machine();
    netns_link("lan", host, "10.9.0.1/24", guest, "10.9.0.2/24");
    /* The host's end keeps its own, so what it sends vanishes. */
    netns_shell(guest, "ip link set dev lan mtu 576");
    Served server = SERVE(host, "crowd", "--mode", "classic", "--party-size", "64", "--seed", "1");
    netns_start(host,
                WORDS("gloam-bots", "127.0.0.1", "--count", "60", "--behaviour", "idle", "--seconds", "120"));
    for (int i = 0; i < 60; i++) {
        process_await(server.process, "joined (", PROCESS_TIMEOUT);
    }
    assert_joins(guest, "10.9.0.1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETNS_TEST(a_large_answer_crosses_a_narrow_path),
        NETNS_TEST(a_crowd_plays_over_a_link_with_a_small_mtu),
    };
    return cmocka_run_group_tests(tests, netns_enter, scratch_leave);
}
