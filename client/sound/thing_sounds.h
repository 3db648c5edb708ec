/* What each kind of thing sounds like. A row of content names these by a word. */
#pragma once

#include "client/sound/cues.h"
#include "common/content/look.h"

typedef struct ThingSounds {
    float pitch;              /* 0 leaves the cues as they are. */
    Cue entering[POSE_COUNT]; /* Played once, as it takes a pose. */
    Cue during[POSE_COUNT];   /* Held for as long as it keeps one. */
    Cue waking;               /* From sleep. */
    Cue thawing;              /* As the light that froze it leaves. */
    Cue pain, step;
    Cue darkening, lighting; /* As the light that it holds is hidden, and shown. */
    Cue wound;               /* Heard by whoever it hurts, besides their own cry. */
    Cue bell;                /* Rung from afar, while the party needs to find it. */
    float looming_octaves;   /* How far its held sound climbs as it comes close. */
    Cue use;              /* A weapon's shot, or an event that names the thing and has no sound of its own. */
    Cue hitting, missing; /* As a weapon's shot lands. */
    Cue running_out;
    Cue reloading[3];                  /* At its start, part way, and at its end. */
    const struct ThingSounds *in_dark; /* What it adds in a game where the maze is dark. May be NULL. */
} ThingSounds;

const ThingSounds *thing_sounds(ThingKind kind);
