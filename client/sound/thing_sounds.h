/* What each kind of thing sounds like. A row of content names these by a word. */
#pragma once

#include "client/sound/cues.h"
#include "common/content/look.h"

typedef struct ThingSounds {
    float pitch;              /* 0 leaves the cues as they are. */
    Cue entering[POSE_COUNT]; /* Played once, as it takes a pose. */
    Cue during[POSE_COUNT];   /* Held for as long as it keeps one. */
    Cue waking, pain, step;
    Cue use; /* A weapon's shot, or an event that names the thing and has no sound of its own. */
} ThingSounds;

const ThingSounds *thing_sounds(ThingKind kind);
