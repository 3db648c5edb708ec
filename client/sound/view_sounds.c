#include "client/sound/view_sounds.h"

#include "client/sound/bells.h"

#include <stdlib.h>

void view_sounds_update(ViewSounds *sounds, const View *view, VoicePool *pool) {
    bool had_view = sounds->has_view;
    sounds->has_view = view != NULL;
    if (!view) {
        voice_pool_fade_out(pool);
        return;
    }
    /* After a jump in place or time, what differs from the last view did not just happen. */
    if (!had_view || view->arrivals != sounds->arrivals ||
        llabs(view->terrain.tick - sounds->tick) > TICKS_PER_SECOND) {
        ambience_jump(&sounds->ambience, view);
        sounds->hero = hero_sounds_start(view);
        sounds->hall = hall_sounds_start(view);
        sounds->journey = journey_sounds_start(view);
        sounds->world = (WorldSounds){0};
        sounds->tick = view->terrain.tick;
        pool->captions.count = 0;
    }
    /* A clock that is corrected may show a tick twice, and no bell rings twice for that. */
    Tick elapsed = MAX(view->terrain.tick - sounds->tick, 0);
    sounds->tick += elapsed;
    sounds->arrivals = view->arrivals;
    voice_pool_begin_frame(pool, view);
    pool->group = GROUP_AMBIENCE;
    ambience_update(&sounds->ambience, view, elapsed, pool);
    pool->group = GROUP_EFFECTS;
    hero_sounds_update(&sounds->hero, view, pool);
    journey_sounds_update(&sounds->journey, view, pool);
    hall_sounds_update(&sounds->hall, view, elapsed, pool);
    bells_update(view, elapsed, pool);
    world_sounds_update(&sounds->world, view, pool);
    voice_pool_end_frame(pool);
}
