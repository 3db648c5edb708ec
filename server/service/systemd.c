#include "server/service/systemd.h"

#include <inttypes.h>
#include <systemd/sd-daemon.h>

Systemd systemd_start(Micros now) {
    uint64_t limit = 0;
    bool is_watched = sd_watchdog_enabled(0, &limit) > 0;
    sd_notify(0, "READY=1");
    return (Systemd){.watchdog_period = (Micros)(limit / 2), .next_watchdog = is_watched ? now : NEVER};
}

void systemd_follow_reloads(Systemd *systemd, uint64_t begun, bool is_under_way) {
    if (systemd->reloads_seen != begun) {
        systemd->reloads_seen = begun;
        systemd->is_reloading = true;
        sd_notifyf(0, "RELOADING=1\nMONOTONIC_USEC=%" PRId64, clock_now());
    }
    if (systemd->is_reloading && !is_under_way) {
        systemd->is_reloading = false;
        sd_notify(0, "READY=1");
    }
}

Micros systemd_step(Systemd *systemd, Micros now) {
    if (now >= systemd->next_watchdog) {
        systemd->next_watchdog = now + systemd->watchdog_period;
        sd_notify(0, "WATCHDOG=1");
    }
    return systemd->next_watchdog;
}

void systemd_stop(void) {
    sd_notify(0, "STOPPING=1");
}
