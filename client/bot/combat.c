#include "client/bot/combat.h"

#include "client/bot/answers.h"
#include "client/bot/perception.h"
#include "common/world/ghost_file.h"
#include "common/world/shot.h"

#include <stdlib.h>

#define DEGREE (ANGLE_QUARTER / 90)
#define HALF_FIELD_OF_VIEW (48 * DEGREE)

/* A torch shows little beyond this. */
#define SIGHT_RANGE (8 * FIXED_ONE)

#define GHOST_RANGE (5 * FIXED_ONE)
#define CALM_GHOST_RANGE (2 * FIXED_ONE)

#define QUICKEST_REACTION TICKS_FROM_MS(200)
#define SLOWEST_REACTION TICKS_FROM_MS(450)

/* The error is the sum of two draws within this, so mostly under 3 degrees. */
#define AIM_ERROR (3 * DEGREE)
#define AIM_ERROR_TICKS TICKS_FROM_MS(300)
#define TRIGGER_TOLERANCE (3 * DEGREE)

typedef struct Candidate {
    EntityId id;
    Position position;
    Fixed radius;
    int64_t rank; /* The lowest is the most pressing. */
    bool is_by_ear, awaits_opening;
} Candidate;

static void consider(const Aim *aim, const View *view, Candidate candidate, bool is_heard, Candidate *best) {
    /* Finishing one enemy beats wounding two. */
    bool is_current = candidate.id == aim->target;
    candidate.rank /= is_current ? 4 : 1;
    if (candidate.rank < best->rank &&
        (is_current || is_heard || abs(view_turn_to(view, candidate.position)) <= HALF_FIELD_OF_VIEW) &&
        ray_is_clear(&view->terrain, view->body.position, candidate.position)) {
        *best = candidate;
    }
}

static Candidate most_pressing(const Aim *aim, const View *view) {
    Candidate best = {.rank = INT64_MAX};
    bool seeks_ghosts = build_styles(&view->status.build) & STYLE_GHOSTS;
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *thing = &view->things[i];
        if (!look_can_be_shot(thing->look)) {
            continue;
        }
        int64_t square = position_square(view->body.position, thing->position);
        bool is_awake = thing->look.pose != POSE_ASLEEP;
        int percent = answers_target_percent(view, thing);
        if (percent > 0 && square <= fixed_square(SIGHT_RANGE)) {
            consider(aim, view,
                     (Candidate){thing->id, thing->position, thing_row(thing->look.kind)->radius,
                                 square * percent / 100, !perception_shows(view, thing),
                                 answers_awaits_opening(view, thing)},
                     is_awake && square <= fixed_square(perception_earshot(thing)), &best);
        }
    }
    for (size_t i = 0; i < view->ghost_count; i++) {
        const ViewGhost *ghost = &view->ghosts[i];
        int64_t square = position_square(view->body.position, ghost->position);
        bool swells = ghost->state.pose == POSE_SWELLING && view->terrain.tick >= ghost->state.start;
        bool is_veiled =
            thing_has(ghost->state.kind, NEEDS_SECOND_LIGHT) && !view_has_second_light(view, ghost->position);
        if (ghost_is_solid(ghost->state) && !is_veiled &&
            square <= fixed_square(swells || seeks_ghosts ? GHOST_RANGE : CALM_GHOST_RANGE)) {
            consider(aim, view,
                     (Candidate){ghost_entity_id(&ghost->ghost), ghost->position, ghost->radius,
                                 swells ? square : 4 * square, false, false},
                     swells, &best);
        }
    }
    return best;
}

void aim_choose(Aim *aim, const View *view, Random *random) {
    Candidate best = most_pressing(aim, view);
    if (best.id != aim->target) {
        /* The next enemy of a fight is no surprise. */
        int32_t reaction =
            random_between(random, QUICKEST_REACTION, SLOWEST_REACTION) * (aim->is_clumsy ? 2 : 1);
        aim->is_in_fight = aim->target != 0;
        aim->reacts_at = view->terrain.tick + (aim->is_in_fight ? reaction / 2 : reaction);
    }
    Tick elapsed = view->terrain.tick - aim->seen_at;
    aim->velocity = best.id != 0 && best.id == aim->target && elapsed > 0 &&
                            position_within(aim->position, best.position, FIXED_ONE)
                        ? offset_scale(position_offset(aim->position, best.position), FIXED_RATIO(1, elapsed))
                        : (Offset){0};
    aim->seen_at = view->terrain.tick;
    aim->target = best.id;
    aim->position = best.position;
    aim->radius = best.radius;
    aim->is_by_ear = best.is_by_ear;
    aim->awaits_opening = best.awaits_opening && !aim->is_clumsy;
}

void aim_track(Aim *aim, const View *view, Random *random, Intent *intent) {
    if (view->terrain.tick >= aim->error_until) {
        aim->error_until = view->terrain.tick + AIM_ERROR_TICKS;
        aim->error = random_between(random, -AIM_ERROR, AIM_ERROR);
        aim->error += random_between(random, -AIM_ERROR, AIM_ERROR);
        aim->error *= aim->is_clumsy || aim->is_by_ear ? 3 : 1;
        intent->pitch = (int8_t)random_between(random, -3, 3);
    }
    Offset to = position_offset(view->body.position, aim->position);
    const WeaponRow *weapon = &thing_row(view->status.stats.weapon)->weapon;
    if (weapon->launches != THING_NONE) {
        Offset lead = offset_scale(
            aim->velocity, fixed_div(offset_length(to), thing_row(weapon->launches)->projectile.speed));
        to = (Offset){to.x + lead.x, to.y + lead.y};
    }
    intent->look = (Angle)(offset_angle(to) + aim->error);
    intent->fire = !aim->awaits_opening &&
                   abs(angle_turn(view->body.heading, intent->look)) <=
                       fixed_atan2(aim->radius, offset_length(to)) + TRIGGER_TOLERANCE + weapon->spread / 2;
}

