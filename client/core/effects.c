#include "client/core/effects.h"

#include "client/core/shot_trace.h"
#include "common/render/effect_looks.h"
#include "common/render/vec.h"

/* An age that is this many ticks short of what it should be has started again. */
#define AGE_SLACK 2.5F
#define RECENT_TICKS 30

/* The server's word of a wound comes within this time of the blow that was seen. */
#define WOUND_DELAY_SECONDS 0.4

#define FLINCH_SECONDS 0.32F
#define KICK_SECONDS 0.22F
#define KICK_SLOPE 0.022F
#define BLAST_FELT_CELLS 5.0F

/* A projectile is last seen up to this far short of what it strikes. */
#define LAST_STEP CELLS(0.9)

#define BODY_HEIGHT 0.42F

/* One look at a view. */
typedef struct Update {
    Effects *effects;
    const View *view;
    float elapsed; /* In ticks. */
} Update;

static Occasion occasion_of(const Update *update, float age_ticks, uint64_t who) {
    uint64_t tick = (uint64_t)llround(update->effects->tick - (double)age_ticks);
    return (Occasion){&update->view->terrain, update->effects->now - (double)age_ticks / TICKS_PER_SECOND,
                      (uint32_t)hash_add(tick, who)};
}

static bool has_restarted(const Update *update, float age, float last_age) {
    return age < RECENT_TICKS && age < last_age + update->elapsed - AGE_SLACK;
}

static bool is_body(Look look) {
    return (thing_is(look.kind, CATEGORY_ENEMY) || thing_is(look.kind, CATEGORY_PLAYER)) &&
           !thing_has(look.kind, BODILESS);
}

static Substance substance_of(Look look) {
    return thing_is(look.kind, CATEGORY_GHOST) ? SUBSTANCE_SHADOW : thing_row(look.kind)->made_of;
}

static Angle angle_between(Position from, Position to) {
    return offset_angle(position_offset(from, to));
}

/* NULL if there is no room. One that is new is remembered as it is now. */
static WatchedThing *watch(Effects *effects, EntityId id, Look look, Position position, bool *is_new) {
    WatchedThing *thing = effects->watched;
    while (thing < effects->watched + effects->watched_count && thing->id != id) {
        thing++;
    }
    *is_new = thing == effects->watched + effects->watched_count;
    if (*is_new) {
        if (effects->watched_count == EFFECTS_WATCHED_MAX) {
            return NULL;
        }
        effects->watched_count++;
        *thing = (WatchedThing){
            .id = id, .look = look, .shot_age = LONG_AGO, .struck_at = -LONG_AGO, .flinched_at = -LONG_AGO};
    }
    thing->position = position;
    thing->is_in_view = true;
    return thing;
}

/* The one whose edge is nearest to a place, if that is within `margin`. */
static WatchedThing *victim_at(Effects *effects, Position place, Fixed margin) {
    WatchedThing *nearest = NULL;
    for (WatchedThing *thing = effects->watched; thing < effects->watched + effects->watched_count; thing++) {
        Fixed radius = thing_row(thing->look.kind)->radius;
        if ((is_body(thing->look) || thing_is(thing->look.kind, CATEGORY_GHOST)) &&
            thing->look.pose != POSE_SPENT && position_within(place, thing->position, radius + margin)) {
            margin = offset_length(position_offset(place, thing->position)) - radius;
            nearest = thing;
        }
    }
    return nearest;
}

static void jolt(Effects *effects, double at, float strength) {
    effects->jolt = strength;
    effects->jolted_at = at;
}

/* Debris flies back out of the wound, and what is spilt goes on with the blow. */
static void strike(const Update *update, Occasion occasion, WatchedThing *victim, Angle push, float height,
                   Impact impact) {
    Traces *traces = &update->effects->traces;
    Substance substance = substance_of(victim->look);
    /* A model is slimmer than the circle in which it is hit. */
    Offset inset = offset_scale(offset_toward(push), -thing_row(victim->look.kind)->radius / 2);
    traces_add_impact(traces, occasion,
                      (SceneImpact){.position = position_add(victim->position, inset),
                                    .height = bound(height, 0.15F, 0.7F),
                                    .heading = angle_radians((Angle)(push + 2 * ANGLE_QUARTER)),
                                    .size = 1.3F,
                                    .impact = impact == IMPACT_BLAST ? IMPACT_BLOW : impact,
                                    .struck = substance});
    if (substance_looks[substance].stain && is_body(victim->look) && victim->flinched_at != occasion.at) {
        traces_add_spatter(traces, occasion, victim->position, push, substance_looks[substance].stain);
    }
    victim->struck_at = victim->flinched_at = occasion.at;
    victim->push = push;
    victim->impact = impact;
}

