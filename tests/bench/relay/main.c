/* Times joins through a relay, between homes of every pair of kinds. Prints a Markdown table. */
#include "common/base/util.h"
#include "tests/integration/reach/internet.h"

#include <stdio.h>

#define ROUNDS 3

/* From starting gloam-bots until it has joined, left and ended, so it is more than the join alone. */
static Micros slowest_visit(Machine from, const char *invitation, const char *lag_ms) {
    Micros slowest = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Micros start = clock_now();
        assert_exits(netns_start(from, WORDS("gloam-bots", invitation, "--lag-ms", lag_ms, "--script",
                                             "visit.script")),
                     0);
        Micros taken = clock_now() - start;
        slowest = MAX(slowest, taken);
    }
    return slowest;
}

static void time_every_pair(void **state) {
    scratch_write("visit.script", "ada join\nada leave\n");
    printf("| Host | Friend | Slowest of %d, in ms | With a round trip of 100 ms |\n|---|---|---|---|\n",
           ROUNDS);
    for (Uplink host = 0; host < UPLINK_COUNT; host++) {
        for (Uplink friend = 0; friend < UPLINK_COUNT; friend ++) {
            Internet internet = internet_create(host, friend);
            RELAY(internet.middle, "--public");
            Served server = SERVE_RELAYED(internet.host.computer, "home", "--name", "home");
            DestinationText invitation = served_invitation(&server);
            Micros near = slowest_visit(internet.friend.computer, invitation.text, "0");
            Micros far = slowest_visit(internet.friend.computer, invitation.text, "100");
            printf("| %s | %s | %d | %d |\n", uplink_name(host), uplink_name(friend),
                   (int)(near / MILLISECOND), (int)(far / MILLISECOND));
            fflush(stdout);
            netns_teardown(state);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {NETNS_TEST(time_every_pair)};
    return cmocka_run_group_tests(tests, netns_enter, scratch_leave);
}
