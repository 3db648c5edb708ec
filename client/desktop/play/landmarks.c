#include "client/desktop/play/landmarks.h"

#include "client/desktop/play/explored.h"

#include <string.h>

/* Within this, the server tells of everything. */
#define CERTAIN_RANGE (VIEW_DISTANCE - CELLS(2))

static const ViewEntity *find_thing(const View *view, const Landmark *mark) {
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->id == mark->id) {
            return seen;
        }
    }
    return NULL;
}

/* In a shared world, strangers change whatever is out of sight, so nothing is remembered there. */
static bool is_remembered(const View *view, const Landmark *mark) {
    return mode_rules(view->status.mode)->has_camps && mark->position.depth == view->body.position.depth &&
           !find_thing(view, mark) &&
           (thing_has(mark->kind, SHOWS_IN_LIGHT) ||
            !position_within(view->body.position, mark->position, CERTAIN_RANGE));
}

void landmarks_update(Landmarks *landmarks, const View *view, const Explored *explored) {
    size_t kept = 0;
    for (size_t i = 0; i < landmarks->count; i++) {
        if (is_remembered(view, &landmarks->marks[i])) {
            landmarks->marks[kept++] = landmarks->marks[i];
        }
    }
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (!thing_row(seen->look.kind)->map_colour || thing_has(seen->look.kind, IS_FIRE) ||
            seen->look.pose == POSE_SPENT || !explored_has(explored, position_cell(seen->position))) {
            continue;
        }
        if (kept == LANDMARKS_MAX) {
            memmove(landmarks->marks, landmarks->marks + 1, --kept * sizeof(Landmark));
        }
        landmarks->marks[kept++] = (Landmark){seen->id, seen->look.kind, seen->position};
    }
    landmarks->count = kept;
}
