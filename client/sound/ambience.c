#include "client/sound/ambience.h"

#include "client/sound/soundscape.h"

#define LONGEST_REVERB_SECONDS 2.4F
#define SHORTEST_GAP_TICKS TICKS_FROM_MS(1500)
#define LONGEST_GAP_TICKS TICKS_FROM_MS(7000)

/* Pressure is quick to come and slow to go. */
#define RISING_TICKS (2.5F * TICKS_PER_SECOND)
#define EASING_TICKS (6.F * TICKS_PER_SECOND)

/* A wave brings most of the pressure, and each hunter that is up and near adds some. */
#define WAVE_PRESSURE .7F
#define HUNTER_RANGE CELLS(8)
#define HUNTER_PRESSURE .25F
#define SHELTERED_SHARE .35F

/* The Gloam is felt this long before it comes, and then its bell goes on tolling. */
#define FOREBODING_SECONDS 30
#define TOLL_TICKS TICKS_FROM_MS(9000)

/* In semitones from D. Each depth has another note than the one before it. */
static const int8_t drone_notes[] = {0, -2, -4, -1, -5, -3, -6};

int ambience_key(const View *view) {
    return drone_notes[(MAX(view->body.position.depth, 1U) - 1U) % COUNT_OF(drone_notes)];
}

static void play_noise(Random *random, const Soundscape *soundscape, float gloom, VoicePool *pool) {
    Cue cue = CUE_DRIP;
    if (soundscape) {
        cue = soundscape->noises[random_below(random, COUNT_OF(soundscape->noises))];
    } else if (random_percent(random, (uint32_t)mix(15, 80, gloom))) {
        cue = random_percent(random, 50) ? CUE_CREAK : CUE_RUMBLE;
    }
    float gain = .7F + .3F * random_swing(random);
    voice_pool_play(pool, (PlayRequest){.cue = cue, .gain = gain, .right = random_swing(random)});
}

/* Wind and drips near the top give way to a drone, creaks and rumbles below, unless the stratum has sounds of
 * its own. */
static void play_maze(Ambience *ambience, const View *view, Tick elapsed, VoicePool *pool) {
    const Soundscape *soundscape = soundscape_of(view);
    unsigned below = MAX(view->body.position.depth, 1U) - 1U;
    float gloom = (float)below / (float)(below + 4);
    pool->mix_params.reverb_seconds =
        soundscape ? soundscape->reverb_seconds : mix(LEAST_REVERB_SECONDS, LONGEST_REVERB_SECONDS, gloom);
    if (soundscape) {
        soundscape_play(soundscape, view, elapsed, pool);
    }

    float semitones = (float)ambience_key(view);
    voice_pool_play(pool, (PlayRequest){.cue = CUE_DRONE,
                                        .gain = soundscape ? .7F : mix(.7F, 2, gloom),
                                        .pitch = exp2f(semitones / 12)});
    /* Two unrelated winds make a space, where one would sit in the middle of the head. */
    for (unsigned side = 0; side < 2; side++) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_WIND,
                                            .gain = soundscape ? soundscape->wind : mix(1, .7F, gloom),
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
        play_noise(&ambience->random, soundscape, gloom, pool);
    }
    ambience->next_noise =
        view->terrain.tick + random_between(&ambience->random, SHORTEST_GAP_TICKS, LONGEST_GAP_TICKS);
}

float ambience_pressure(const View *view) {
    const Journey *journey = &view->status.journey;
    float pressure = journey->is_wave ? WAVE_PRESSURE : 0;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (thing_is(seen->look.kind, CATEGORY_ENEMY) && seen->look.pose != POSE_ASLEEP &&
            seen->look.pose != POSE_SPENT && seen->look.pose != POSE_FROZEN &&
            position_within(view->body.position, seen->position, HUNTER_RANGE)) {
            pressure += HUNTER_PRESSURE;
        }
    }
    return MIN(pressure, 1) * (journey->is_sheltered ? SHELTERED_SHARE : 1);
}

static void play_pressure(Ambience *ambience, const View *view, Tick elapsed, VoicePool *pool) {
    ambience->pressure += CLAMP(ambience_pressure(view) - ambience->pressure, -(float)elapsed / EASING_TICKS,
                                (float)elapsed / RISING_TICKS);
    if (ambience->pressure > 0) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_PRESSURE,
                                            .gain = ambience->pressure,
                                            .pitch = mix(.94F, 1.06F, ambience->pressure)});
    }
    if (view->status.journey.is_wave && !ambience->is_wave) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_WAVE_COMING});
    }
}

static void play_dread(Ambience *ambience, const View *view, VoicePool *pool) {
    int seconds = view->status.journey.gloam_seconds;
    if (seconds < FOREBODING_SECONDS) {
        voice_pool_play(pool,
                        (PlayRequest){.cue = CUE_DREAD, .gain = 1 - (float)seconds / FOREBODING_SECONDS});
    }
    /* The first stroke is the event's. */
    if (seconds > 0) {
        ambience->next_toll = view->terrain.tick + TOLL_TICKS;
    } else if (view->terrain.tick >= ambience->next_toll) {
        ambience->next_toll = view->terrain.tick + TOLL_TICKS;
        voice_pool_play(pool, (PlayRequest){.cue = CUE_GLOAM_TOLL, .gain = .3F});
    }
}

void ambience_jump(Ambience *ambience, const View *view) {
    ambience->pressure = ambience_pressure(view);
    ambience->is_wave = view->status.journey.is_wave;
    ambience->next_toll = view->terrain.tick + TOLL_TICKS;
}

void ambience_update(Ambience *ambience, const View *view, Tick elapsed, VoicePool *pool) {
    const Journey *journey = &view->status.journey;
    if (journey->is_in_camp) {
        pool->mix_params.reverb_seconds = LEAST_REVERB_SECONDS;
        voice_pool_play(pool, (PlayRequest){.cue = CUE_CAMP_CALM});
        return;
    }
    play_maze(ambience, view, elapsed, pool);
    if (journey->phase == JOURNEY_DEPTH) {
        play_pressure(ambience, view, elapsed, pool);
        play_dread(ambience, view, pool);
    }
    ambience->is_wave = view->status.journey.is_wave;
}
