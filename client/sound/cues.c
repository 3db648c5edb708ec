#include "client/sound/cues.h"

#include "common/base/util.h"

#include <math.h>

/* Each takes: level, pitch, final pitch, start, attack, decay, and then any further fields of a SynthLayer.
 */
#define LAYER(kind, loudness, from, to, delay, rise, ...)                                                    \
    {                                                                                                        \
        .wave = (kind), .level = (loudness), .hz = (from), .end_hz = (to), .start = (delay),                 \
        .attack = (rise), .decay = __VA_ARGS__                                                               \
    }
#define TONE(...) LAYER(WAVE_TONE, __VA_ARGS__)
#define BELL(...) LAYER(WAVE_BELL, __VA_ARGS__)
#define REED(...) LAYER(WAVE_REED, __VA_ARGS__)
#define NOISE(...) LAYER(WAVE_NOISE, __VA_ARGS__)
#define CRACKLE(...) LAYER(WAVE_CRACKLE, __VA_ARGS__)

#define HELD 0

/* Warnings outrank weapons, and weapons outrank footsteps. Announcements must always get through. */
#define WARNING(cells) .range = (cells), .priority = WARNING_PRIORITY, .send = .25F, .variety = .04F
#define ACTION(cells) .range = (cells), .priority = 1, .send = .3F, .variety = .07F
#define PRESENCE(cells) .range = (cells), .priority = 2.5F, .send = .35F, .variety = .12F
#define DETAIL(cells) .range = (cells), .priority = .4F, .send = .2F, .variety = .14F
#define DISTANT .priority = .1F, .send = 2, .variety = .3F
#define FIRST_PERSON .priority = 20, .send = .08F, .variety = .03F
#define ANNOUNCEMENT .priority = 50, .send = .3F
#define DRY .priority = 50

/* What players steer by crosses a whole depth, with little reverb to blur its direction. */
#define GUIDE .range = 64, .priority = 40, .send = .05F, .carry = .8F

static const SynthPatch patches[CUE_COUNT] = {
#define CUE(name, ...) [CUE_##name] = {__VA_ARGS__},
#include "client/sound/cues.def"
};

const SynthPatch *cue_patch(Cue cue) {
    return &patches[cue];
}

float cue_seconds(Cue cue) {
    float seconds = 0;
    for (const SynthLayer *layer = patches[cue].layers; layer < patches[cue].layers + CUE_LAYERS; layer++) {
        if (layer->level > 0 && layer->decay == HELD) {
            return INFINITY;
        }
        seconds = MAX(seconds, layer->start + layer->attack + layer->decay);
    }
    return seconds;
}
