#include "client/sound/ambience.h"

#define LONGEST_REVERB_SECONDS 2.4F
#define SHORTEST_GAP_TICKS TICKS_FROM_MS(1500)
#define LONGEST_GAP_TICKS TICKS_FROM_MS(7000)

/* In semitones from D. Each depth has another note than the one before it. */
static const int8_t drone_notes[] = {0, -2, -4, -1, -5, -3, -6};

static void play_noise(Random *random, float gloom, Voices *voices) {
    Cue cue = CUE_DRIP;
    if (random_percent(random, (uint32_t)mix(15, 80, gloom))) {
        cue = random_percent(random, 50) ? CUE_CREAK : CUE_RUMBLE;
    }
    float gain = .7F + .3F * random_swing(random);
    voices_play(voices, (Note){.cue = cue, .gain = gain, .right = random_swing(random)});
}

void ambience_update(Ambience *ambience, const View *view, Voices *voices) {
    unsigned below = MAX(view->body.position.depth, 1U) - 1U;
    float gloom = (float)below / (float)(below + 4);
    voices->score.reverb_seconds = mix(AMBIENCE_LEAST_REVERB_SECONDS, LONGEST_REVERB_SECONDS, gloom);

    float semitones = drone_notes[below % COUNT_OF(drone_notes)];
    voices_play(voices, (Note){.cue = CUE_DRONE, .gain = mix(.7F, 2, gloom), .pitch = exp2f(semitones / 12)});
    /* Two unrelated winds make a space, where one would sit in the middle of the head. */
    for (unsigned side = 0; side < 2; side++) {
        voices_play(voices, (Note){.cue = CUE_WIND,
                                   .gain = mix(1, .7F, gloom),
                                   .pitch = mix(1, .5F, gloom),
                                   .right = side ? .9F : -.9F,
                                   .owner = side});
    }

    Tick wait = ambience->next_noise - view->terrain.tick;
    if (wait > 0 && wait <= LONGEST_GAP_TICKS) {
        return;
    }
    /* After a jump of the clock, only the next wait is drawn. */
    if (wait <= 0 && wait > -TICKS_PER_SECOND) {
        play_noise(&ambience->random, gloom, voices);
    }
    ambience->next_noise =
        view->terrain.tick + random_between(&ambience->random, SHORTEST_GAP_TICKS, LONGEST_GAP_TICKS);
}
