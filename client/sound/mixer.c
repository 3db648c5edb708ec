#include "client/sound/mixer.h"

#include "client/sound/limiter.h"
#include "client/sound/reverb.h"
#include "client/sound/synth.h"

#include <stdatomic.h>
#include <stdlib.h>

#define STEAL_SECONDS .006F
#define RELEASE_SECONDS .12F
#define PITCH_SECONDS .03F
#define VOLUME_SECONDS .02F

/* Marks a score's index as not yet taken up. */
#define FRESH 4U

typedef struct Voice {
    Part part;
    float seconds; /* Its cue's length. */
    float fade;    /* 0 once it has ended. */
    float pitch;
    Synth synth;
    Ears ears;
} Voice;

struct Mixer {
    /* Each thread owns one score, and swaps it for the spare. */
    NoteList scores[3];
    unsigned writing, reading;
    atomic_uint spare;
    atomic_uint_fast64_t blocks_played;

    Voice voices[VOICE_COUNT];
    Reverb reverb;
    Limiter limiter;
    float gain;
    float ringing_seconds; /* Until the reverb has died away. */
    Block block;
    size_t frames_left; /* In `block`. */
};

Mixer *mixer_create(void) {
    Mixer *mixer = allocate(1, sizeof *mixer);
    mixer->writing = 1;
    atomic_init(&mixer->spare, 2);
    atomic_init(&mixer->blocks_played, 0);
    return mixer;
}

void mixer_destroy(Mixer *mixer) {
    free(mixer);
}

void mixer_submit(Mixer *mixer, const NoteList *score) {
    mixer->scores[mixer->writing] = *score;
    mixer->writing = atomic_exchange(&mixer->spare, mixer->writing | FRESH) & ~FRESH;
}

double mixer_seconds(const Mixer *mixer) {
    return (double)atomic_load(&mixer->blocks_played) * BLOCK_FRAMES / SOUND_RATE;
}

/* Returns whether the voice sounded. */
static bool play_voice(Voice *voice, const Part *part, Block *out, float echo[BLOCK_FRAMES]) {
    if (voice->fade == 0 && part->cue != CUE_NONE && part->serial != voice->part.serial) {
        *voice = (Voice){*part,
                         cue_seconds(part->cue),
                         1,
                         part->pitch,
                         synth_start(part->cue, part->serial),
                         ears_start(part->bearing)};
    }
    if (voice->fade == 0) {
        return false;
    }
    float fade = voice->fade;
    if (part->cue == CUE_NONE) {
        fade -= BLOCK_SECONDS / RELEASE_SECONDS;
    } else if (part->serial != voice->part.serial) {
        fade -= BLOCK_SECONDS / STEAL_SECONDS;
    } else {
        voice->part = *part;
    }
    fade = voice->synth.age > voice->seconds ? 0 : MAX(fade, 0);
    voice->pitch = glide(voice->pitch, voice->part.pitch, PITCH_SECONDS);

    float mono[BLOCK_FRAMES];
    synth_render(&voice->synth, voice->pitch, mono);
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        mono[i] *= mix(voice->fade, fade, (float)(i + 1) / BLOCK_FRAMES);
    }
    ears_render(&voice->ears, voice->part.bearing, mono, out, echo);
    voice->fade = fade;
    return true;
}

static void play_block(Mixer *mixer, const NoteList *score) {
    Block *block = &mixer->block;
    float echo[BLOCK_FRAMES] = {0};
    *block = (Block){0};
    for (int i = 0; i < VOICE_COUNT; i++) {
        if (play_voice(&mixer->voices[i], &score->parts[i], block, echo)) {
            mixer->ringing_seconds = 1.5F * score->reverb_seconds;
        }
    }
    float gain = score->gain;
    if (mixer->ringing_seconds > 0) {
        mixer->ringing_seconds -= BLOCK_SECONDS;
        reverb_render(&mixer->reverb, score->reverb_seconds, echo, block);
        limiter_render(&mixer->limiter, block);
        /* The limiter's first block is silent, so the very first volume needs no glide. */
        gain = atomic_load(&mixer->blocks_played) ? glide(mixer->gain, gain, VOLUME_SECONDS) : gain;
        for (int i = 0; i < BLOCK_FRAMES; i++) {
            float now = mix(mixer->gain, gain, (float)(i + 1) / BLOCK_FRAMES);
            block->ears[0][i] *= now;
            block->ears[1][i] *= now;
        }
    }
    mixer->gain = gain;
    atomic_fetch_add(&mixer->blocks_played, 1);
}

void mixer_fill(Mixer *mixer, float *samples, size_t frame_count) {
    if (atomic_load(&mixer->spare) & FRESH) {
        mixer->reading = atomic_exchange(&mixer->spare, mixer->reading) & ~FRESH;
    }
    for (size_t i = 0; i < frame_count; i++) {
        if (mixer->frames_left == 0) {
            play_block(mixer, &mixer->scores[mixer->reading]);
            mixer->frames_left = BLOCK_FRAMES;
        }
        size_t frame = BLOCK_FRAMES - mixer->frames_left--;
        samples[2 * i] = mixer->block.ears[0][frame];
        samples[2 * i + 1] = mixer->block.ears[1][frame];
    }
}
