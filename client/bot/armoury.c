#include "client/bot/armoury.h"

#include "common/base/hash.h"

#include <stdlib.h>

#define HORIZON_TICKS TICKS_FROM_MS(2500)
#define CLOSE_RANGE CELLS(2)
#define LINE_TOLERANCE (ANGLE_QUARTER / 15)
#define SHORT_OIL_PERCENT 35

/* In percent: how much better another weapon must seem, to be drawn or to be taken up. */
#define SWAP_MARGIN 120
#define TAKING_MARGIN 104

/* In percent. No two members of a party rate the weapons quite alike. */
#define TASTE_SPREAD 30

/* In points of damage: what it is worth to be rid of a burst, and to have a light where one is needed. */
#define BATTING_WORTH 400
#define LIGHT_WORTH 250

/* For how many of its pulses a hunter is taken to stay in a flare. */
#define PULSES_BORNE 6

#define HUNTER_RADIUS CELLS(0.28)

/* The fights that a pair of weapons has to meet between them. The first is the one to walk about ready for.
 */
static const Fight usual_fights[] = {{.distance = CELLS(4), .radius = HUNTER_RADIUS},
                                     {.distance = CELLS(7), .radius = HUNTER_RADIUS, .is_short_of_oil = true},
                                     {.distance = CELLS(2), .radius = HUNTER_RADIUS, .is_short_of_oil = true},
                                     {.distance = CELLS(1.2), .radius = HUNTER_RADIUS, .beside = 1},
                                     {.distance = CELLS(5), .radius = HUNTER_RADIUS, .is_asleep = true},
                                     {.distance = CELLS(4), .radius = HUNTER_RADIUS, .in_line = 1},
                                     {.distance = CELLS(1.8), .radius = HUNTER_RADIUS, .is_swelling = true},
                                     {.distance = CELLS(5), .radius = HUNTER_RADIUS, .wants_light = true}};

static int shots_in_time(const WeaponRow *row, int ammo, int ticks) {
    int shots = 0;
    while (ticks > 0) {
        if (row->magazine > 0 && ammo == 0) {
            ticks -= MAX(row->reload_ticks, 1);
            ammo = row->magazine;
        } else {
            shots++;
            ammo--;
            ticks -= ammo == 0 ? 0 : MAX(row->shot_ticks, 1);
        }
    }
    return shots;
}

static int percent_on_target(const WeaponRow *row, const Fight *fight) {
    if (row->pellets > 1) {
        return MIN(100 * fixed_atan2(fight->radius, fight->distance) / MAX(row->spread, 1), 100);
    }
    if (row->launches != THING_NONE && !fight->is_asleep) {
        return MAX(100 - fight->distance / MAX(thing_row(row->launches)->projectile.speed, 1), 30);
    }
    return 100;
}

int armoury_worth(ThingKind kind, const Build *build, const Fight *fight, int ammo, int delay_ticks) {
    WeaponRow row = weapon_as_built(kind, build);
    if (kind == THING_NONE || fight->distance - fight->radius > weapon_reach(&row)) {
        return 0;
    }
    ThingKind leaves = thing_row(row.launches)->projectile.leaves;
    int pellets = MAX(row.pellets, 1);
    int damage = weapon_damage(kind, build, 0) * pellets;
    int shots = shots_in_time(&row, ammo, HORIZON_TICKS - delay_ticks);
    int worth = (damage + PULSES_BORNE * weapon_damage(leaves, build, 0)) * shots;
    worth += fight->is_asleep && shots > 0 ? damage * row.ambush_percent / 100 : 0;
    worth = worth * percent_on_target(&row, fight) / 100;
    worth *= 1 + MIN(fight->in_line, row.pierces) + (row.is_swung || leaves ? fight->beside : 0);
    if (fight->distance < CLOSE_RANGE && !fight->is_swelling) {
        worth += worth * MIN(row.knock_back * pellets / (FIXED_ONE / 100), 100) / 200;
    }
    worth += fight->is_swelling && row.ghost_shove > 0 ? BATTING_WORTH : 0;
    worth += fight->wants_light && thing_row(leaves)->light > 0 && ammo > 0 ? LIGHT_WORTH : 0;
    worth = row.fuel_ticks > 0 ? worth * (fight->is_short_of_oil ? 25 : 70) / 100 : worth;
    return worth * (100 - (fight->is_asleep ? 4 : 1) * row.noise / FIXED_ONE) / 100;
}

static int worth_when_loaded(const View *view, ThingKind kind, const Fight *fight) {
    const Build *build = &view->status.build;
    return armoury_worth(kind, build, fight, weapon_as_built(kind, build).magazine, 0);
}

