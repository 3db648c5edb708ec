#include "client/bot/hall_goal.h"

#include "client/core/view_hall.h"

#define REACTION_TICKS TICKS_FROM_MS(350)
#define OVERLOOKED_PERCENT 15
#define NOVICE_OVERLOOKED_PERCENT 35

#define SAFETY_MARGIN CELLS(0.35)
#define LOOK_AHEAD CELLS(0.5)
#define FIRING_DISTANCE CELLS(4)
#define BAITING_DISTANCE CELLS(3.5)
#define THIRSTY_PERCENT 65
#define NOTICED_MAX 24

typedef struct Noticed {
    const View *view;
    size_t count;
    Threat threats[NOTICED_MAX];
} Noticed;

static Noticed notice(const HallFighter *fighter, const View *view) {
    Noticed noticed = {.view = view};
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        Threat threat = view_threat(view, seen);
        if (thing_is_threat(threat.kind) && noticed.count < NOTICED_MAX &&
            threat.age < threat_span(&threat) &&
            threat.age + threat_row(&threat)->warning_ticks >= REACTION_TICKS * (1 + fighter->is_novice) &&
            hash_add(fighter->seed, seen->id) % 100 >=
                (fighter->is_novice ? NOVICE_OVERLOOKED_PERCENT : OVERLOOKED_PERCENT)) {
            noticed.threats[noticed.count++] = threat;
        }
    }
    return noticed;
}

static bool calls_for(const Noticed *noticed, Refuge refuge) {
    bool is_called_for = false;
    for (size_t i = 0; i < noticed->count; i++) {
        is_called_for |= threat_row(&noticed->threats[i])->refuge == refuge;
    }
    return is_called_for;
}

/* For one who would stand still there, with their torch shuttered. */
static bool is_safe(const Noticed *noticed, Position place, Fixed margin) {
    Surroundings surroundings = view_surroundings(noticed->view);
    for (const Threat *threat = noticed->threats; threat < noticed->threats + noticed->count; threat++) {
        if (threat_looms_over(threat, place, margin) &&
            !threat_spares(threat, &(Body){.position = place, .is_shuttered = true}, &surroundings)) {
            return false;
        }
    }
    return true;
}

static BotGoal hurry_to(Position place, Fixed near_enough, HandAction action) {
    return (BotGoal){.place = place, .near_enough = near_enough, .is_urgent = true, .action = action};
}

/* The nearest safe place, among the middles of the cells and the half-way points between them. */
static bool find_refuge(const Noticed *noticed, BotGoal *goal) {
    const View *view = noticed->view;
    int64_t nearest = INT64_MAX;
    for (int i = 0; i < 4 * HALL_SIDE * HALL_SIDE; i++) {
        Cell cell = hall_cell(view->body.position.depth, i / 4);
        Offset aside = {i % 2 * (FIXED_ONE / 2), i / 2 % 2 * (FIXED_ONE / 2)};
        Position place = position_add(cell_centre(cell), aside);
        int64_t square = position_square(view->body.position, place);
        if (square < nearest && hall_is_floor(cell) && hall_is_floor(cell_shift(cell, i % 2, 0)) &&
            hall_is_floor(cell_shift(cell, 0, i / 2 % 2)) && hall_is_floor(position_cell(place)) &&
            is_safe(noticed, place, SAFETY_MARGIN)) {
            nearest = square;
            *goal = hurry_to(place, 0, HAND_NONE);
            goal->is_hurried = square > fixed_square(CELLS(1.5));
        }
    }
    return nearest < INT64_MAX;
}

typedef bool ThingTest(const ViewEntity *thing);

static bool is_cold_fire(const ViewEntity *thing) {
    return thing_has(thing->look.kind, IS_FIRE) && thing->look.pose == POSE_SPENT;
}

static bool is_burning_fire(const ViewEntity *thing) {
    return thing_has(thing->look.kind, IS_FIRE) && thing->look.pose != POSE_SPENT;
}

static bool is_fallen_mate(const ViewEntity *thing) {
    return thing->look.is_mate && thing->look.pose == POSE_FALLEN;
}