/* Of something that bursts on the floor. */
static void burst(const Update *update, Occasion occasion, Position place, Impact impact) {
    Effects *effects = update->effects;
    const ImpactLook *look = &impact_looks[impact];
    traces_add_impact(&effects->traces, occasion,
                      (SceneImpact){.position = place,
                                    .height = 0.05F,
                                    .rise = 1,
                                    .size = 1,
                                    .impact = impact,
                                    .struck = SUBSTANCE_STONE});
    traces_add_scorch(&effects->traces, occasion, place, impact, look->mark_radius);
    if (impact != IMPACT_BLAST) {
        return;
    }
    for (WatchedThing *thing = effects->watched; thing < effects->watched + effects->watched_count; thing++) {
        if (position_within(place, thing->position, CELLS(BLAST_FELT_CELLS / 2))) {
            thing->struck_at = occasion.at;
            thing->push = angle_between(place, thing->position);
            thing->impact = impact;
        }
    }
    if (position_within(place, update->view->body.position, CELLS(BLAST_FELT_CELLS))) {
        float distance = fixed_cells(offset_length(position_offset(place, update->view->body.position)));
        jolt(effects, occasion.at, 1.6F * (1 - distance / BLAST_FELT_CELLS));
    }
}

static void take_leg(const Update *update, Occasion occasion, const Shot *shot, bool is_hit, Impact impact) {
    WatchedThing *victim = is_hit ? victim_at(update->effects, shot_end(shot), CELLS(0.5)) : NULL;
    if (victim) {
        strike(update, occasion, victim, offset_angle(shot->direction), fixed_cells(shot_end_height(shot)),
               impact);
    } else if (!is_hit) {
        traces_add_miss(&update->effects->traces, occasion, shot, impact);
    }
}

/* What is launched makes its own marks, as it lands. */
static void take_shot(const Update *update, const ViewShot *shot, EntityId shooter) {
    const ThingRow *row = thing_row(shot->weapon);
    for (size_t i = 0; !row->weapon.launches && i < shot->volley.count; i++) {
        const VolleyLeg *leg = &shot->volley.legs[i];
        take_leg(update, occasion_of(update, shot->age, hash_add(shooter, i)), &leg->shot, leg->is_hit,
                 row->impact);
    }
    if (row->weapon.is_swung && shot->volley.count == 0) {
        Muzzle muzzle = shot->muzzle;
        Shot swing = shot_aim(muzzle.position, muzzle.heading, muzzle.pitch, row->weapon.range,
                              &update->view->terrain);
        take_leg(update, occasion_of(update, shot->age, shooter), &swing, false, row->impact);
    }
}

static void take_own_shot(const Update *update) {
    Effects *effects = update->effects;
    const View *view = update->view;
    if (has_restarted(update, view->shot.age, effects->shot_age)) {
        take_shot(update, &view->shot, view->status.subject);
        jolt(effects, occasion_of(update, view->shot.age, 0).at,
             impact_looks[thing_row(view->status.stats.weapon)->impact].force);
    }
    effects->shot_age = view->shot.age;
}

/* A wound whose blow was not seen is taken to have come from in front. */
static void take_wound(const Update *update, WatchedThing *thing, const ViewEntity *seen) {
    Occasion occasion = occasion_of(update, 0, seen->id);
    if (occasion.at - thing->struck_at > WOUND_DELAY_SECONDS) {
        strike(update, occasion, thing, (Angle)(seen->heading + 2 * ANGLE_QUARTER), BODY_HEIGHT,
               IMPACT_PIERCE);
    } else if (thing->flinched_at < thing->struck_at) {
        strike(update, occasion, thing, thing->push, BODY_HEIGHT, thing->impact);
    }
}

