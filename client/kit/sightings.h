/* The things and ghosts of a view, as one list. */
#pragma once

#include "client/core/view.h"

typedef struct Sighting {
    EntityId id;
    Look look;
    Position position;
    bool is_spent; /* Dead, banished, or used up. */
} Sighting;

/* Whatever is set must match. */
typedef struct SightingFilter {
    EntityId id;
    ThingKind kind;
    Category category;
    bool can_be_shot;   /* If it is an enemy. */
    bool may_be_hidden; /* Otherwise it must be in sight. */
} SightingFilter;

static inline size_t sighting_count(const View *view) {
    return view->thing_count + view->ghost_count;
}

Sighting sighting_at(const View *view, size_t index);

/* Within the view distance and behind no wall, whichever way the viewer faces. */
bool sighting_is_in_sight(const View *view, const Sighting *sighting);

/* By id, in sight or not. False if it is not in the view, or is spent. */
bool sighting_find(const View *view, EntityId id, Sighting *found);

/* The nearest that matches and is not spent. */
bool sighting_nearest(const View *view, SightingFilter filter, Sighting *found);
