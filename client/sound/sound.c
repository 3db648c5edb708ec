#include "client/sound/sound.h"

#include "client/sound/ambience.h"
#include "client/sound/hero_sounds.h"
#include "client/sound/thing_sounds.h"
#include "client/sound/world_sounds.h"

#include <stdlib.h>

/* News of a squad mate is quieter than the same news of oneself. */
#define MATE_GAIN .6F

struct Sound {
    Mixer *mixer;
    Voices voices;
    HeroSounds hero;
    WorldSounds world;
    Ambience ambience;
    bool has_view;
    uint32_t arrivals;
    Tick tick;
};

static const struct {
    Cue own,
        mate; /* With no cue of its own, a mate's news uses the same. With neither, the thing's is played. */
} event_cues[EVENT_KIND_COUNT] = {
    [EVENT_JOINED] = {.own = CUE_JOINED},
    [EVENT_LEFT] = {.own = CUE_LEFT},
    [EVENT_HIT] = {.own = CUE_HIT},
    [EVENT_DAMAGE] = {.own = CUE_HURT},
    [EVENT_KILL] = {.own = CUE_KILL},
    [EVENT_BANISH] = {.own = CUE_BANISH},
    [EVENT_LEVEL] = {.own = CUE_LEVEL},
    [EVENT_FALL] = {CUE_FALL, CUE_MATE_FALL},
    [EVENT_REVIVAL] = {.own = CUE_REVIVAL},
    [EVENT_DEATH] = {CUE_GAME_OVER, CUE_MATE_DEATH},
    [EVENT_RESTART] = {CUE_ARRIVAL, CUE_JOINED},
    [EVENT_ROUND] = {.own = CUE_ARRIVAL},
    [EVENT_TRAP_NOTICED] = {.own = CUE_TRAP_NOTICED},
    [EVENT_TRAP_DISARMED] = {.own = CUE_TRAP_DISARMED},
};

static const Cue click_cues[CLICK_COUNT] = {
    [CLICK_MOVE] = CUE_MENU_MOVE,     [CLICK_ACCEPT] = CUE_MENU_ACCEPT, [CLICK_BACK] = CUE_MENU_BACK,
    [CLICK_REFUSE] = CUE_MENU_REFUSE, [CLICK_CHAT] = CUE_CHAT,
};

Sound *sound_create(void) {
    Sound *sound = allocate(1, sizeof *sound);
    sound->mixer = mixer_create();
    sound->voices.acoustics = acoustics_create();
    sound->voices.score.reverb_seconds = AMBIENCE_LEAST_REVERB_SECONDS;
    sound_set_volume(sound, 1);
    return sound;
}

void sound_destroy(Sound *sound) {
    if (sound) {
        acoustics_destroy(&sound->voices.acoustics);
        mixer_destroy(sound->mixer);
        free(sound);
    }
}

static void hear_view(Sound *sound, const View *view) {
    /* After a jump in place or time, what differs from the last view did not just happen. */
    if (!sound->has_view || view->arrivals != sound->arrivals ||
        llabs(view->terrain.tick - sound->tick) > TICKS_PER_SECOND) {
        sound->hero = hero_sounds_start(view);
        sound->world = (WorldSounds){0};
    }
    sound->arrivals = view->arrivals;
    sound->tick = view->terrain.tick;
    voices_begin_frame(&sound->voices, view);
    ambience_update(&sound->ambience, view, &sound->voices);
    hero_sounds_update(&sound->hero, view, &sound->voices);
    world_sounds_update(&sound->world, view, &sound->voices);
    voices_end_frame(&sound->voices);
}

void sound_update(Sound *sound, const View *view) {
    sound->voices.now = mixer_seconds(sound->mixer);
    if (view) {
        hear_view(sound, view);
    } else {
        voices_hush(&sound->voices);
    }
    sound->has_view = view != NULL;
    mixer_submit(sound->mixer, &sound->voices.score);
}

static void announce(Sound *sound, Cue cue, float gain) {
    sound->voices.now = mixer_seconds(sound->mixer);
    voices_announce(&sound->voices, cue, gain);
    mixer_submit(sound->mixer, &sound->voices.score);
}

void sound_event(Sound *sound, const Event *event) {
    bool is_mate = event->name[0] != '\0';
    Cue cue = is_mate ? event_cues[event->kind].mate : CUE_NONE;
    cue = cue != CUE_NONE ? cue : event_cues[event->kind].own;
    announce(sound, cue != CUE_NONE ? cue : thing_sounds(event->thing)->use, is_mate ? MATE_GAIN : 1);
}

void sound_click(Sound *sound, Click click) {
    announce(sound, click_cues[click], 1);
}

void sound_set_volume(Sound *sound, float volume) {
    /* Squared, so that the slider's steps sound about even. */
    volume = volume > 0 ? MIN(volume, 1) : 0;
    sound->voices.score.gain = volume * volume;
    mixer_submit(sound->mixer, &sound->voices.score);
}

void sound_fill(Sound *sound, float *samples, size_t frame_count) {
    mixer_fill(sound->mixer, samples, frame_count);
}
