/* Shares the mixer's few voices among everything that wants to be heard. The loud and the urgent win. */
#pragma once

#include "client/sound/captions.h"
#include "client/sound/mixer.h"

/* A request to be heard. A gain or pitch left at 0 means 1. */
typedef struct PlayRequest {
    Cue cue;
    float gain, pitch;
    Position place;   /* At depth 0, it has no place in the world, */
    float right;      /* and comes from this direction wherever the listener turns. */
    uint64_t owner;   /* Tells held sounds of one cue apart. */
    ThingKind source; /* What makes it, for its caption. */
} PlayRequest;

typedef struct VoiceSlot {
    PlayRequest request;
    double start;  /* On the mixer's clock. */
    float seconds; /* Infinite if held. */
    bool renewed;
    bool outlasts_world;
} VoiceSlot;

typedef struct VoicePool {
    Acoustics acoustics;
    MixParams mix_params;
    VoiceSlot slots[VOICE_COUNT];
    double now; /* The mixer's clock. */
    uint32_t serial;
    SoundGroup group; /* Of what is being played. A sound with a caption is always an effect. */
    Captions captions;
} VoicePool;

/* Between these two, sounds may have a place. Held sounds that were not played again in between are let go.
 */
void voice_pool_begin_frame(VoicePool *pool, const View *view);
void voice_pool_end_frame(VoicePool *pool);

/* Starts a sound, or keeps a held one going. CUE_NONE does nothing. */
void voice_pool_play(VoicePool *pool, PlayRequest request);

/* Plays a cue that voice_pool_fade_out leaves alone. */
void voice_pool_announce(VoicePool *pool, Cue cue, float gain);

void voice_pool_fade_out(VoicePool *pool);