static void take_death(const Update *update, const WatchedThing *thing) {
    Traces *traces = &update->effects->traces;
    Occasion occasion = occasion_of(update, 0, ~thing->id);
    const ThingRow *row = thing_row(thing->look.kind);
    float radius = fixed_cells(row->radius);
    traces_add_impact(traces, occasion,
                      (SceneImpact){.position = thing->position,
                                    .height = BODY_HEIGHT * 0.7F,
                                    .heading = angle_radians(thing->push),
                                    .rise = 0.5F,
                                    .size = least(radius * 7, 3),
                                    .impact = IMPACT_BLOW,
                                    .struck = row->made_of});
    if (substance_looks[row->made_of].stain) {
        traces_add_pool(traces, occasion, thing->position, radius * 1.6F,
                        substance_looks[row->made_of].stain);
    }
}

static void take_body(const Update *update, WatchedThing *thing, const ViewEntity *seen) {
    /* A warden has a death of its own. */
    bool is_dead = thing_is(seen->look.kind, CATEGORY_ENEMY) && seen->look.pose == POSE_SPENT &&
                   !thing_is_warden(seen->look.kind);
    bool has_died = is_dead && thing->look.pose != POSE_SPENT;
    if (seen->look.health < thing->look.health || has_died) {
        take_wound(update, thing, seen);
    }
    if (has_died) {
        take_death(update, thing);
    }
    if (is_dead) {
        traces_keep_remains(&update->effects->traces,
                            occasion_of(update, least(seen->pose_age, 2 * TICKS_PER_SECOND), 0).at,
                            (SceneThing){.look = seen->look,
                                         .position = seen->position,
                                         .heading = angle_radians(seen->heading),
                                         .id = seen->id,
                                         .wound.heading = angle_radians(thing->push)});
    }
    Impact impact = thing_row(seen->look.kind)->impact;
    if (seen->look.pose == POSE_STRIKING && thing->look.pose != POSE_STRIKING && impact == IMPACT_BLAST) {
        burst(update, occasion_of(update, 0, seen->id), seen->position, impact);
    }
}

/* Such as a flare, or a relic's blast. */
static bool bursts_on_arrival(Look look) {
    return (thing_is(look.kind, CATEGORY_ITEM) || thing_is(look.kind, CATEGORY_FIXTURE) ||
            thing_is(look.kind, CATEGORY_EFFECT)) &&
           thing_row(look.kind)->impact != IMPACT_BULLET;
}

/* It may pass through its victim, so it is blamed for a wound to whatever it is near. */
static void take_flight(Effects *effects, const ViewEntity *projectile) {
    WatchedThing *victim = victim_at(effects, projectile->position, LAST_STEP / 2);
    if (victim && effects->now - victim->flinched_at > WOUND_DELAY_SECONDS) {
        victim->struck_at = effects->now;
        victim->push = projectile->heading;
        victim->impact = thing_row(projectile->look.kind)->impact;
    }
}

static bool is_worth_watching(const View *view, const ViewEntity *seen) {
    return (is_body(seen->look) || thing_is(seen->look.kind, CATEGORY_PROJECTILE) ||
            bursts_on_arrival(seen->look)) &&
           position_within(view->body.position, seen->position, VIEW_DISTANCE);
}

/* Shots come before wounds, which are put down to them. */
static void take_things(const Update *update) {
    Effects *effects = update->effects;
    const View *view = update->view;
    WatchedThing *watched[VIEW_ENTITIES_MAX];
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *seen = &view->things[i];
        bool is_new = false;
        watched[i] = is_worth_watching(view, seen)
                         ? watch(effects, seen->id, seen->look, seen->position, &is_new)
                         : NULL;
        if (watched[i] && is_new && bursts_on_arrival(seen->look)) {
            burst(update, occasion_of(update, 0, seen->id), seen->position,
                  thing_row(seen->look.kind)->impact);
        } else if (watched[i] && thing_is(seen->look.kind, CATEGORY_PROJECTILE)) {
            take_flight(effects, seen);
        }
    }
    take_own_shot(update);
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *seen = &view->things[i];
        if (watched[i] && has_restarted(update, seen->shot_age, watched[i]->shot_age)) {
            ViewShot shot = shot_trace_other(view, seen);
            take_shot(update, &shot, seen->id);
        }
    }
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *seen = &view->things[i];
        if (watched[i]) {
            if (is_body(seen->look)) {
                take_body(update, watched[i], seen);
            }
            watched[i]->look = seen->look;
            watched[i]->heading = seen->heading;
            watched[i]->shot_age = seen->shot_age;
        }
    }
}

