#include "tests/integration/router/home_router.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *daemon_path(void) {
    const char *named = getenv("MINIUPNPD");
    return named ? named : "/usr/sbin/miniupnpd";
}

Homes router_homes_create(void) {
    /* A named one that is missing fails the test, so that a full run cannot skip it unnoticed. */
    if (!getenv("MINIUPNPD") && access(daemon_path(), X_OK) != 0) {
        skip_because("it needs miniupnpd; name it in the variable MINIUPNPD");
    }
    Homes homes = homes_create();
    router_set_outer_address(&homes, OUTER_V4);
    netns_shell(homes.friend_router, "ip -4 address flush dev wan; ip address add 192.0.1.2/24 dev wan");
    netns_rule(homes.friend_router, "postrouting", "meta nfproto ipv4 oifname \"wan\" masquerade");
    scratch_write("router.nft",
                  "table inet filter {\n"
                  "  chain miniupnpd { }\n"
                  "  chain prerouting_miniupnpd { }\n"
                  "  chain postrouting_miniupnpd { }\n"
                  "  chain forward { type filter hook forward priority 0; policy drop;\n"
                  "    iifname \"lan\" accept; ct state established,related accept; jump miniupnpd; }\n"
                  "  chain prerouting { type nat hook prerouting priority -100;\n"
                  "    jump prerouting_miniupnpd; }\n"
                  "  chain postrouting { type nat hook postrouting priority 100;\n"
                  "    jump postrouting_miniupnpd; meta nfproto ipv4 oifname \"wan\" masquerade; }\n"
                  "}\n");
    netns_shell(homes.host_router, "nft -f router.nft");
    return homes;
}

Process *router_start(const Homes *homes, const char *settings) {
    char text[1024];
    snprintf(text, sizeof text,
             "ext_ifname=wan\nlistening_ip=lan\nsecure_mode=yes\n"
             "uuid=6f1d0c52-3b7e-4a19-8c44-0e5a9d27b6f3\n%s",
             settings);
    scratch_write("miniupnpd.conf", text);
    unlink("miniupnpd.pid");
    Process *daemon = netns_start(homes->host_router,
                                  WORDS(daemon_path(), "-d", "-f", "miniupnpd.conf", "-P", "miniupnpd.pid"));
    netns_shell(homes->host_router,
                "for try in $(seq 3000); do ss -Hlun | grep -q ':%s ' && exit; sleep 0.01; done; false",
                strstr(settings, "enable_natpmp=yes") ? "5351" : "1900");
    return daemon;
}

void router_cut_power(const Homes *homes, Process *daemon) {
    process_signal(daemon, SIGKILL);
    process_wait(daemon, PROCESS_TIMEOUT);
    netns_shell(homes->host_router, "nft flush ruleset; nft -f router.nft");
}

void router_set_outer_address(const Homes *homes, const char *ip) {
    netns_shell(homes->host_router, "ip -4 address flush dev wan; ip address add %s/24 dev wan", ip);
}

const char *router_rules(const Homes *homes) {
    netns_shell(homes->host_router, "nft list ruleset >rules.txt");
    return scratch_read("rules.txt");
}
