/* The machine's date is set while a server runs. The linker sends the program's clock readings through here.
 */
#include "tests/unit/host/hosted.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#define YEAR ((int64_t)365 * 24 * 3600)
#define BANNED_IP 0x0a010101U

static _Atomic int64_t seconds_off;

int read_true_clock(clockid_t id, struct timespec *time) __asm__("__real_clock_gettime");
int read_wrong_clock(clockid_t id, struct timespec *time) __asm__("__wrap_clock_gettime");

int read_wrong_clock(clockid_t id, struct timespec *time) {
    int result = read_true_clock(id, time);
    time->tv_sec += id == CLOCK_REALTIME ? seconds_off : 0;
    return result;
}

static int64_t uptime_seconds(Sim *sim) {
    const char *status = command(sim, "status");
    assert_contains(status, "uptime_seconds: ");
    return strtoll(strstr(status, "uptime_seconds: ") + strlen("uptime_seconds: "), NULL, 10);
}

SCENARIO(a_jump_either_way_disturbs_neither_play_nor_saving_nor_bans) {
    start_in(sim, "data");
    SimClient *ada = JOIN_STORED(.name = "ada");
    sim_player(ada)->vitals.stage_end = TICK_MAX;
    command(sim, "ban 10.1.1.1");
    int64_t today = clock_unix_seconds();
    const int64_t jumps[] = {30 * YEAR, -today, 0};
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        int64_t uptime = uptime_seconds(sim);
        Tick tick = game_tick(sim_game(sim));
        seconds_off = jumps[i];
        assert_between(clock_unix_seconds() - today - jumps[i], 0, 3600);
        sim_run_ms(sim, 5000);
        assert_between(game_tick(sim_game(sim)) - tick, 5 * TICKS_PER_SECOND - 2, 5 * TICKS_PER_SECOND + 2);
        assert_between(uptime_seconds(sim) - uptime, 5, 6);
        assert_string_equal(command(sim, "save"), "Saved.");
        assert_int_equal(sim_state(JOIN_STORED(.ip = BANNED_IP))->disconnect_reason, DISCONNECT_BANNED);
    }
    assert_int_equal(sim_state(ada)->phase, CLIENT_JOINED);
    assert_int_equal(sim_state(ada)->counts.resumptions, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_jump_either_way_disturbs_neither_play_nor_saving_nor_bans),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
