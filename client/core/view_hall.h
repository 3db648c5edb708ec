/* What a View tells of a warden's hall. */
#pragma once

#include "client/core/view.h"
#include "common/world/hall.h"
#include "common/world/threat.h"

static inline bool view_is_in_hall(const View *view) {
    return view->status.journey.hall != HALL_NONE && hall_holds(view->body.position);
}

/* These two need a view that is in a hall. */
static inline const ThingRow *view_warden_row(const View *view) {
    return thing_row(hall_warden(view->body.position.depth));
}

static inline const WardenPhase *view_warden_phase(const View *view) {
    return &view_warden_row(view)->warden.phases[view->status.journey.warden_phase];
}

/* The party has left the last hall by the daylight, and its run is over. */
static inline bool view_is_home(const View *view) {
    return view->status.life == LIFE_DEAD && view->status.journey.has_won &&
           view->status.journey.hall == HALL_OPEN &&
           view->status.journey.depth <= hall_last_depth() + view->status.journey.is_in_camp;
}

/* NULL if none is in view. */
static inline const ViewEntity *view_warden(const View *view) {
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (thing_is_warden(seen->look.kind)) {
            return seen;
        }
    }
    return NULL;
}

/* By the clock of the viewer's own hero. */
static inline Threat view_threat(const View *view, const ViewEntity *seen) {
    return threat_of_look(seen->look, seen->position, seen->heading, view->terrain.tick);
}

static inline Surroundings view_surroundings(const View *view) {
    return (Surroundings){&view->terrain, view->plan, view->status.journey.fires_lit};
}