#define HUNTER_SPACE FIXED_RATIO(14, 10)
#define GHOST_SPACE FIXED_RATIO(8, 10)
#define STEP_BACK FIXED_RATIO(12, 10)
#define THREATS_MAX 8

#define CLEARANCE FIXED_RATIO(95, 100)
#define WIRE_CLEARANCE CELLS(0.35)
#define HAZARD_RANGE (2 * FIXED_ONE)

typedef struct Threats {
    size_t count;
    Position places[THREATS_MAX];
} Threats;

static void note_threat(Threats *threats, const View *view, Position place, Fixed space) {
    if (threats->count < THREATS_MAX && view_sees(view, place, space)) {
        threats->places[threats->count++] = place;
    }
}

static Threats find_threats(const View *view, bool minds_hunters) {
    Threats threats = {0};
    for (size_t i = 0; i < view->ghost_count; i++) {
        const ViewGhost *ghost = &view->ghosts[i];
        const GhostRow *row = &thing_row(ghost->state.kind)->ghost;
        /* For half of the swelling, it trusts its aim to cancel the attack. */
        bool is_ripe = ghost->state.pose == POSE_BURSTING ||
                       (ghost->state.pose == POSE_SWELLING &&
                        view->terrain.tick - ghost->state.start >= row->swell_ticks / 2);
        if (ghost_is_solid(ghost->state)) {
            note_threat(&threats, view, ghost->position,
                        is_ripe ? row->burst_radius + FIXED_ONE / 2 : GHOST_SPACE);
        } else if (ghost->state.pose == POSE_STRIKING ||
                   (ghost->state.pose == POSE_WINDING_UP &&
                    ghost_progress(ghost->state, view->terrain.tick) > FIXED_ONE / 2)) {
            note_threat(
                &threats, view,
                ghost_file_nearest(&ghost->ghost, ghost->state.kind, view->terrain.tick, view->body.position),
                ghost->radius + WIRE_CLEARANCE);
        }
    }
    for (size_t i = 0; minds_hunters && i < view->thing_count; i++) {
        if (look_can_be_shot(view->things[i].look)) {
            note_threat(&threats, view, view->things[i].position, HUNTER_SPACE);
        }
    }
    return threats;
}

/* How far from the nearest threat a step that way would end. */
static int64_t safety(const View *view, const Threats *threats, Offset direction) {
    Ray ray = ray_start(&view->terrain, view->body.position, direction, STEP_BACK + BODY_RADIUS);
    RayHit hit;
    Fixed room = ray_next(&ray, &hit) ? MAX(hit.distance - BODY_RADIUS, 0) : STEP_BACK;
    Position end = position_add(view->body.position, offset_scale(direction, room));
    int64_t nearest = INT64_MAX;
    for (size_t i = 0; i < threats->count; i++) {
        int64_t square = position_square(end, threats->places[i]);
        nearest = MIN(nearest, square);
    }
    return nearest;
}

bool dodge_evade(const View *view, bool minds_hunters, Offset *walk) {
    Threats threats = find_threats(view, minds_hunters);
    int64_t best = -1;
    for (int eighth = 0; threats.count > 0 && eighth < 8; eighth++) {
        Offset direction = offset_toward((Angle)(eighth * ANGLE_QUARTER / 2));
        int64_t score = safety(view, &threats, direction);
        if (score > best) {
            best = score;
            *walk = direction;
        }
    }
    return threats.count > 0;
}

Hazard dodge_find_hazard(const View *view, Traits traits) {
    Hazard hazard = {0};
    int64_t nearest = INT64_MAX;
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (!thing_has(thing->look.kind, traits) || thing->look.pose == POSE_SPENT) {
            continue;
        }
        Fixed wires = thing->look.size * LOOK_STEP;
        int64_t square = position_square(view->body.position, thing->position);
        if (square < MIN(nearest, fixed_square(HAZARD_RANGE + wires)) &&
            ray_is_clear(&view->terrain, view->body.position, thing->position)) {
            nearest = square;
            hazard = (Hazard){thing->position, MAX(CLEARANCE, wires + WIRE_CLEARANCE)};
        }
    }
    return hazard;
}

Offset dodge_hazard(const View *view, Hazard hazard, Offset walk) {
    if (hazard.clearance == 0 || (walk.x == 0 && walk.y == 0)) {
        return walk;
    }
    /* Outside the clearance it follows the tangent; inside, it also draws away. */
    int64_t spare = position_square(view->body.position, hazard.place) - fixed_square(hazard.clearance);
    int32_t clearance = spare > 0 ? fixed_atan2(hazard.clearance, fixed_root(spare)) : ANGLE_QUARTER * 4 / 3;
    Angle toward = offset_angle(position_offset(view->body.position, hazard.place));
    int32_t aside = angle_turn(toward, offset_angle(walk));
    return abs(aside) >= clearance ? walk
                                   : offset_toward((Angle)(toward + (aside < 0 ? -clearance : clearance)));
}
