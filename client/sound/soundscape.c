#include "client/sound/soundscape.h"

#include "common/world/hazard.h"

/* The first stroke of so many is the heavy one. */
#define PULSES_PER_BAR 4

static const Soundscape soundscape_catacombs = {.air = CUE_CRYPT_AIR,
                                                .noises = {CUE_BONES_SETTLING, CUE_CREAK, CUE_RUMBLE},
                                                .wind = 1,
                                                .reverb_seconds = 1.1F};
static const Soundscape soundscape_cistern = {.air = CUE_CISTERN_AIR,
                                              .noises = {CUE_DRIP, CUE_DRIP, CUE_PIPE_GROAN},
                                              .wind = .3F,
                                              .reverb_seconds = 2.4F};
static const Soundscape soundscape_foundry = {.air = CUE_FURNACE_AIR,
                                              .noises = {CUE_STEAM, CUE_CHAINS, CUE_RUMBLE},
                                              .pulse = CUE_HAMMER,
                                              .step = CUE_PLATE_STEP,
                                              .wind = .4F,
                                              .reverb_seconds = 1.5F};
static const Soundscape soundscape_hollow = {.air = CUE_HOLLOW_AIR,
                                             .noises = {CUE_FAR_CALL, CUE_WHISPERS, CUE_WHISPERS},
                                             .step = CUE_ASH_STEP,
                                             .wind = .15F,
                                             .reverb_seconds = .5F};

static const Soundscape *const soundscapes[STRATUM_COUNT] = {
    NULL,
#define STRATUM(id, name, word, ...) &soundscape_##word,
#include "common/content/strata.def"
#undef STRATUM
};

const Soundscape *soundscape_of(const View *view) {
    return soundscapes[maze_stratum(view->terrain.maze, view->body.position.depth)];
}

Cue soundscape_step(Maze *maze, Position place, Cue usual) {
    const Soundscape *soundscape = soundscapes[maze_stratum(maze, place.depth)];
    if (usual == CUE_NONE || !soundscape) {
        return usual;
    }
    if (hazard_is_flooded(maze, place)) {
        return CUE_SPLASH;
    }
    return usual == CUE_STEP && soundscape->step != CUE_NONE ? soundscape->step : usual;
}

int soundscape_pulse_ticks(const View *view) {
    const Soundscape *soundscape = soundscape_of(view);
    return soundscape && soundscape->pulse != CUE_NONE
               ? hazard_row(view->terrain.maze, view->body.position.depth)->strike_beats * BEAT_TICKS
               : 0;
}

void soundscape_play(const Soundscape *soundscape, const View *view, Tick elapsed, VoicePool *pool) {
    voice_pool_play(pool, (PlayRequest){.cue = soundscape->air});
    int period = soundscape_pulse_ticks(view);
    Tick tick = view->terrain.tick;
    if (period > 0 && tick % period < elapsed) {
        bool is_heavy = tick / period % PULSES_PER_BAR == 0;
        voice_pool_play(pool, (PlayRequest){.cue = soundscape->pulse,
                                            .gain = is_heavy ? 1 : .55F,
                                            .pitch = is_heavy ? 1 : 1.19F});
    }
}
