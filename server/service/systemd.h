/* Tells systemd how the program is doing. Without $NOTIFY_SOCKET nothing is sent. */
#pragma once

#include "common/os/clock.h"

#include <stdbool.h>

typedef struct Systemd {
    Micros watchdog_period, next_watchdog;
    uint64_t reloads_seen;
    bool is_reloading;
} Systemd;

/* Reports that the program is ready. */
Systemd systemd_start(Micros now);

/* `begun` counts the reloads since the start. */
void systemd_follow_reloads(Systemd *systemd, uint64_t begun, bool is_under_way);

/* Feeds the watchdog. Returns when it must next be called, or NEVER. */
Micros systemd_step(Systemd *systemd, Micros now);

void systemd_stop(void);
