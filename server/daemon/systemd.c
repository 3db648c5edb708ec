#include "server/daemon/systemd.h"

#include <inttypes.h>
#include <systemd/sd-daemon.h>

Systemd systemd_start(Micros now) {
    uint64_t limit = 0;
    bool is_watched = sd_watchdog_enabled(0, &limit) > 0;
    sd_notify(0, "READY=1");
    return (Systemd){.watchdog_period = (Micros)(limit / 2), .next_watchdog = is_watched ? now : NEVER};
}

Micros systemd_step(Systemd *systemd, const Server *server, Micros now) {
    if (systemd->reloads_seen != server->counts.reloads) {
        systemd->reloads_seen = server->counts.reloads;
        systemd->is_reloading = true;
        sd_notifyf(0, "RELOADING=1\nMONOTONIC_USEC=%" PRId64, clock_now());
    }
    if (systemd->is_reloading && !server->reload) {
        systemd->is_reloading = false;
        sd_notify(0, "READY=1");
    }
    if (now >= systemd->next_watchdog) {
        systemd->next_watchdog = now + systemd->watchdog_period;
        sd_notify(0, "WATCHDOG=1");
    }
    return systemd->next_watchdog;
}

void systemd_stop(void) {
    sd_notify(0, "STOPPING=1");
}
