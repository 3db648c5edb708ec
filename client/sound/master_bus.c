#include "client/sound/master_bus.h"

/* Primes, so that echoes seldom coincide. Each is longer than a block, so a block can be read at once. */
static const uint32_t lengths[REVERB_LINES] = {659, 971, 1327, 1699, 2129, 2647, 3221, 3877};

#define OUTPUT_GAIN .65F

/* Bass below about 120 Hz stays out, or it would turn to mud. */
#define BASS_SHARE .016F

/* Hadamard's transform: every line reaches every other, and the energy grows exactly eightfold. */
static void scatter(float lines[REVERB_LINES][BLOCK_FRAMES]) {
    for (int span = 1; span < REVERB_LINES; span *= 2) {
        for (int line = 0; line < REVERB_LINES; line++) {
            if (line & span) {
                continue;
            }
            for (int i = 0; i < BLOCK_FRAMES; i++) {
                float other = lines[line + span][i];
                lines[line + span][i] = lines[line][i] - other;
                lines[line][i] += other;
            }
        }
    }
}

static void reverb_render(Reverb *reverb, float seconds, const float in[BLOCK_FRAMES], AudioBlock *out) {
    float heard[REVERB_LINES][BLOCK_FRAMES];
    for (int line = 0; line < REVERB_LINES; line++) {
        float loss = exp2f(-10 * (float)lengths[line] / (seconds * SOUND_RATE)) / sqrtf(REVERB_LINES);
        float dulled = reverb->dulled[line];
        for (uint32_t i = 0; i < BLOCK_FRAMES; i++) {
            dulled = .4F * dulled +
                     .6F * reverb->lines[line][(reverb->cursor + i - lengths[line]) % REVERB_LINE_FRAMES];
            heard[line][i] = dulled * loss;
        }
        reverb->dulled[line] = dulled;
    }
    scatter(heard);

    float fresh[BLOCK_FRAMES];
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        reverb->bass = mix(reverb->bass, in[i] + DENORMAL_GUARD, BASS_SHARE);
        fresh[i] = in[i] - reverb->bass + DENORMAL_GUARD;
        out->ears[0][i] += heard[1][i] * OUTPUT_GAIN;
        out->ears[1][i] += heard[2][i] * OUTPUT_GAIN;
    }
    for (int line = 0; line < REVERB_LINES; line++) {
        for (uint32_t i = 0; i < BLOCK_FRAMES; i++) {
            reverb->lines[line][reverb->cursor + i] = heard[line][i] + fresh[i];
        }
    }
    reverb->cursor = (reverb->cursor + BLOCK_FRAMES) % REVERB_LINE_FRAMES;
}

/* Peaks pass untouched up to the knee, and then bend toward the ceiling. */
#define KNEE .6F
#define CEILING .9F
#define RELEASE_SECONDS .18F

static float cut_for(const AudioBlock *block) {
    float peak = 0;
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        peak = MAX(peak, MAX(fabsf(block->ears[0][i]), fabsf(block->ears[1][i])));
    }
    return peak > KNEE ? 1 - mix(KNEE, CEILING, tanhf((peak - KNEE) / (CEILING - KNEE))) / peak : 0;
}

void master_bus_render(MasterBus *bus, float reverb_seconds, float gain, const float send[BLOCK_FRAMES],
                       AudioBlock *block) {
    reverb_render(&bus->reverb, reverb_seconds, send, block);
    Limiter *limiter = &bus->limiter;
    AudioBlock next = *block;
    float next_cut = cut_for(&next);
    /* Both ends of the ramp cut the waiting block enough, so all of it does. */
    float cut = MAX(glide(limiter->cut, 0, RELEASE_SECONDS), MAX(limiter->waiting_cut, next_cut));
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < BLOCK_FRAMES; i++) {
            block->ears[side][i] =
                limiter->waiting.ears[side][i] * (1 - ramp(limiter->cut, cut, i)) * ramp(bus->gain, gain, i);
        }
    }
    *limiter = (Limiter){next, next_cut, cut};
}
