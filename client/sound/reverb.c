#include "client/sound/reverb.h"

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

void reverb_render(Reverb *reverb, float seconds, const float in[BLOCK_FRAMES], Block *out) {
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
