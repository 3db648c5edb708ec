#include "client/sound/mood.h"

#include "client/core/view_hall.h"
#include "client/sound/ambience.h"
#include "client/sound/soundscape.h"
#include "common/content/strata.h"

static const MusicTheme stratum_themes[STRATUM_COUNT] = {
    [STRATUM_NONE] = THEME_CATACOMBS,
#define STRATUM(id, ...) [STRATUM_##id] = THEME_##id,
#include "common/content/strata.def"
#undef STRATUM
};

static Mood mood_of_maze(const View *view) {
    const Journey *journey = &view->status.journey;
    Depth depth = view->body.position.depth;
    bool is_gloam_loose = journey->phase == JOURNEY_DEPTH && journey->gloam_seconds == 0;
    Mood mood = {.theme = stratum_themes[stratum_at(mode_rules(view->status.mode), depth)],
                 .key = ambience_key(view),
                 .danger = is_gloam_loose ? 1 : ambience_pressure(view)};
    int beat_ticks = soundscape_pulse_ticks(view);
    if (journey->hall == HALL_FIGHT) {
        mood.danger = DANGER_WARDEN;
        beat_ticks = thing_row(hall_warden(depth))->warden.beat_ticks;
    } else if (hall_holds(view->body.position)) {
        mood.danger = 0;
    }
    if (beat_ticks > 0) {
        mood.beat_seconds = (float)beat_ticks / TICKS_PER_SECOND;
        mood.seconds_into_beat = (float)(view->terrain.tick % beat_ticks) / TICKS_PER_SECOND;
    }
    return mood;
}

Mood mood_of_view(const View *view) {
    const Journey *journey = &view->status.journey;
    if (view->status.life == LIFE_DEAD) {
        return (Mood){.theme = view_is_home(view) ? THEME_WON : THEME_LOST};
    }
    if (journey->is_in_camp) {
        return (Mood){.theme = THEME_CAMP};
    }
    /* The ending has a tune of its own. */
    if (journey->hall >= HALL_ENDING && journey->depth == hall_last_depth()) {
        return (Mood){.theme = journey->hall == HALL_ENDING ? THEME_NONE : THEME_WON};
    }
    return mood_of_maze(view);
}
