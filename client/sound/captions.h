/* The sounds that warn or guide, as words with a direction, for players who cannot hear them. A caption tells
 * no more than the ear would. */
#pragma once

#include "client/sound/acoustics.h"

#define CAPTIONS_MAX 5

typedef struct Caption {
    Cue cue;
    ThingKind source;
    uint64_t owner;
    Position place; /* At depth 0, it has no place. */
    Tick until;
    SpatialParams heard; /* As of this frame. */
} Caption;

/* From the oldest. All zero is empty. */
typedef struct Captions {
    Caption lines[CAPTIONS_MAX];
    size_t count;
} Captions;

/* Does nothing if the cue has no caption, or is too faint. When they are full, the least urgent gives way. */
void captions_add(Captions *captions, const Acoustics *acoustics, Caption caption);

/* Drops the old ones, and turns the rest as the listener has turned. */
void captions_update(Captions *captions, const Acoustics *acoustics);

void caption_words(const Caption *caption, char *text, size_t size);
