#include "server/daemon/metrics.h"
#include "tests/unit/host/hosted.h"

SCENARIO(work_between_ticks_counts_in_the_next_and_ticks_of_one_step_share_it) {
    TickTimes times = {0};
    tick_times_add(&times, 16600, 1);
    tick_times_add(&times, 10000, 0);
    tick_times_add(&times, 7000, 1);
    tick_times_add(&times, 30000, 3);
    tick_times_add(&times, SECOND, 1);
    char *text = metrics_page(sim->server, &times, 0);
    assert_contains(text, "{le=\"0.008\"} 0\n");
    assert_contains(text, "{le=\"0.012\"} 3\n");
    assert_contains(text, "{le=\"0.0166\"} 4\n");
    assert_contains(text, "{le=\"0.25\"} 5\n");
    assert_contains(text, "{le=\"+Inf\"} 6\ngloam_tick_seconds_sum 1.063600\ngloam_tick_seconds_count 6\n");
    free(text);
}

SCENARIO(players_hunters_and_refusals_are_counted) {
    SimClient *ada = JOIN(.name = "ada");
    stage_fell(JOIN(.name = "bob"));
    JOIN(.name = "stranger", .ip = 0xcb007101);
    Cell cell = position_cell(player_position(sim_player(ada)));
    put_stalker(sim_game(sim), cell_shift(cell, 3, 0), 9, 0, 0);
    hunter_wake(sim_game(sim), put_stalker(sim_game(sim), cell, 9, 0, 0), sim_player(ada));
    char *text = metrics_page(sim->server, &(TickTimes){0}, 0);
    assert_contains(text, "\ngloam_players 2\n");
    assert_contains(text, "\ngloam_players_alive_ratio 0.5\n");
    assert_contains(text, "\ngloam_hunters 2\n");
    assert_contains(text, "\ngloam_hunters_awake 1\n");
    assert_contains(text, "\ngloam_refusals_total{reason=\"private\"} 1\n");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUNNING(work_between_ticks_counts_in_the_next_and_ticks_of_one_step_share_it),
        RUNNING(players_hunters_and_refusals_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