static bool is_remedy(const ViewEntity *thing) {
    return thing_has(thing->look.kind, HEALS) && thing->look.pose == POSE_READY;
}

static bool is_lantern(const ViewEntity *thing) {
    return thing_has(thing->look.kind, RAISES_DEAD);
}

/* Whether a mate who stands is nearer to it, and so is the one to go. */
static bool is_left_to_mate(const View *view, Position place) {
    for (const ViewEntity *mate = view->things; mate < view->things + view->thing_count; mate++) {
        if (bot_goal_is_standing_mate(view, mate) &&
            position_square(mate->position, place) < position_square(view->body.position, place)) {
            return true;
        }
    }
    return false;
}

static const ViewEntity *nearest_thing(const View *view, Position to, ThingTest *test, bool shares_work) {
    const ViewEntity *nearest = NULL;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (test(seen) && hall_holds(seen->position) &&
            !(shares_work && is_left_to_mate(view, seen->position)) &&
            (!nearest || position_square(to, seen->position) < position_square(to, nearest->position))) {
            nearest = seen;
        }
    }
    return nearest;
}

static Position step_from(Position from, Position toward, Fixed distance, int32_t turn) {
    Angle way = (Angle)(offset_angle(position_offset(from, toward)) + turn);
    return position_add(from, offset_scale(offset_toward(way), distance));
}

/* In sight of the warden, and out of its reach. */
static BotGoal keep_distance(const View *view, const ViewEntity *warden) {
    Position here = view->body.position;
    if (view_sees(view, warden->position, FIRING_DISTANCE + CELLS(2)) &&
        !position_within(here, warden->position, FIRING_DISTANCE - CELLS(1.5))) {
        return hurry_to(here, FIXED_ONE, HAND_NONE);
    }
    for (int i = 0; i < 16; i++) {
        Position place = step_from(warden->position, here, FIRING_DISTANCE,
                                   (i + 1) / 2 * (i % 2 ? 1 : -1) * ANGLE_QUARTER / 4);
        if (hall_is_floor(position_cell(place)) && ray_is_clear(&view->terrain, warden->position, place)) {
            return hurry_to(place, FIXED_ONE / 2, HAND_NONE);
        }
    }
    return hurry_to(hall_middle(here.depth), FIXED_ONE, HAND_NONE);
}

/* Before a pillar, as the warden sees it. */
static BotGoal bait_charge(const View *view, const ViewEntity *warden) {
    BotGoal goal = keep_distance(view, warden);
    int64_t nearest = INT64_MAX;
    for (int i = 0; i < HALL_SIDE * HALL_SIDE; i++) {
        Cell cell = hall_cell(view->body.position.depth, i);
        if (hall_tile(cell) == TILE_PILLAR &&
            !position_within(cell_centre(cell), warden->position, BAITING_DISTANCE)) {
            Position place = step_from(cell_centre(cell), warden->position, CELLS(1.4), 0);
            if (position_square(view->body.position, place) < nearest) {
                nearest = position_square(view->body.position, place);
                goal = hurry_to(place, FIXED_ONE / 4, HAND_NONE);
            }
        }
    }
    return goal;
}

static BotGoal kindle(const ViewEntity *fire) {
    return hurry_to(fire->position, FIXED_ONE * 3 / 4, HAND_KINDLE);
}

static BotGoal make_opening(const HallFighter *fighter, const View *view, const ViewEntity *warden) {
    Position here = view->body.position;
    Opening opening = view_warden_phase(view)->opening;
    const ViewEntity *burning = nearest_thing(view, warden->position, is_burning_fire, false);
    /* A person may not take their share of the work. */
    const ViewEntity *cold = nearest_thing(view, here, is_cold_fire, !fighter->is_companion);
    if (warden->look.is_exposed) {
        return keep_distance(view, warden);
    }
    if (cold && (opening == OPEN_AMID_FIRES || !burning)) {
        return kindle(cold);
    }
    if (opening == OPEN_IN_FIRELIGHT && burning) {
        /* Each stands to a side of its own. */
        Position place = step_from(burning->position, warden->position, CELLS(0.8),
                                   ANGLE_HALF + (view->status.colour % 3 - 1) * 9000);
        return hurry_to(hall_is_floor(position_cell(place)) ? place : burning->position, FIXED_ONE / 2,
                        HAND_NONE);
    }
    return opening == OPEN_AFTER_CRASH ? bait_charge(view, warden) : keep_distance(view, warden);
}