static int taste_for(const View *view, ThingKind kind) {
    uint64_t roll = hash_add(hash_add(view->status.maze.seed, view->status.colour), kind);
    return 100 - TASTE_SPREAD / 2 + (int)(roll % (TASTE_SPREAD + 1));
}

static int pair_worth(const View *view, ThingKind first, ThingKind second) {
    int sum = 0;
    for (const Fight *fight = usual_fights; fight < usual_fights + COUNT_OF(usual_fights); fight++) {
        int one = worth_when_loaded(view, first, fight) * taste_for(view, first);
        int other = worth_when_loaded(view, second, fight) * taste_for(view, second);
        sum += MAX(one, other);
    }
    return sum;
}

bool armoury_is_ready_to_take(const View *view, ThingKind lying) {
    const BodyStats *stats = &view->status.stats;
    return stats->stowed.kind == THING_NONE ||
           pair_worth(view, stats->stowed.kind, lying) >= pair_worth(view, stats->weapon, lying);
}

bool armoury_wants(const View *view, ThingKind lying) {
    ThingKind held = view->status.stats.weapon;
    ThingKind stowed = view->status.stats.stowed.kind;
    if (lying == held || lying == stowed || stowed == THING_NONE) {
        return lying != held && lying != stowed;
    }
    ThingKind kept = armoury_is_ready_to_take(view, lying) ? stowed : held;
    return pair_worth(view, kept, lying) / TAKING_MARGIN > pair_worth(view, held, stowed) / 100;
}

static Fight size_up(const View *view, const Aim *aim) {
    Offset to = position_offset(view->body.position, aim->position);
    int fuel_limit = mode_rules(view->status.mode)->torch_fuel_ticks;
    Fight fight = {.distance = offset_length(to),
                   .radius = aim->radius,
                   .is_short_of_oil =
                       (int)view->status.journey.fuel_ticks < fuel_limit / 100 * SHORT_OIL_PERCENT};
    ThingKind kind = THING_NONE;
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing->id == aim->target) {
            kind = thing->look.kind;
            fight.is_asleep = thing->look.pose == POSE_ASLEEP;
        } else if (look_can_be_shot(thing->look) && view_sees(view, thing->position, VIEW_DISTANCE)) {
            Angle bearing = offset_angle(position_offset(view->body.position, thing->position));
            int32_t aside = abs(angle_turn(offset_angle(to), bearing));
            fight.in_line += aside < LINE_TOLERANCE;
            fight.beside += aside < ANGLE_QUARTER / 2 &&
                            position_within(view->body.position, thing->position, CLOSE_RANGE);
        }
    }
    for (const ViewGhost *ghost = view->ghosts; ghost < view->ghosts + view->ghost_count; ghost++) {
        if (ghost_entity_id(&ghost->ghost) == aim->target) {
            kind = ghost->state.kind;
            fight.is_swelling = ghost->state.pose == POSE_SWELLING;
        }
    }
    fight.wants_light =
        (thing_has(kind, NEEDS_SECOND_LIGHT | SEEKS_FLAME) && !view_has_second_light(view, aim->position)) ||
        (thing_has(kind, FREEZES_IN_LIGHT) && view_light_at(view, aim->position) < LIGHT_LIT);
    return fight;
}

bool armoury_prefers_stowed(const View *view, const Aim *aim, ThingKind lying) {
    const BodyStats *stats = &view->status.stats;
    const Body *body = &view->body;
    if (stats->stowed.kind == THING_NONE || body->draw_ticks > 0) {
        return false;
    }
    if (aim->target != 0) {
        const Build *build = &view->status.build;
        Fight fight = size_up(view, aim);
        int held = body->reload_ticks > 0
                       ? armoury_worth(stats->weapon, build, &fight, (int)stats->magazine, body->reload_ticks)
                       : armoury_worth(stats->weapon, build, &fight, body->ammo, body->cooldown_ticks);
        return armoury_worth(stats->stowed.kind, build, &fight, body->stowed_ammo, DRAW_TICKS) * 100 >
               held * SWAP_MARGIN;
    }
    if (lying != THING_NONE) {
        return !armoury_is_ready_to_take(view, lying);
    }
    return body->reload_ticks == 0 && body->ammo >= stats->magazine &&
           (body->stowed_ammo < stats->stowed.magazine ||
            worth_when_loaded(view, stats->stowed.kind, usual_fights) >
                worth_when_loaded(view, stats->weapon, usual_fights));
}

bool armoury_reaches(const View *view, const Aim *aim) {
    WeaponRow row = weapon_as_built(view->status.stats.weapon, &view->status.build);
    return position_within(view->body.position, aim->position, weapon_reach(&row) + aim->radius);
}
