/* The audio thread's side. The frame thread tells it what should be sounding, and it gets there smoothly. */
#pragma once

#include "client/sound/music.h"
#include "client/sound/spatializer.h"

#define VOICE_COUNT 24

/* Each has a volume of its own. */
typedef enum SoundGroup { GROUP_EFFECTS, GROUP_AMBIENCE, SOUND_GROUP_COUNT } SoundGroup;

/* What one voice should be playing. */
typedef struct VoiceParams {
    uint32_t serial; /* A new one starts the cue afresh. */
    Cue cue;         /* CUE_NONE fades out what was playing. */
    float pitch;
    SpatialParams spatial;
    SoundGroup group;
} VoiceParams;

typedef struct MixParams {
    VoiceParams voices[VOICE_COUNT];
    MusicParams music;
    float gain;
    float group_gains[SOUND_GROUP_COUNT];
    float reverb_seconds;
} MixParams;

typedef struct Mixer Mixer;

Mixer *mixer_create(void);
void mixer_destroy(Mixer *mixer);

/* For the frame thread. Replaces any parameters that have not been taken up yet. */
void mixer_submit(Mixer *mixer, const MixParams *mix_params);

/* For the frame thread: how much has been played. */
double mixer_seconds(const Mixer *mixer);

/* For the audio thread. */
void mixer_fill(Mixer *mixer, float *samples, size_t frame_count);
