#include "client/sound/sound.h"

#include "client/sound/mood.h"
#include "client/sound/thing_sounds.h"
#include "client/sound/view_sounds.h"

#include <stdlib.h>

/* A squad mate's event is quieter than the player's own. */
#define MATE_GAIN .6F

struct Sound {
    Mixer *mixer;
    VoicePool pool;
    ViewSounds view_sounds;
};

/* With no `mate`, a mate's event plays `own`. With neither, the thing's own cue is played. */
static const struct {
    Cue own, mate;
} event_cues[EVENT_KIND_COUNT] = {
    [EVENT_MARK] = {.own = CUE_MARK},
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
    [EVENT_CAMP] = {CUE_CAMP, CUE_MATE_IN_CAMP},
    [EVENT_READY] = {.own = CUE_READY},
    [EVENT_LANDING] = {.own = CUE_LANDING},
    [EVENT_SNUFFED] = {.own = CUE_TORCH_SNUFFED},
    [EVENT_RELIT] = {.own = CUE_TORCH_RELIT},
    [EVENT_GATE] = {.own = CUE_GATE_UNSEALED},
    [EVENT_UNBARRED] = {.own = CUE_UNBARRED},
    [EVENT_GLOAM] = {.own = CUE_GLOAM_TOLL},
    [EVENT_WISP] = {CUE_WISP, CUE_MATE_WISP},
    [EVENT_RETURN] = {.own = CUE_RETURN},
    [EVENT_HALL] = {CUE_HALL_ENTERED, CUE_MATE_IN_CAMP},
    [EVENT_WARDEN] = {.own = CUE_WARDEN_WAKING},
    [EVENT_WARDEN_PHASE] = {.own = CUE_WARDEN_WAKING},
    [EVENT_WARDEN_DOWN] = {.own = CUE_WARDEN_DOWN},
    [EVENT_VICTORY] = {.own = CUE_WARDEN_EXPOSED},
    [EVENT_HOMECOMING] = {.own = CUE_DAWN_HORNS},
    [EVENT_RISE] = {.own = CUE_RISE},
};

static const Cue click_cues[CLICK_COUNT] = {
    [CLICK_MOVE] = CUE_MENU_MOVE,     [CLICK_ACCEPT] = CUE_MENU_ACCEPT, [CLICK_BACK] = CUE_MENU_BACK,
    [CLICK_REFUSE] = CUE_MENU_REFUSE, [CLICK_CHAT] = CUE_CHAT,
};

Sound *sound_create(void) {
    Sound *sound = allocate(1, sizeof *sound);
    sound->mixer = mixer_create();
    sound->pool.acoustics.paths = path_search_create(2 * PATH_MARGIN + 1);
    sound->pool.mix_params.reverb_seconds = LEAST_REVERB_SECONDS;
    sound_set_volumes(sound, (Volumes){.all = 1, .effects = 1, .ambience = 1});
    return sound;
}

void sound_destroy(Sound *sound) {
    if (sound) {
        path_search_destroy(sound->pool.acoustics.paths);
        mixer_destroy(sound->mixer);
        free(sound);
    }
}

static void update(Sound *sound, const View *view, Mood mood) {
    sound->pool.now = mixer_seconds(sound->mixer);
    view_sounds_update(&sound->view_sounds, view, &sound->pool);
    sound->pool.mix_params.music.mood = mood;
    mixer_submit(sound->mixer, &sound->pool.mix_params);
}

void sound_update(Sound *sound, const View *view) {
    update(sound, view, view ? mood_of_view(view) : (Mood){.theme = THEME_NONE});
}

void sound_play_title(Sound *sound) {
    update(sound, NULL, (Mood){.theme = THEME_TITLE});
}

const Captions *sound_captions(const Sound *sound) {
    return &sound->pool.captions;
}

static void announce(Sound *sound, Cue cue, float gain) {
    sound->pool.now = mixer_seconds(sound->mixer);
    voice_pool_announce(&sound->pool, cue, gain);
    mixer_submit(sound->mixer, &sound->pool.mix_params);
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

/* Squared, so that a slider's steps sound about even. */
static float gain_of(float volume) {
    return volume > 0 ? MIN(volume * volume, 1) : 0;
}

void sound_set_volumes(Sound *sound, Volumes volumes) {
    MixParams *mix_params = &sound->pool.mix_params;
    mix_params->gain = gain_of(volumes.all);
    mix_params->group_gains[GROUP_EFFECTS] = gain_of(volumes.effects);
    mix_params->group_gains[GROUP_AMBIENCE] = gain_of(volumes.ambience);
    mix_params->music.gain = gain_of(volumes.music);
    mixer_submit(sound->mixer, mix_params);
}

void sound_fill(Sound *sound, float *samples, size_t frame_count) {
    mixer_fill(sound->mixer, samples, frame_count);
}