/* A bot goes on down. A companion does as its person does. */
static BotGoal leave(const HallFighter *fighter, const View *view) {
    const ViewEntity *person = fighter->person;
    Depth depth = view->body.position.depth;
    if (!person || !bot_goal_is_standing_mate(view, person)) {
        return hurry_to(hall_middle(depth), 0, HAND_NONE);
    }
    BotGoal goal = person->look.is_ready || view->status.journey.is_ready
                       ? hurry_to(hall_find(depth, TILE_WARDEN), FIXED_ONE,
                                  person->look.is_ready ? HAND_READY : HAND_UNREADY)
                       : bot_goal_beside(view, person);
    goal.avoided_traits = DESCENDS;
    return goal;
}

BotGoal hall_goal_choose(const HallFighter *fighter, const View *view) {
    Position here = view->body.position;
    const Journey *journey = &view->status.journey;
    const ViewEntity *warden = view_warden(view);
    if (journey->hall != HALL_FIGHT || !warden) {
        return journey->hall == HALL_OPEN    ? leave(fighter, view)
               : journey->hall == HALL_FIGHT ? hurry_to(hall_middle(here.depth), FIXED_ONE, HAND_NONE)
                                             : hurry_to(here, FIXED_ONE, HAND_NONE);
    }
    Noticed noticed = notice(fighter, view);
    const ViewEntity *cold = nearest_thing(view, here, is_cold_fire, false);
    BotGoal goal;
    if (!is_safe(&noticed, here, SAFETY_MARGIN / 2)) {
        if (find_refuge(&noticed, &goal)) {
            return goal;
        }
        if (cold && calls_for(&noticed, REFUGE_FIRESIDE)) {
            return kindle(cold);
        }
    }
    const ViewEntity *mate = nearest_thing(view, here, is_fallen_mate, !fighter->is_companion);
    if (mate) {
        return hurry_to(mate->position, mode_rules(view->status.mode)->revival_range * 3 / 4, HAND_REVIVE);
    }
    const ViewEntity *fire = nearest_thing(view, here, is_burning_fire, false);
    if (journey->lanterns > 0 && (fire || cold)) {
        return kindle(fire ? fire : cold);
    }
    bool is_thirsty =
        bot_goal_health_percent(view) < (fighter->is_companion ? THIRSTY_PERCENT / 2 : THIRSTY_PERCENT);
    const ViewEntity *item = nearest_thing(view, here, is_thirsty ? is_remedy : is_lantern, !is_thirsty);
    return item && !warden->look.is_exposed ? hurry_to(item->position, 0, HAND_NONE)
                                            : make_opening(fighter, view, warden);
}

static bool is_shade_near(const View *view) {
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (thing_has(seen->look.kind, FREEZES_IN_LIGHT) && look_can_be_shot(seen->look) &&
            view_sees(view, seen->position, CELLS(2.5))) {
            return true;
        }
    }
    return false;
}

void hall_goal_react(const HallFighter *fighter, const View *view, bool is_aiming, Intent *intent) {
    const ViewEntity *warden = view_warden(view);
    if (view->status.journey.hall != HALL_FIGHT || !warden) {
        return;
    }
    Noticed noticed = notice(fighter, view);
    Position here = view->body.position;
    Position ahead = position_add(here, offset_scale(offset_toward(offset_angle(intent->walk)), LOOK_AHEAD));
    if (calls_for(&noticed, REFUGE_STILLNESS) ||
        (is_safe(&noticed, here, SAFETY_MARGIN / 2) && !is_safe(&noticed, ahead, SAFETY_MARGIN / 2))) {
        intent->walk = (Offset){0};
    }
    intent->look = is_aiming ? intent->look : offset_angle(position_offset(here, warden->position));
    intent->shutter = calls_for(&noticed, REFUGE_SHUTTER) ||
                      (view_warden_phase(view)->opening == OPEN_TO_DARK_EYES && !is_shade_near(view));
}
