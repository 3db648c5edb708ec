#include "common/os/clock.h"

#include <time.h>

static Micros read_clock(clockid_t id) {
    struct timespec time;
    clock_gettime(id, &time);
    return time.tv_sec * SECOND + time.tv_nsec / 1000;
}

Micros clock_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

Micros clock_cpu(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

int64_t clock_unix_seconds(void) {
    return read_clock(CLOCK_REALTIME) / SECOND;
}

void clock_sleep(Micros duration) {
    if (duration > 0) {
        nanosleep(&(struct timespec){.tv_sec = duration / SECOND, .tv_nsec = duration % SECOND * 1000}, NULL);
    }
}
