#include "client/sound/captions.h"

#include <stdio.h>
#include <string.h>

/* Long enough to read the shortest sound. */
#define LINGER_TICKS TICKS_FROM_MS(2200)
#define FAINTEST_GAIN .03F

static SpatialParams hear(const Caption *caption, const Acoustics *acoustics) {
    return caption->place.depth != 0 ? acoustics_locate(acoustics, cue_patch(caption->cue), caption->place)
                                     : (SpatialParams){.gain = 1};
}

static float urgency(const Caption *caption) {
    return caption->heard.gain * MIN(cue_patch(caption->cue)->priority, WARNING_PRIORITY);
}

static bool has_same_maker(const Caption *a, const Caption *b) {
    return a->owner != 0 ? a->owner == b->owner
                         : a->cue == b->cue && cell_equal(position_cell(a->place), position_cell(b->place));
}

/* A maker has one line, so that a hunter's growl gives way to its wind-up and does not crowd others out. */
void captions_add(Captions *captions, const Acoustics *acoustics, Caption caption) {
    const SynthPatch *patch = cue_patch(caption.cue);
    if (!patch->caption || (caption.heard = hear(&caption, acoustics)).gain < FAINTEST_GAIN) {
        return;
    }
    caption.until = acoustics->terrain.tick + LINGER_TICKS;
    Caption *least = captions->lines;
    for (Caption *line = captions->lines; line < captions->lines + captions->count; line++) {
        if (has_same_maker(line, &caption)) {
            line->place = caption.place;
            *line = patch->priority >= cue_patch(line->cue)->priority ? caption : *line;
            return;
        }
        least = urgency(line) < urgency(least) ? line : least;
    }
    if (captions->count < CAPTIONS_MAX) {
        captions->lines[captions->count++] = caption;
    } else if (urgency(&caption) > urgency(least)) {
        *least = caption;
    }
}

void captions_update(Captions *captions, const Acoustics *acoustics) {
    size_t kept = 0;
    for (size_t i = 0; i < captions->count; i++) {
        Caption line = captions->lines[i];
        line.heard = hear(&line, acoustics);
        if (line.until > acoustics->terrain.tick && line.heard.gain > 0) {
            captions->lines[kept++] = line;
        }
    }
    captions->count = kept;
}

void caption_words(const Caption *caption, char *text, size_t size) {
    const char *words = cue_patch(caption->cue)->caption;
    bool is_of_source = words[0] == '*';
    const char *title = caption->source != THING_NONE ? thing_row(caption->source)->title : "Something";
    snprintf(text, size, "%s%s", is_of_source ? title : "", words + is_of_source);
}
