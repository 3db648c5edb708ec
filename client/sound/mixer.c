#include "client/sound/mixer.h"

#include "client/sound/master_bus.h"
#include "client/sound/synth.h"

#include <stdatomic.h>
#include <stdlib.h>

#define STEAL_SECONDS .006F
#define RELEASE_SECONDS .12F
#define PITCH_SECONDS .03F
#define VOLUME_SECONDS .02F

/* Marks the spare buffer as not yet read. */
#define FRESH 4U

typedef struct Voice {
    VoiceParams params;
    float seconds; /* Its cue's length. */
    float fade;    /* 0 once it has ended. */
    float pitch;
    Synth synth;
    Spatializer spatializer;
} Voice;

struct Mixer {
    /* A triple buffer: each thread owns one, and swaps it for the spare. */
    MixParams buffers[3];
    unsigned writing, reading;
    atomic_uint spare;
    atomic_uint_fast64_t blocks_played;

    Voice voices[VOICE_COUNT];
    Music music;
    MasterBus bus;
    float ringing_seconds; /* Until the reverb has died away. */
    AudioBlock block;
    size_t frames_left; /* In `block`. */
};

Mixer *mixer_create(void) {
    Mixer *mixer = allocate(1, sizeof *mixer);
    mixer->writing = 1;
    atomic_init(&mixer->spare, 2);

    return mixer;
}

void mixer_destroy(Mixer *mixer) {
    free(mixer);
}

void mixer_submit(Mixer *mixer, const MixParams *mix_params) {
    mixer->buffers[mixer->writing] = *mix_params;
    mixer->writing = atomic_exchange(&mixer->spare, mixer->writing | FRESH) & ~FRESH;
}

double mixer_seconds(const Mixer *mixer) {
    return (double)atomic_load(&mixer->blocks_played) * BLOCK_FRAMES / SOUND_RATE;
}

/* Returns whether the voice sounded. */
static bool play_voice(Voice *voice, const VoiceParams *params, const float *group_gains, AudioBlock *out,
                       float send[BLOCK_FRAMES]) {
    if (voice->fade == 0 && params->cue != CUE_NONE && params->serial != voice->params.serial) {
        *voice = (Voice){*params,
                         cue_seconds(params->cue),
                         1,
                         params->pitch,
                         synth_start(params->cue, params->serial),
                         spatializer_start(params->spatial)};
    }
    if (voice->fade == 0) {
        return false;
    }
    float fade = voice->fade;
    if (params->cue == CUE_NONE) {
        fade -= BLOCK_SECONDS / RELEASE_SECONDS;
    } else if (params->serial != voice->params.serial) {
        fade -= BLOCK_SECONDS / STEAL_SECONDS;
    } else {
        voice->params = *params;
    }
    fade = voice->synth.age > voice->seconds ? 0 : MAX(fade, 0);
    voice->pitch = glide(voice->pitch, voice->params.pitch, PITCH_SECONDS);

    float mono[BLOCK_FRAMES];
    synth_render(&voice->synth, voice->pitch, mono);
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        mono[i] *= ramp(voice->fade, fade, i) * group_gains[voice->params.group];
    }
    spatializer_render(&voice->spatializer, voice->params.spatial, mono, out, send);
    voice->fade = fade;
    return true;
}

static void play_block(Mixer *mixer, const MixParams *mix_params) {
    AudioBlock *block = &mixer->block;
    float send[BLOCK_FRAMES] = {0};
    *block = (AudioBlock){0};
    bool has_sounded = music_render(&mixer->music, mix_params->music, block, send);
    for (int i = 0; i < VOICE_COUNT; i++) {
        has_sounded |=
            play_voice(&mixer->voices[i], &mix_params->voices[i], mix_params->group_gains, block, send);
    }
    if (has_sounded) {
        mixer->ringing_seconds = 1.5F * mix_params->reverb_seconds;
    }
    float gain = mix_params->gain;
    if (mixer->ringing_seconds > 0) {
        mixer->ringing_seconds -= BLOCK_SECONDS;
        /* The limiter's first block is silent, so the very first volume needs no glide. */
        gain = atomic_load(&mixer->blocks_played) ? glide(mixer->bus.gain, gain, VOLUME_SECONDS) : gain;
        master_bus_render(&mixer->bus, mix_params->reverb_seconds, gain, send, block);
    }
    mixer->bus.gain = gain;
    atomic_fetch_add(&mixer->blocks_played, 1);
}

void mixer_fill(Mixer *mixer, float *samples, size_t frame_count) {
    if (atomic_load(&mixer->spare) & FRESH) {
        mixer->reading = atomic_exchange(&mixer->spare, mixer->reading) & ~FRESH;
    }
    for (size_t i = 0; i < frame_count; i++) {
        if (mixer->frames_left == 0) {
            play_block(mixer, &mixer->buffers[mixer->reading]);
            mixer->frames_left = BLOCK_FRAMES;
        }
        size_t frame = BLOCK_FRAMES - mixer->frames_left--;
        samples[2 * i] = mixer->block.ears[0][frame];
        samples[2 * i + 1] = mixer->block.ears[1][frame];
    }
}
