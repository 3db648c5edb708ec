#include "client/core/shot_trace.h"

typedef struct Tracing {
    const ShotScene *scene;
    EntityId first_target;
} Tracing;

static bool stop_at_target(void *owner, Shot *shot) {
    Tracing *tracing = owner;
    const ShotScene *scene = tracing->scene;
    EntityId target = 0;
    for (const ViewEntity *thing = scene->things; thing < scene->things + scene->thing_count; thing++) {
        if (look_can_be_shot(thing->look) &&
            shot_stop_at_hunter(shot, thing->position, thing_row(thing->look.kind)->radius)) {
            target = thing->id;
        }
    }
    for (const ViewGhost *ghost = scene->ghosts; ghost < scene->ghosts + scene->ghost_count; ghost++) {
        if (ghost_is_solid(ghost->state) && shot_stop_at_ghost(shot, ghost->position, ghost->radius)) {
            target = ghost_entity_id(&ghost->ghost);
        }
    }
    tracing->first_target = tracing->first_target ? tracing->first_target : target;
    return target != 0;
}

/* Each victim of a swing has a leg that ends at it. */
static void sweep(Tracing *tracing, ViewShot *shot, const WeaponRow *row, EntityId id, Position centre,
                  Fixed radius) {
    Volley *volley = &shot->volley;
    if (volley->count < VOLLEY_LEGS_MAX &&
        volley_sweeps(row, shot->muzzle, tracing->scene->terrain, centre, radius)) {
        Offset to = position_offset(shot->muzzle.position, centre);
        Shot blow = {.origin = shot->muzzle.position,
                     .direction = offset_toward(offset_angle(to)),
                     .reach = MAX(offset_length(to) - radius, 0)};
        volley->legs[volley->count++] = (VolleyLeg){.shot = blow, .is_hit = true};
        tracing->first_target = tracing->first_target ? tracing->first_target : id;
    }
}

static void trace_swing(Tracing *tracing, ViewShot *shot, const WeaponRow *row) {
    const ShotScene *scene = tracing->scene;
    for (const ViewEntity *thing = scene->things; thing < scene->things + scene->thing_count; thing++) {
        if (look_can_be_shot(thing->look)) {
            sweep(tracing, shot, row, thing->id, thing->position, thing_row(thing->look.kind)->radius);
        }
    }
    for (const ViewGhost *ghost = scene->ghosts; ghost < scene->ghosts + scene->ghost_count; ghost++) {
        if (ghost_is_solid(ghost->state)) {
            sweep(tracing, shot, row, ghost_entity_id(&ghost->ghost), ghost->position, ghost->radius);
        }
    }
}

/* It takes the targets to stay where they are. */
static void trace_flight(Tracing *tracing, ViewShot *shot, const WeaponRow *row) {
    const ProjectileRow *flying = &thing_row(row->launches)->projectile;
    Shot flight = shot_of_flight(flying, shot->muzzle.position, shot->muzzle.heading, shot->muzzle.pitch,
                                 tracing->scene->terrain);
    Shot to_target = flight;
    bool is_stopped = stop_at_target(tracing, &to_target) && row->pierces == 0;
    shot->volley.legs[shot->volley.count++] =
        (VolleyLeg){.shot = is_stopped ? to_target : flight, .is_hit = is_stopped};
    shot->end = shot_end(&to_target);
    shot->end_height = EYE_HEIGHT;
    shot->flight_ticks = (float)to_target.reach / (float)flying->speed;
}

ViewShot shot_trace(const ShotScene *scene, ThingKind weapon, const WeaponRow *row, Muzzle muzzle) {
    ViewShot shot = {.weapon = weapon, .muzzle = muzzle, .end = muzzle.position};
    Tracing tracing = {.scene = scene};
    if (row->launches != THING_NONE) {
        trace_flight(&tracing, &shot, row);
    } else if (row->is_swung) {
        trace_swing(&tracing, &shot, row);
    } else {
        volley_trace(&shot.volley, row, muzzle, scene->terrain, stop_at_target, &tracing);
    }
    shot.target = tracing.first_target;
    shot.hit = shot.target != 0;
    for (size_t i = 0; !row->launches && i < shot.volley.count && (i == 0 || shot.volley.legs[i].is_bounced);
         i++) {
        shot.end = shot_end(&shot.volley.legs[i].shot);
        shot.end_height = shot_end_height(&shot.volley.legs[i].shot);
    }
    return shot;
}

ViewShot shot_trace_other(const View *view, const ViewEntity *shooter) {
    ShotScene scene = {&view->terrain, view->things, view->ghosts, view->thing_count, view->ghost_count};
    ViewShot shot = shot_trace(&scene, shooter->look.weapon, &thing_row(shooter->look.weapon)->weapon,
                               (Muzzle){shooter->shot_origin, shooter->shot_heading, 0});
    shot.age = shooter->shot_age;
    return shot;
}
