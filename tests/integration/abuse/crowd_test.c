/* A real server under abuse while 64 real bots play. For a longer and harder run, give the number of rounds
 * and the datagrams of garbage in each as arguments. */
#include "common/net/destination.h"
#include "common/os/file.h"
#include "tests/integration/abuse/pests.h"
#include "tests/integration/bots/loopback.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define ROUND_PAUSE (20 * MILLISECOND)
#define GROWTH_CAP_KIB (24 * 1024)

static int rounds = 150;
static int junk_each_round = 40;

static int64_t memory_kib(const Process *process, const char *field) {
    char text[4096];
    snprintf(text, sizeof text, "/proc/%d/status", process_id(process));
    FILE *file = fopen(text, "re");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    assert_contains(text, field);
    return strtoll(strstr(text, field) + strlen(field), NULL, 10);
}

/* Running out then ends the server. A sanitizer needs memory of its own, so it goes without the cap. */
static void cap_memory(const Process *server) {
    rlim_t cap = (rlim_t)(memory_kib(server, "VmData:") + GROWTH_CAP_KIB) * 1024;
    if (!GLOAM_SANITIZE[0]) {
        assert_int_equal(prlimit(process_id(server), RLIMIT_DATA, &(struct rlimit){cap, cap}, NULL), 0);
    }
}

static void turn(Pests *pests, Client *newcomer, Micros deadline) {
    assert_true(clock_now() < deadline);
    pests_tend(pests);
    if (newcomer) {
        client_update(newcomer, clock_now(), (Controls){0});
    }
    clock_sleep(ROUND_PAUSE);
}

#define AWAIT(condition)                                                                                     \
    for (Micros deadline = clock_now() + PROCESS_TIMEOUT; !(condition);)                                     \
    turn(pests, newcomer, deadline)

TEST(players_play_on_and_a_newcomer_joins_under_abuse) {
    Loopback host = LOOPBACK("--seed", "1", "--max-players", "70");
    cap_memory(host.server);
    Destination destination;
    assert_true(destination_parse(host.address, &destination, &(Problem){0}));
    Address server = {IP_LOOPBACK, destination.ways[0].port};
    Process *bots =
        process_start(WORDS("gloam-bots", host.address, "--count", "64", "--seconds", "0", "--json"));
    for (int i = 0; i < 64; i++) {
        process_await(host.server, " joined (", PROCESS_TIMEOUT);
    }
    Pests *pests = pests_create(server);
    Client *newcomer = NULL;
    AWAIT(pests_have_joined(pests));
    int64_t memory_before = memory_kib(host.server, "VmRSS:");

    const ClientState *victim = client_state(pests->victim);
    for (int round = 0; round < rounds; round++) {
        if (round == rounds * 2 / 3) {
            newcomer = member_create(server, "newcomer");
        }
        uint64_t snapshots = victim->counts.snapshots_used;
        pests_strike(pests, junk_each_round);
        turn(pests, newcomer, NEVER);
        /* The abuse keeps pace with the server, however slow the machine. */
        AWAIT(round % 3 != 0 || victim->counts.snapshots_used > snapshots);
    }
    AWAIT(client_state(newcomer)->phase != CLIENT_CONNECTING);
    assert_int_equal(client_state(newcomer)->phase, CLIENT_JOINED);
    assert_int_equal(victim->phase, CLIENT_JOINED);
    assert_int_equal(victim->counts.resumptions, 0);
    assert_int_equal(client_state(pests->talker)->phase, CLIENT_JOINED);
    assert_true(pests->loiterers_displaced > 0);
    AWAIT(client_state(pests->flooder)->phase != CLIENT_JOINED);
    assert_int_equal(client_state(pests->flooder)->disconnect_reason, DISCONNECT_FLOODING);

    process_signal(bots, SIGINT);
    assert_exits(bots, 0);
    assert_true(report_figure(bots, "joined") == 64);
    assert_true(report_figure(bots, "dropped") == 0 && report_figure(bots, "resumed") == 0);
    print_message("%.1f snapshots a second; the server grew from %d to %d KiB\n",
                  report_figure(bots, "snapshots_per_s"), (int)memory_before,
                  (int)memory_kib(host.server, "VmHWM:"));
    client_destroy(newcomer);
    pests_destroy(pests);
    assert_int_equal(process_stop(host.server), 0);
}

int main(int argc, char **argv) {
    if (argc == 3) {
        rounds = (int)strtol(argv[1], NULL, 10);
        junk_each_round = (int)strtol(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {PROGRAM_TEST(players_play_on_and_a_newcomer_joins_under_abuse)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
