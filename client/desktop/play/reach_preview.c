#include "client/desktop/play/reach_preview.h"

#define OWN_ADDRESSES_PERIOD SECOND

/* Somebody may be changing the router's settings, and waiting to see the result. */
#define ROUTER_PERIOD (5 * SECOND)

bool reach_preview_update(ReachPreview *preview, const Settings *settings, Micros now) {
    bool is_due = now >= preview->next_look;
    if (is_due) {
        preview->own = lan_own_addresses(IP_ANY);
        preview->next_look = now + OWN_ADDRESSES_PERIOD;
    }
    if (!settings->map_port) {
        port_mapper_stop(&preview->router, 0);
    } else if (!preview->router) {
        preview->router =
            port_mapper_start(&(PortMapperDesc){.only_looks = true, .check_period = ROUTER_PERIOD});
    }
    return is_due;
}

void reach_preview_stop(ReachPreview *preview) {
    port_mapper_stop(&preview->router, 0);
    preview->next_look = 0;
}

Reachability reach_preview_describe(const ReachPreview *preview, const Settings *settings, uint16_t port) {
    ReachFacts facts = {
        .is_planned = true, .port = port, .own = preview->own, .mappings = port_mapper_view(preview->router)};
    if (settings->relay[0]) {
        bool is_sound = way_check_relay(settings->relay, &facts.relay.reason);
        facts.relay.state = is_sound ? RELAY_STATE_CONNECTING : RELAY_STATE_FAILING;
    }
    return reachability_of(&facts);
}
