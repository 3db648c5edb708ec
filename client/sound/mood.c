#include "client/sound/mood.h"

#include "client/core/view_hall.h"
#include "client/sound/ambience.h"
#include "common/content/strata.h"

static const MusicTheme stratum_themes[STRATUM_COUNT] = {
    [STRATUM_NONE] = THEME_CATACOMBS,
#define STRATUM(id, ...) [STRATUM_##id] = THEME_##id,
#include "common/content/strata.def"
#undef STRATUM
};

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
    bool is_desperate =
        journey->hall == HALL_FIGHT || (journey->phase == JOURNEY_DEPTH && journey->gloam_seconds == 0);
    return (Mood){stratum_themes[stratum_at(mode_rules(view->status.mode), view->body.position.depth)],
                  ambience_key(view), is_desperate ? 1 : ambience_pressure(view)};
}
