#include "client/sound/music.h"

#define FADE_SECONDS 1.2F

/* Danger is quick to be heard, and slow to be forgotten. */
#define RISING_SECONDS 1.5F
#define EASING_SECONDS 9.0F

static void play_note(Music *music, Note note) {
    MusicVoice *voice = music->voices;
    for (MusicVoice *other = voice; other < music->voices + MUSIC_VOICES; other++) {
        voice = other->seconds_left < voice->seconds_left ? other : voice;
    }
    *voice = (MusicVoice){synth_start(note.instrument, music->step),
                          exp2f((float)(note.semitones + music->mood.key) / 12), note.gain, note.right,
                          cue_seconds(note.instrument)};
}

/* The frame thread's clock is uneven, so only this share of a step's lateness is made up at once. */
#define CATCHING_UP .3F

static float seconds_to_next_step(const Mood *mood) {
    float seconds = score_step_seconds(mood->theme, mood->danger);
    if (mood->beat_seconds > 0) {
        seconds = mood->beat_seconds / ceilf(mood->beat_seconds / score_step_seconds(mood->theme, 0));
        seconds -= CATCHING_UP * remainderf(mood->seconds_into_beat, seconds);
    }
    return seconds;
}

static void keep_time(Music *music) {
    const Mood *mood = &music->mood;
    music->seconds_to_step -= BLOCK_SECONDS;
    if (music->seconds_to_step > 0) {
        return;
    }
    Note notes[THEME_PARTS];
    size_t count = score_notes(mood->theme, music->themes_begun, music->step, mood->danger, notes);
    for (size_t i = 0; i < count; i++) {
        play_note(music, notes[i]);
    }
    music->step++;
    music->seconds_to_step += seconds_to_next_step(mood);
}

static void follow(Music *music, Mood wanted, float wanted_gain) {
    Mood *mood = &music->mood;
    bool is_changing = wanted.theme != mood->theme || wanted.key != mood->key;
    if (is_changing && music->gain == 0) {
        *music = (Music){.mood = wanted, .themes_begun = music->themes_begun + 1};
        return;
    }
    float gain = is_changing || wanted.theme == THEME_NONE ? 0 : wanted_gain;
    float most = BLOCK_SECONDS / FADE_SECONDS;
    music->gain = CLAMP(gain, music->gain - most, music->gain + most);
    mood->danger = CLAMP(wanted.danger, mood->danger - BLOCK_SECONDS / EASING_SECONDS,
                         mood->danger + BLOCK_SECONDS / RISING_SECONDS);
    mood->beat_seconds = wanted.beat_seconds;
    mood->seconds_into_beat = wanted.seconds_into_beat;
}

bool music_render(Music *music, MusicParams wanted, AudioBlock *out, float send[BLOCK_FRAMES]) {
    follow(music, wanted.mood, wanted.gain);
    if (music->gain == 0) {
        return false;
    }
    keep_time(music);
    for (MusicVoice *voice = music->voices; voice < music->voices + MUSIC_VOICES; voice++) {
        if (voice->seconds_left <= 0) {
            continue;
        }
        voice->seconds_left -= BLOCK_SECONDS;
        float mono[BLOCK_FRAMES];
        synth_render(&voice->synth, voice->pitch, mono);
        float gain = voice->gain * music->gain;
        float reverb = voice->synth.patch->send;
        for (int i = 0; i < BLOCK_FRAMES; i++) {
            float sample = mono[i] * gain;
            out->ears[0][i] += sample * (1 - voice->right / 2);
            out->ears[1][i] += sample * (1 + voice->right / 2);
            send[i] += sample * reverb;
        }
    }
    return true;
}
