#include "common/world/threat.h"

#include "common/world/ray.h"

#include <stdlib.h>

/* A hero who has let go of the keys slides for a moment, and that makes no noise. */
#define STILL_SPEED CELLS_PER_SECOND(0.9)

int threat_span(const Threat *threat) {
    const ThreatRow *row = threat_row(threat);
    return row->speed == 0 ? row->harm_ticks
                           : (row->shape == THREAT_LANE ? threat->length : row->reach) / row->speed + 1;
}

Fixed threat_front(const Threat *threat) {
    const ThreatRow *row = threat_row(threat);
    return MIN(row->speed * MAX(threat->age, 0), row->shape == THREAT_LANE ? threat->length : row->reach);
}

/* Ahead of its origin, and to its right. */
static Offset within(const Threat *threat, Position place) {
    Offset to = position_offset(threat->origin, place);
    Offset way = offset_toward(threat->heading);
    return (Offset){fixed_mul(to.x, way.x) + fixed_mul(to.y, way.y),
                    fixed_mul(to.y, way.x) - fixed_mul(to.x, way.y)};
}

/* Of one that runs, only the part from just behind its front to `ahead` of that counts. */
static bool covers(const Threat *threat, Position place, Fixed margin, Fixed ahead) {
    const ThreatRow *row = threat_row(threat);
    if (threat->age >= threat_span(threat) ||
        !position_within(threat->origin, place, SECTOR_SIZE * FIXED_ONE)) {
        return false;
    }
    Offset at = within(threat, place);
    Fixed distance = offset_length(at);
    Fixed front = threat_front(threat);
    Fixed slack = THREAT_FRONT_DEPTH + margin;
    switch (row->shape) {
    case THREAT_DISC:
        return distance <= row->reach + margin;
    case THREAT_WEDGE:
        return distance <= row->reach + margin &&
               fixed_mul(abs(at.y), fixed_cos(row->spread)) - fixed_mul(at.x, fixed_sin(row->spread)) <=
                   margin;
    case THREAT_RING:
        return distance >= front - slack && distance <= front + ahead + slack;
    case THREAT_LANE:
        return abs(at.y) <= row->reach + margin && at.x >= front - slack &&
               at.x <= MIN(front + ahead, threat->length) + row->reach + margin;
    case THREAT_STRIPES:
        return (at.x + margin + 2 * SECTOR_SIZE * row->reach) % (2 * row->reach) < row->reach + 2 * margin;
    case THREAT_HALL:
        return true;
    case THREAT_NONE:
        break;
    }
    return false;
}

bool threat_looms_over(const Threat *threat, Position place, Fixed margin) {
    return covers(threat, place, margin, SECTOR_SIZE * FIXED_ONE);
}

bool threat_strikes(const Threat *threat, Position place) {
    return threat->age >= 0 && covers(threat, place, 0, 0);
}

bool surroundings_have_fire(const Surroundings *surroundings, Position place, Fixed range) {
    for (int i = 0; i < surroundings->plan->fire_count; i++) {
        Position fire = cell_centre(surroundings->plan->fires[i].cell);
        if (surroundings->fires_lit >> i & 1 && position_within(place, fire, range) &&
            ray_is_clear(surroundings->terrain, place, fire)) {
            return true;
        }
    }
    return false;
}

bool threat_spares(const Threat *threat, const Body *body, const Surroundings *surroundings) {
    switch (threat_row(threat)->refuge) {
    case REFUGE_COVER:
        return !ray_is_clear(surroundings->terrain, threat->origin, body->position);
    case REFUGE_STILLNESS:
        return offset_length(body->velocity) < STILL_SPEED;
    case REFUGE_SHUTTER:
        return body->is_shuttered;
    case REFUGE_FIRESIDE:
        return surroundings_have_fire(surroundings, body->position, FIRESIDE_RANGE);
    case REFUGE_NONE:
        break;
    }
    return false;
}
