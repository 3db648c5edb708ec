#include "client/sound/synth.h"

typedef int32_t LaneInts __attribute__((vector_size(sizeof(Lanes))));

#define HIGHEST_HZ 10000.0F
#define LONGEST_SECONDS 60.0F

/* Not a whole number, so that a bell's overtones fall between the harmonics. */
#define OVERTONE_RATIO 1.41F

/* What each layer does during one block. */
typedef struct LayerSettings {
    LaneBits step, overtone_step;
    Lanes sine, clang, saw, noise; /* How much of each goes in. */
    Lanes tuning, damping;         /* Of the filter. */
    Lanes level;
} LayerSettings;

/* From -1 to 1 over a turn. */
static Lanes lanes_ramp(LaneBits phase) {
    return __builtin_convertvector((LaneInts)phase, Lanes) * 0x1p-31F;
}

static Lanes lanes_abs(Lanes value) {
    return (Lanes)((LaneBits)value & 0x7fffffffU);
}

/* A parabola, bent to within 0.1% of a sine. */
static Lanes lanes_sine(LaneBits phase) {
    Lanes ramp = lanes_ramp(phase);
    Lanes arch = 4 * ramp * (1 - lanes_abs(ramp));
    return arch * (.775F + .225F * lanes_abs(arch));
}

static uint32_t phase_step(float hz) {
    return (uint32_t)(hz * (0x1p32F / SOUND_RATE));
}

static float drift_next(SmoothNoise *drift, float hz, Random *random) {
    drift->share += hz * BLOCK_SECONDS;
    if (drift->share >= 1) {
        *drift = (SmoothNoise){drift->to, random_swing(random), 0};
    }
    return mix(drift->from, drift->to, drift->share * drift->share * (3 - 2 * drift->share));
}

Synth synth_start(Cue cue, uint64_t seed) {
    Synth synth = {.patch = cue_patch(cue), .random = {seed}};
    SmoothNoise *drifts[] = {&synth.pitch, &synth.vowel, &synth.loudness};
    for (size_t i = 0; i < COUNT_OF(drifts); i++) {
        *drifts[i] = (SmoothNoise){0, random_swing(&synth.random), (float)i / 3};
    }
    for (int i = 0; i < CUE_LAYERS; i++) {
        synth.noise[i] = (uint32_t)random_next(&synth.random);
    }
    return synth;
}

static float envelope(const SynthLayer *layer, float time) {
    if (time < layer->attack) {
        return time / layer->attack;
    }
    float left = layer->decay > 0 ? MAX(1 - (time - layer->attack) / layer->decay, 0) : 1;
    return left * left * left;
}

/* Most of a slide happens early, while the layer is still loud. */
static float slide(const SynthLayer *layer, float time) {
    float left = MAX(1 - time / (layer->attack + layer->decay), 0);
    return mix(layer->end_hz, layer->hz, layer->attack > layer->decay ? left : left * left * left);
}

static void tune_filter(LayerSettings *settings, int lane, float hz, float q) {
    float angle = MIN(hz, HIGHEST_HZ) * (HALF_TURN / SOUND_RATE);
    settings->tuning[lane] = angle + angle * angle * angle / 3; /* Its tangent. */
    settings->damping[lane] = 1 / q;
}

/* Most pops are small. A trace of noise between them keeps the filter from the slow, denormal numbers. */
static float next_pop(const SynthLayer *layer, Random *random) {
    if (fabsf(random_swing(random)) >= layer->pops_hz * BLOCK_SECONDS) {
        return 1e-6F;
    }
    float size = random_swing(random);
    return mix(.4F, 1, size * size);
}