static void take_ghosts(const Update *update) {
    const View *view = update->view;
    for (const ViewGhost *seen = view->ghosts; seen < view->ghosts + view->ghost_count; seen++) {
        Look look = {.kind = (uint8_t)seen->state.kind, .pose = (uint8_t)seen->state.pose};
        bool is_new;
        WatchedThing *ghost =
            watch(update->effects, ghost_entity_id(&seen->ghost), look, seen->position, &is_new);
        if (!ghost) {
            return;
        }
        if (look.pose == POSE_BURSTING && ghost->look.pose != POSE_BURSTING) {
            traces_add_scorch(&update->effects->traces, occasion_of(update, 0, ghost->id), seen->position,
                              IMPACT_BLAST, fixed_cells(thing_row(look.kind)->ghost.burst_radius) * 0.45F);
        }
        ghost->look = look;
    }
}

static void take_landing(const Update *update, const WatchedThing *projectile) {
    Occasion occasion = occasion_of(update, 0, projectile->id);
    const ThingRow *row = thing_row(projectile->look.kind);
    Impact impact = row->impact;
    Shot shot = shot_aim(projectile->position, projectile->heading, 0, LAST_STEP, occasion.terrain);
    WatchedThing *victim = victim_at(update->effects, projectile->position, LAST_STEP / 2);
    if (victim && impact != IMPACT_BLAST) {
        strike(update, occasion, victim, projectile->heading, BODY_HEIGHT, impact);
        return;
    }
    /* What burns or splashes falls where it is spent, unless it leaves something that will mark the place. */
    bool falls = impact_looks[impact].hot_seconds > 1 && row->projectile.leaves == THING_NONE;
    if (impact == IMPACT_BLAST ||
        (!traces_add_miss(&update->effects->traces, occasion, &shot, impact) && falls)) {
        burst(update, occasion, projectile->position, impact);
    }
}

/* A projectile that goes from well inside the view has landed. */
static void take_departures(const Update *update) {
    Effects *effects = update->effects;
    for (size_t i = effects->watched_count; i-- > 0;) {
        WatchedThing thing = effects->watched[i];
        effects->watched[i].is_in_view = false;
        if (thing.is_in_view) {
            continue;
        }
        effects->watched[i] = effects->watched[--effects->watched_count];
        if (thing_is(thing.look.kind, CATEGORY_PROJECTILE) &&
            position_within(update->view->body.position, thing.position, VIEW_DISTANCE - CELLS(2))) {
            take_landing(update, &thing);
        }
    }
}

void effects_update(Effects *effects, const View *view) {
    double tick = (double)view->terrain.tick + (double)fixed_cells(view->tick_fraction);
    if (!view->terrain.maze) {
        return;
    }
    if (tick < effects->tick - TICKS_PER_SECOND || view->status.maze.seed != effects->maze_seed ||
        effects->now == 0) {
        *effects =
            (Effects){.now = 1, .tick = tick, .maze_seed = view->status.maze.seed, .shot_age = LONG_AGO};
    }
    if (view->arrivals != effects->arrivals) {
        effects->arrivals = view->arrivals;
        effects->watched_count = 0;
    }
    Update update = {effects, view, (float)fmax(tick - effects->tick, 0)};
    effects->tick = tick;
    effects->now += (double)update.elapsed / TICKS_PER_SECOND;
    take_ghosts(&update);
    take_things(&update);
    take_departures(&update);
}

/* Rises at once to 1, and eases back to 0 by the end of its time. */
static float recoil(double age, float seconds) {
    float spent = (float)age / seconds;
    return ease(-0.1F, 0.12F, spent) * ease(1, 0.12F, spent);
}

void effects_show(const Effects *effects, Scene *scene) {
    traces_show(&effects->traces, effects->now, scene);
    for (const WatchedThing *watched = effects->watched; watched < effects->watched + effects->watched_count;
         watched++) {
        float flinch =
            is_body(watched->look) ? recoil(effects->now - watched->flinched_at, FLINCH_SECONDS) : 0;
        for (size_t i = 0; i < scene->thing_count && flinch > 0; i++) {
            SceneThing *thing = &scene->things[i];
            if (thing->id == watched->id) {
                thing->wound.flinch = flinch * (0.4F + 0.6F * impact_looks[watched->impact].force);
                thing->wound.heading = angle_radians(watched->push);
            }
        }
    }
}

float effects_camera_kick(const Effects *effects) {
    return KICK_SLOPE * effects->jolt * recoil(effects->now - effects->jolted_at, KICK_SECONDS);
}
