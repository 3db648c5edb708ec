#include "client/sound/score.h"

#include "common/base/hash.h"
#include "common/base/util.h"

#include <math.h>
#include <string.h>

#define SCALE_DEGREES 7

/* A part comes in over this much danger. */
#define ENTRY_SPAN .2F
#define QUICKENING .22F

/* Each part is softer for those that join it, so that warnings are still heard in a fight. */
#define SOFTENING 1.1F

typedef struct Part {
    Cue instrument;
    const char *steps;
    bool is_tune;
    int octave;
    float gain; /* 0 means 1. */
    float right, danger;
} Part;

typedef struct ThemeRow {
    float step_seconds;
    uint32_t bar_steps;
    int8_t scale[SCALE_DEGREES];
    const char *chords[2]; /* The roots under the tune as it is written, and under an improvised one. */
    bool rests;            /* While all is calm it leaves silences, in which the maze can be heard. */
    Part parts[THEME_PARTS];
} ThemeRow;

static const ThemeRow themes[MUSIC_THEME_COUNT] = {
#define THEME(id, ...) [THEME_##id] = {__VA_ARGS__},
#include "client/sound/themes.def"
};

typedef enum PhraseKind { PHRASE_PLAIN, PHRASE_IMPROVISED, PHRASE_TUNELESS, PHRASE_SILENT } PhraseKind;

/* A theme opens with its tune, and comes back to it after every five other phrases. */
static PhraseKind phrase_kind(const ThemeRow *row, uint64_t seed, uint32_t phrase) {
    static const PhraseKind others[] = {PHRASE_IMPROVISED, PHRASE_IMPROVISED, PHRASE_TUNELESS, PHRASE_SILENT,
                                        PHRASE_SILENT};
    return phrase % 6 == 0 ? PHRASE_PLAIN
                           : others[hash_add(seed, phrase) % (row->rests ? COUNT_OF(others) : 3)];
}

static int degree_of(char written) {
    return written == 'a' ? -1 : written - '0';
}

static int semitones_of(const ThemeRow *row, int degree) {
    int above = degree + SCALE_DEGREES;
    return row->scale[above % SCALE_DEGREES] + 12 * (above / SCALE_DEGREES - 1);
}

/* The tune keeps its rhythm and its outline, moved up or down, and each note goes to the nearest of the
 * chord.
 */
static int improvise(int degree, int root, uint64_t roll) {
    int wanted = degree + (int)(roll % 5) - 2;
    while ((wanted - root + 2 * SCALE_DEGREES) % SCALE_DEGREES % 2 != 0 ||
           (wanted - root + 2 * SCALE_DEGREES) % SCALE_DEGREES == 6) {
        wanted++;
    }
    return wanted;
}

float score_step_seconds(MusicTheme theme, float danger) {
    return themes[theme].step_seconds / (1 + QUICKENING * danger);
}

size_t score_notes(MusicTheme theme, uint64_t seed, uint32_t step, float danger, Note notes[THEME_PARTS]) {
    const ThemeRow *row = &themes[theme];
    uint32_t bar = step / row->bar_steps;
    PhraseKind kind = phrase_kind(row, seed, bar / PHRASE_BARS);
    int root = degree_of(row->chords[kind == PHRASE_IMPROVISED][bar % PHRASE_BARS]);
    size_t count = 0;
    for (const Part *part = row->parts; part < row->parts + THEME_PARTS && part->steps; part++) {
        char written = part->steps[step % strlen(part->steps)];
        float calm_strength = kind == PHRASE_SILENT ? MIN(danger / DANGER_NEAR, 1) : 1;
        float strength = part->danger > 0 ? MIN(1 - (part->danger - danger) / ENTRY_SPAN, 1) : calm_strength;
        if (written == '.' || strength <= 0 || (part->is_tune && kind >= PHRASE_TUNELESS)) {
            continue;
        }
        int degree = degree_of(written);
        if (!part->is_tune) {
            /* The higher chords are played from below, so that the parts keep to their registers. */
            degree += root > 3 ? root - SCALE_DEGREES : root;
        } else if (kind == PHRASE_IMPROVISED) {
            degree = improvise(degree, root, hash_add(~seed, bar));
        }
        /* A player leans on the first beat, and never strikes twice alike. */
        float touch =
            step % row->bar_steps == 0 ? 1 : .7F + .02F * (float)(hash_add(seed + count, step) % 11);
        notes[count++] = (Note){
            part->instrument, semitones_of(row, degree) + 12 * part->octave,
            strength * touch * (part->gain > 0 ? part->gain : 1) / (1 + SOFTENING * danger), part->right};
    }
    return count;
}
