#include "client/sound/voices.h"

#define FAINTEST_GAIN .004F

/* A newcomer must beat a voice by this much, so that two near equals do not keep trading it. */
#define STEAL_MARGIN 1.3F

/* The same news twice within this time is played once, and not twice as loud. */
#define REPEAT_SECONDS .05

/* What a note of one's own counts for, beside the same from somebody at arm's length. */
#define OWN_URGENCY 8

static bool has_place(const Note *note) {
    return note->place.depth != 0;
}

static Bearing bearing_of(const Voices *voices, const Note *note) {
    const Recipe *recipe = cue_recipe(note->cue);
    Bearing bearing = has_place(note) ? acoustics_bearing(&voices->acoustics, recipe, note->place)
                                      : (Bearing){1, note->right, 0, 0, recipe->echo};
    bearing.gain *= note->gain;
    bearing.echo *= note->gain;
    return bearing;
}

static float worth(const Note *note, float gain) {
    return gain * cue_recipe(note->cue)->urgency * (has_place(note) ? 1 : OWN_URGENCY);
}

/* Negative for a free voice, and the more so the longer it has had to fade out. */
static float voice_worth(const Voices *voices, int voice) {
    const Claim *claim = &voices->claims[voice];
    const Part *part = &voices->score.parts[voice];
    float age = (float)(voices->now - claim->start);
    if (part->cue == CUE_NONE || age >= claim->seconds) {
        return part->cue == CUE_NONE ? -age : claim->seconds - age;
    }
    float left = 1 - age / claim->seconds;
    return worth(&claim->note, part->bearing.gain) * left * left;
}

static void release(Voices *voices, int voice) {
    if (voices->score.parts[voice].cue != CUE_NONE) {
        voices->score.parts[voice].cue = CUE_NONE;
        voices->claims[voice] = (Claim){.start = voices->now};
    }
}

/* A held note keeps its owner's pitch for as long as the owner lasts. */
static float pitch_of(const Note *note, uint64_t seed) {
    return note->pitch * (1 + cue_recipe(note->cue)->variety * random_swing(&(Random){seed}));
}

static bool renew(Voices *voices, const Note *note) {
    for (int i = 0; i < VOICE_COUNT; i++) {
        Claim *claim = &voices->claims[i];
        if (claim->note.cue == note->cue && claim->note.owner == note->owner) {
            claim->note = *note;
            claim->renewed = true;
            voices->score.parts[i].pitch = pitch_of(note, note->owner);
            return true;
        }
    }
    return false;
}

static void start(Voices *voices, const Note *note, bool outlasts_world) {
    float open_gain =
        has_place(note) ? acoustics_open_gain(&voices->acoustics, cue_recipe(note->cue), note->place) : 1;
    if (open_gain * note->gain < FAINTEST_GAIN) {
        return;
    }
    int weakest = 0;
    float least = INFINITY;
    for (int i = 0; i < VOICE_COUNT; i++) {
        float candidate = voice_worth(voices, i) * STEAL_MARGIN;
        if (candidate < least) {
            least = candidate;
            weakest = i;
        }
    }
    if (worth(note, open_gain * note->gain) <= least) {
        return;
    }
    Bearing bearing = bearing_of(voices, note);
    if (bearing.gain < FAINTEST_GAIN || worth(note, bearing.gain) <= least) {
        return;
    }
    float seconds = cue_seconds(note->cue);
    uint32_t serial = ++voices->serial;
    voices->claims[weakest] = (Claim){*note, voices->now, seconds, true, outlasts_world};
    voices->score.parts[weakest] =
        (Part){serial, note->cue, pitch_of(note, isinf(seconds) ? note->owner : serial), bearing};
}

void voices_play(Voices *voices, Note note) {
    note.gain = note.gain > 0 ? note.gain : 1;
    note.pitch = note.pitch > 0 ? note.pitch : 1;
    if (!isinf(cue_seconds(note.cue)) || !renew(voices, &note)) {
        start(voices, &note, false);
    }
}

void voices_announce(Voices *voices, Cue cue, float gain) {
    for (const Claim *claim = voices->claims; claim < voices->claims + VOICE_COUNT; claim++) {
        if (claim->note.cue == cue && voices->now - claim->start < REPEAT_SECONDS) {
            return;
        }
    }
    start(voices, &(Note){.cue = cue, .gain = gain, .pitch = 1}, true);
}

void voices_begin_frame(Voices *voices, const View *view) {
    acoustics_update(&voices->acoustics, view);
    for (int i = 0; i < VOICE_COUNT; i++) {
        voices->claims[i].renewed = false;
    }
}

void voices_end_frame(Voices *voices) {
    for (int i = 0; i < VOICE_COUNT; i++) {
        const Claim *claim = &voices->claims[i];
        Part *part = &voices->score.parts[i];
        if (voices->now - claim->start >= claim->seconds) {
            continue;
        }
        part->bearing = bearing_of(voices, &claim->note);
        if (part->bearing.gain == 0 || (isinf(claim->seconds) && !claim->renewed)) {
            release(voices, i);
        }
    }
}

void voices_hush(Voices *voices) {
    for (int i = 0; i < VOICE_COUNT; i++) {
        if (!voices->claims[i].outlasts_world) {
            release(voices, i);
        }
    }
}
