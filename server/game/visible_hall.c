/* What can be seen in a warden's hall, besides the warden. */
#include "server/game/expedition/hall_visit.h"
#include "server/game/visible.h"

void visible_in_hall(const Game *game, VisibleSink *sink, void *owner) {
    const Fight *fight = &game->expedition.fight;
    Depth depth = game->expedition.depth;
    for (const PendingThreat *pending = fight->threats; pending < fight->threats + fight->threat_count;
         pending++) {
        const Threat *threat = &pending->threat;
        Look look = {.kind = (uint8_t)threat->kind,
                     .size = (uint8_t)(threat->length / LOOK_STEP),
                     .due = look_due(game_tick(game) - threat->age)};
        if (pending->id) {
            sink(owner, entity_of_thing(pending->id, look, threat->origin, threat->heading), threat->origin);
        }
    }
    if (fight->hole_id) {
        Position place = hall_middle(depth);
        sink(owner, entity_of_thing(fight->hole_id, (Look){.kind = THING_HOLE}, place, 0), place);
    }
    if (fight->dawn_id && hall_visit_has_dawn(game)) {
        /* Its health says how far the day has come. */
        int left = fight->stage == HALL_ENDING ? fight->stage_ticks : 0;
        int span = ENDING_TICKS - WARDEN_DYING_TICKS;
        Look look = {.kind = THING_DAWN, .health = look_health(MAX(span - left, 0), span)};
        Position place = hall_find(depth, TILE_WARDEN);
        sink(owner, entity_of_thing(fight->dawn_id, look, place, ANGLE_QUARTER), place);
    }
}
