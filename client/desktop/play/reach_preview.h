/* What can be known of the ways into a game before it is hosted. */
#pragma once

#include "client/desktop/settings/settings.h"
#include "common/net/reachability.h"

typedef struct ReachPreview {
    PortMapper *router; /* It only looks. */
    OwnAddresses own;
    Micros next_look;
} ReachPreview;

/* While the settings ask for a mapping, it searches for the router, which broadcasts. Returns whether there
 * may be something new to show. */
bool reach_preview_update(ReachPreview *preview, const Settings *settings, Micros now);
void reach_preview_stop(ReachPreview *preview);

Reachability reach_preview_describe(const ReachPreview *preview, const Settings *settings, uint16_t port);
