#include "client/sound/mood.h"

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
        return (Mood){.theme = THEME_LOST};
    }
    if (journey->is_in_camp) {
        return (Mood){.theme = THEME_CAMP};
    }
    bool is_gloam_loose = journey->phase == JOURNEY_DEPTH && journey->gloam_seconds == 0;
    return (Mood){stratum_themes[stratum_at(mode_rules(view->status.mode), view->body.position.depth)],
                  ambience_key(view), is_gloam_loose ? 1 : ambience_pressure(view)};
}
