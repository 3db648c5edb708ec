#include "client/sound/voice_pool.h"

#define FAINTEST_GAIN .004F

/* A newcomer must beat a voice by this much, so that two near equals do not keep trading it. */
#define STEAL_MARGIN 1.3F

/* The same announcement twice within this time is played once, and not twice as loud. */
#define REPEAT_SECONDS .05

/* What a sound of one's own counts for, beside the same from somebody at arm's length. */
#define OWN_PRIORITY 8

static bool has_place(const PlayRequest *request) {
    return request->place.depth != 0;
}

static SpatialParams locate(const VoicePool *pool, const PlayRequest *request) {
    const SynthPatch *patch = cue_patch(request->cue);
    SpatialParams spatial = has_place(request) ? acoustics_locate(&pool->acoustics, patch, request->place)
                                               : (SpatialParams){1, request->right, 0, 0, patch->send};
    spatial.gain *= request->gain;
    spatial.send *= request->gain;
    return spatial;
}

static float worth(const PlayRequest *request, float gain) {
    return gain * cue_patch(request->cue)->priority * (has_place(request) ? 1 : OWN_PRIORITY);
}

/* Negative for a free voice, and the more so the longer it has had to fade out. */
static float voice_worth(const VoicePool *pool, int voice) {
    const VoiceSlot *slot = &pool->slots[voice];
    const VoiceParams *params = &pool->mix_params.voices[voice];
    float age = (float)(pool->now - slot->start);
    if (params->cue == CUE_NONE || age >= slot->seconds) {
        return params->cue == CUE_NONE ? -age : slot->seconds - age;
    }
    float left = 1 - age / slot->seconds;
    return worth(&slot->request, params->spatial.gain) * left * left;
}

static void release(VoicePool *pool, int voice) {
    if (pool->mix_params.voices[voice].cue != CUE_NONE) {
        pool->mix_params.voices[voice].cue = CUE_NONE;
        pool->slots[voice] = (VoiceSlot){.start = pool->now};
    }
}

/* A held sound keeps its owner's pitch for as long as the owner lasts. */
static float pitch_of(const PlayRequest *request, uint64_t seed) {
    return request->pitch * (1 + cue_patch(request->cue)->variety * random_swing(&(Random){seed}));
}

static bool renew(VoicePool *pool, const PlayRequest *request) {
    for (int i = 0; i < VOICE_COUNT; i++) {
        VoiceSlot *slot = &pool->slots[i];
        if (slot->request.cue == request->cue && slot->request.owner == request->owner) {
            slot->request = *request;
            slot->renewed = true;
            pool->mix_params.voices[i].pitch = pitch_of(request, request->owner);
            return true;
        }
    }
    return false;
}

static void start(VoicePool *pool, const PlayRequest *request, bool outlasts_world) {
    float open_gain = has_place(request)
                          ? acoustics_open_gain(&pool->acoustics, cue_patch(request->cue), request->place)
                          : 1;
    if (open_gain * request->gain < FAINTEST_GAIN) {
        return;
    }
    int weakest = 0;
    float least = INFINITY;
    for (int i = 0; i < VOICE_COUNT; i++) {
        float candidate = voice_worth(pool, i) * STEAL_MARGIN;
        if (candidate < least) {
            least = candidate;
            weakest = i;
        }
    }
    if (worth(request, open_gain * request->gain) <= least) {
        return;
    }
    SpatialParams spatial = locate(pool, request);
    if (spatial.gain < FAINTEST_GAIN || worth(request, spatial.gain) <= least) {
        return;
    }
    float seconds = cue_seconds(request->cue);
    uint32_t serial = ++pool->serial;
    pool->slots[weakest] = (VoiceSlot){*request, pool->now, seconds, true, outlasts_world};
    pool->mix_params.voices[weakest] =
        (VoiceParams){serial, request->cue, pitch_of(request, isinf(seconds) ? request->owner : serial),
                      spatial, cue_patch(request->cue)->caption ? GROUP_EFFECTS : pool->group};
}

void voice_pool_play(VoicePool *pool, PlayRequest request) {
    if (request.cue == CUE_NONE) {
        return;
    }
    request.gain = request.gain > 0 ? request.gain : 1;
    request.pitch = request.pitch > 0 ? request.pitch : 1;
    captions_add(
        &pool->captions, &pool->acoustics,
        (Caption){
            .cue = request.cue, .source = request.source, .owner = request.owner, .place = request.place});
    if (!isinf(cue_seconds(request.cue)) || !renew(pool, &request)) {
        start(pool, &request, false);
    }
}

void voice_pool_announce(VoicePool *pool, Cue cue, float gain) {
    for (const VoiceSlot *slot = pool->slots; slot < pool->slots + VOICE_COUNT; slot++) {
        if (slot->request.cue == cue && pool->now - slot->start < REPEAT_SECONDS) {
            return;
        }
    }
    start(pool, &(PlayRequest){.cue = cue, .gain = gain, .pitch = 1}, true);
}

void voice_pool_begin_frame(VoicePool *pool, const View *view) {
    acoustics_update(&pool->acoustics, view);
    for (int i = 0; i < VOICE_COUNT; i++) {
        pool->slots[i].renewed = false;
    }
}

void voice_pool_end_frame(VoicePool *pool) {
    captions_update(&pool->captions, &pool->acoustics);
    for (int i = 0; i < VOICE_COUNT; i++) {
        const VoiceSlot *slot = &pool->slots[i];
        VoiceParams *params = &pool->mix_params.voices[i];
        if (pool->now - slot->start >= slot->seconds) {
            continue;
        }
        params->spatial = locate(pool, &slot->request);
        if (params->spatial.gain == 0 || (isinf(slot->seconds) && !slot->renewed)) {
            release(pool, i);
        }
    }
}

void voice_pool_fade_out(VoicePool *pool) {
    pool->captions.count = 0;
    for (int i = 0; i < VOICE_COUNT; i++) {
        if (!pool->slots[i].outlasts_world) {
            release(pool, i);
        }
    }
}
