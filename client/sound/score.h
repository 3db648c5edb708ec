/* Composes the music: which notes begin at each step of a theme. The same question always has the same
 * answer.
 *
 * A part is a string with a character for each step, which repeats. A dot is a rest, a digit is that many
 * degrees up the scale, and "a" is one down. A tune counts from the keynote, and any other part from the root
 * of the bar's chord. */
#pragma once

#include "client/sound/cues.h"

#include <stddef.h>
#include <stdint.h>

#define THEME_PARTS 8
#define PHRASE_BARS 4

/* The danger at which each kind of part is at its full strength. */
#define DANGER_NEAR .25F
#define DANGER_FIGHT .7F
#define DANGER_WARDEN 1.5F

typedef enum MusicTheme {
    THEME_NONE,
#define THEME(id, ...) THEME_##id,
#include "client/sound/themes.def"
    MUSIC_THEME_COUNT
} MusicTheme;

typedef struct Note {
    Cue instrument;
    int semitones; /* From the instrument's own note. */
    float gain, right;
} Note;

/* Danger quickens it. */
float score_step_seconds(MusicTheme theme, float danger);

/* Returns how many notes begin. `seed` picks the variations. */
size_t score_notes(MusicTheme theme, uint64_t seed, uint32_t step, float danger, Note notes[THEME_PARTS]);
