/* Tells systemd how the server is doing. Without $NOTIFY_SOCKET nothing is sent. */
#pragma once

#include "server/core/state.h"

typedef struct Systemd {
    Micros watchdog_period, next_watchdog;
    uint64_t reloads_seen;
    bool is_reloading;
} Systemd;

/* Reports that the server is ready. */
Systemd systemd_start(Micros now);

/* Returns when it must next be called, or NEVER. */
Micros systemd_step(Systemd *systemd, const Server *server, Micros now);

void systemd_stop(void);