static LayerSettings next_settings(Synth *synth, float pitch) {
    const Modulation *modulation = &synth->patch->modulation;
    float vowel = modulation->vowel * drift_next(&synth->vowel, modulation->hz, &synth->random);
    float hush =
        modulation->level * (.4F + .9F * drift_next(&synth->loudness, modulation->hz, &synth->random));
    float loudness = 1 - CLAMP(hush, 0, 1);
    float bent =
        pitch * (1 + modulation->pitch * drift_next(&synth->pitch, modulation->hz * .7F, &synth->random));
    Lanes flutter = .6F + .4F * lanes_sine(synth->flutter_phase);
    LayerSettings settings = {0};
    for (int i = 0; i < CUE_LAYERS; i++) {
        const SynthLayer *layer = &synth->patch->layers[i];
        float time = synth->age - layer->start;
        if (layer->level == 0 || time <= 0) {
            continue;
        }
        float strength = envelope(layer, time);
        float hz = MIN(slide(layer, time) * bent, HIGHEST_HZ);
        settings.step[i] = phase_step(hz);
        settings.level[i] = layer->level * strength * loudness * (layer->flutter_hz > 0 ? flutter[i] : 1);
        synth->flutter_phase[i] += phase_step(layer->flutter_hz * pitch * BLOCK_FRAMES);
        if (layer->wave == WAVE_NOISE) {
            tune_filter(&settings, i, hz, layer->q);
            /* A narrow band passes less of the noise, so feed it more. */
            settings.noise[i] = sqrtf(.09F * settings.damping[i] / settings.tuning[i]);
        } else if (layer->wave == WAVE_CRACKLE) {
            tune_filter(&settings, i, hz, layer->q);
            /* One block of noise strikes the filter, to about the same height whatever its pitch. */
            settings.noise[i] =
                next_pop(layer, &synth->random) *
                MAX(.12F / settings.tuning[i], sqrtf(.3F * settings.damping[i] / settings.tuning[i]));
        } else if (layer->wave == WAVE_REED) {
            /* Neighbouring resonances move apart, as they do between vowels. */
            float formant_hz = layer->formant_hz * (1 + pitch) / 2 * (i % 2 ? 1 - vowel : 1 + vowel);
            tune_filter(&settings, i, formant_hz, layer->q);
            settings.saw[i] = 2 * settings.damping[i];
        } else {
            settings.sine[i] = 1;
            settings.clang[i] = layer->wave == WAVE_BELL ? (.08F + .3F * strength) * 0x1p32F : 0;
            settings.overtone_step[i] = phase_step(hz * OVERTONE_RATIO);
        }
    }
    return settings;
}

void synth_render(Synth *synth, float pitch, float out[BLOCK_FRAMES]) {
    synth->age = MIN(synth->age + BLOCK_SECONDS, LONGEST_SECONDS);
    LayerSettings settings = next_settings(synth, pitch);
    Synth now = *synth;
    Lanes rise = (settings.level - now.level) / BLOCK_FRAMES;

    /* A state-variable filter with trapezoidal integration, which stays stable while it is swept. */
    Lanes keep = 1 / (1 + settings.tuning * (settings.tuning + settings.damping));
    Lanes feed = settings.tuning * keep;
    Lanes feed_low = settings.tuning * feed;
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        now.phase += settings.step;
        now.overtone_phase += settings.overtone_step;
        now.noise = now.noise * 1664525U + 1013904223U;
        LaneInts clang = __builtin_convertvector(lanes_sine(now.overtone_phase) * settings.clang, LaneInts);
        Lanes rough = lanes_ramp(now.phase) * settings.saw + lanes_ramp(now.noise) * settings.noise - now.low;
        Lanes band = keep * now.band + feed * rough;
        now.low += 2 * (feed * now.band + feed_low * rough);
        now.band = 2 * band - now.band;
        now.level += rise;
        Lanes layers = (lanes_sine(now.phase + (LaneBits)clang) * settings.sine + band) * now.level;
        out[i] = (layers[0] + layers[1]) + (layers[2] + layers[3]);
    }
    now.level = settings.level;
    *synth = now;
}
