#include "client/core/client_world.h"
#include "client/core/shot_trace.h"
#include "client/core/view_hall.h"
#include "client/core/view_hazards.h"

/* Just over a third of a second. */
#define NEGATIVE_TICKS 23

/* The longest that the server's account of a projectile comes after the shooter's own. */
#define OWN_PROJECTILE_LAG_TICKS 40
#define OWN_PROJECTILE_ID (PLAN_ENTITY_ID + 0x8000)

/* Of the first of them, among the fixtures. */
#define REMAINS_NUMBER (PLAN_FIRES_MAX + 16)

/* Of the first wayside shrine, among the fixtures. */
#define PLAN_SHRINE_NUMBER (PLAN_FIRES_MAX + 8)

static Position blend(Position from, Position to, Fixed share) {
    return position_add(from, offset_scale(position_offset(from, to), share));
}

size_t client_world_ghosts(const ClientWorld *world, Position centre, Fixed range, Tick tick,
                           ViewGhost found[GHOSTS_NEAR_MAX]) {
    GhostSighting near[GHOSTS_NEAR_MAX];
    size_t count =
        ghosts_near(client_world_status(world)->maze.seed, centre, range, tick, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        const Ghost *ghost = &near[i].ghost;
        GhostState state = client_world_ghost_state(world, ghost, tick);
        GhostShove shove = client_world_ghost_shove(world, ghost);
        found[i] = (ViewGhost){*ghost,   position_add(near[i].position, ghost_shove_offset(shove, tick)),
                               state,    ghost_radius(ghost, state, tick),
                               LONG_AGO, shove};
    }
    return count;
}

ViewShot client_world_trace_shot(const ClientWorld *world, const Body *body, Tick tick) {
    const Status *status = client_world_status(world);
    Terrain terrain = client_world_terrain(world, tick);
    ThingKind weapon = body_stats_now(&status->stats, body).weapon;
    WeaponRow row = weapon_as_built(weapon, &status->build);
    ViewEntity hunters[VIEW_ENTITIES_MAX];
    ViewGhost ghosts[GHOSTS_NEAR_MAX];
    Fixed range = weapon_reach(&row) + THING_GREATEST(CATEGORY_GHOST, ghost.burst_radius);
    ShotScene scene = {
        &terrain, hunters, ghosts,
        interpolator_sample(&world->interpolator, CATEGORY_ENEMY, world->sync.view, body->position, hunters),
        client_world_ghosts(world, body->position, MIN(range + GHOST_SHOVE_MAX, VIEW_DISTANCE + CELLS(3)),
                            tick, ghosts)};
    return shot_trace(&scene, weapon, &row, muzzle_of(body));
}

/* The tick under way is tried with the controls as they are now, so that they show in the very next frame. */
static void view_own_body(const ClientWorld *world, View *view) {
    const Prediction *prediction = &world->prediction;
    const Body *done = prediction_body(prediction);
    Terrain next = client_world_terrain(world, prediction->newest + 1);
    bool is_current = whole_tick(world->sync.input) == prediction->newest;
    view->terrain = client_world_terrain(world, prediction->newest);
    view->tick_fraction = is_current ? tick_fraction_of(world->sync.input) : 0;
    view->shot = world->shot;
    view->shot.age =
        MIN((float)(prediction->newest - world->shot_tick) + fixed_cells(view->tick_fraction), LONG_AGO);
    view->shot.age = world->shot_tick ? MAX(view->shot.age, 0) : LONG_AGO;

    view->body = *done;
    if (next.tick < client_world_acts_until(world) &&
        body_step(&view->body, world->next_input, &view->status.stats, &next)) {
        view->shot = client_world_trace_shot(world, &view->body, next.tick);
    }
    view->body.heading = world->next_input.heading;
    view->body.pitch = world->next_input.pitch;
    /* The eye must not stop halfway through a wall. */
    if (view->body.ability_ticks <= done->ability_ticks) {
        view->body.position = blend(done->position, view->body.position, view->tick_fraction);
    }

    /* Smoothing must not carry the eye into a wall. */
    Position smoothed = position_add(view->body.position, world->error);
    Offset reach = offset_scale(world->error, 2 * FIXED_ONE);
    if (offset_square(reach) > 0 &&
        ray_is_clear(&next, view->body.position, position_add(view->body.position, reach))) {
        view->body.position = smoothed;
    }
}

static void view_watched_body(const ClientWorld *world, View *view) {
    FractionalTick shown = world->sync.view;
    size_t back = 0;
    while (back + 1 < BODY_SAMPLES_KEPT && fractional_tick(world->body_samples[back].tick) > shown) {
        back++;
    }
    const BodySample *before = &world->body_samples[back];
    const BodySample *after = &world->body_samples[back - (back > 0)];
    FractionalTick since = MAX(shown - fractional_tick(before->tick), 0);
    Fixed share = (Fixed)MIN(since / MAX(after->tick - before->tick, 1), FIXED_ONE);
    view->terrain = client_world_terrain(world, whole_tick(shown));
    view->tick_fraction = tick_fraction_of(shown);
    view->body = before->body;
    view->body.position = blend(before->body.position, after->body.position, share);
    view->body.heading = (Angle)(before->body.heading +
                                 fixed_mul(angle_turn(before->body.heading, after->body.heading), share));
    view->body.pitch =
        (int8_t)(before->body.pitch + fixed_mul(after->body.pitch - before->body.pitch, share));

    view->shot = (ViewShot){.age = LONG_AGO};
    if (view->body.cooldown_ticks > 0 && view->status.vitals.health > 0) {
        view->shot = client_world_trace_shot(world, &view->body, view->terrain.tick);
        view->shot.age = (float)((int)body_stats_now(&view->status.stats, &view->body).shot_ticks -
                                 view->body.cooldown_ticks) +
                         (float)since / FIXED_ONE;
    }
}

static void view_ghosts(const ClientWorld *world, View *view) {
    Tick tick = view->terrain.tick;
    view->ghost_count =
        view->status.journey.is_in_camp
            ? 0
            : client_world_ghosts(world, view->body.position, VIEW_DISTANCE, tick, view->ghosts);
    for (ViewGhost *seen = view->ghosts; seen < view->ghosts + view->ghost_count; seen++) {
        seen->position =
            blend(seen->position, ghost_place(&seen->ghost, seen->shove, tick + 1), view->tick_fraction);
        seen->hit_age =
            view->shot.target == ghost_entity_id(&seen->ghost) ? view_shot_landed_age(&view->shot) : LONG_AGO;
    }
}

/* The player's own projectile leaves their weapon at once, and stands in for the server's. What is to leave
 * something behind waits where it fell until that is there. */
static void view_own_projectile(View *view) {
    const ViewShot *shot = &view->shot;
    ThingKind kind = thing_row(shot->weapon)->weapon.launches;
    if (kind == THING_NONE) {
        return;
    }
    const ProjectileRow *row = &thing_row(kind)->projectile;
    Shot flight = shot->volley.legs[0].shot;
    float overdue = shot->age - (float)flight.reach / (float)row->speed;
    if (overdue > OWN_PROJECTILE_LAG_TICKS) {
        return;
    }
    bool is_shown = overdue < 0 || row->leaves != THING_NONE;
    flight.reach = MIN(flight.reach, CELLS(0.4) + (Fixed)(shot->age * (float)row->speed));
    Position place = shot_end(&flight);
    size_t kept = 0;
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *thing = &view->things[i];
        is_shown &= overdue < 0 || thing->look.kind != row->leaves ||
                    !position_within(thing->position, place, CELLS(2));
        if (thing->look.kind != kind || thing->look.colour != view->status.colour) {
            view->things[kept++] = *thing;
        }
    }
    view->thing_count = kept;
    if (is_shown && kept < VIEW_ENTITIES_MAX) {
        /* It starts on the side of the hand, and closes on the aim. */
        Offset aside = offset_scale(offset_toward((Angle)(shot->muzzle.heading + ANGLE_QUARTER)),
                                    MAX(CELLS(3) - flight.reach, 0) / 30);
        view->things[view->thing_count++] =
            (ViewEntity){.id = OWN_PROJECTILE_ID,
                         .look = {.kind = (uint8_t)kind, .colour = view->status.colour},
                         .position = position_add(place, aside),
                         .heading = shot->muzzle.heading,
                         .pose_age = LONG_AGO,
                         .hurt_age = LONG_AGO,
                         .shot_age = LONG_AGO};
    }
}

static void add_fixture(View *view, uint32_t number, ThingKind kind, Cell cell, bool is_cold, Fixed range) {
    if (view->thing_count < VIEW_ENTITIES_MAX &&
        position_within(view->body.position, cell_centre(cell), range)) {
        view->things[view->thing_count++] =
            (ViewEntity){.id = PLAN_ENTITY_ID + number,
                         .look = {.kind = (uint8_t)kind, .pose = is_cold ? POSE_SPENT : POSE_READY},
                         .position = cell_centre(cell),
                         .pose_age = LONG_AGO,
                         .hurt_age = LONG_AGO,
                         .shot_age = LONG_AGO};
    }
}

static void view_fixtures(View *view) {
    const DepthPlan *plan = view->plan;
    for (uint32_t i = 0; i < plan->fire_count; i++) {
        /* A beacon's bell carries further than the eye. */
        add_fixture(view, i, plan->fires[i].kind, plan->fires[i].cell,
                    !(view->status.journey.fires_lit >> i & 1),
                    thing_has(plan->fires[i].kind, NEEDED) ? 2 * VIEW_DISTANCE : VIEW_DISTANCE);
    }
    add_fixture(view, PLAN_FIRES_MAX, THING_CAMPFIRE, plan->camp_fire, false, VIEW_DISTANCE);
    add_fixture(view, PLAN_FIRES_MAX + 1, THING_CASK, plan->camp_cask, false, VIEW_DISTANCE);
    for (uint32_t i = 0; i < plan->shrine_count; i++) {
        add_fixture(view, PLAN_SHRINE_NUMBER + i, THING_WAYSIDE_SHRINE, plan->shrines[i],
                    view->status.journey.shrines_spent >> i & 1, VIEW_DISTANCE);
    }
    for (uint32_t i = 0; i < plan->remains_count; i++) {
        add_fixture(view, REMAINS_NUMBER + i, THING_REMAINS, plan->remains[i], false, VIEW_DISTANCE);
    }
    if (plan->demand == DEMAND_EMBER) {
        add_fixture(view, PLAN_FIRES_MAX + 2, THING_SHRINE, plan->tasks[0], false, VIEW_DISTANCE);
    }
}

static Fixed own_torch_reach(const View *view) {
    const Status *status = &view->status;
    const Journey *journey = &status->journey;
    if (status->subject == 0 || status->life == LIFE_WISP || journey->is_carrying) {
        return thing_row(journey->is_carrying ? THING_EMBER : THING_WISP)->light;
    }
    bool is_burning = journey->torch == TORCH_BURNING && status->life != LIFE_DEAD;
    int32_t fuel = is_burning ? (int32_t)journey->fuel_ticks : 0;
    const Rules *rules = mode_rules(status->mode);
    return view->body.is_shuttered
               ? 0
               : light_dimmed(rules, light_hero_reach(rules, &status->build, fuel), journey->dimming);
}

static void view_light(View *view) {
    bool is_dark = rules_are_dark(mode_rules(view->status.mode));
    view->torch_reach = is_dark ? own_torch_reach(view) : VIEW_DISTANCE;
    view->lights[0] = (LightSource){view->body.position, view->torch_reach};
    view->light_count = is_dark;
    for (size_t i = 0; is_dark && i < view->thing_count && view->light_count < VIEW_LIGHTS_MAX; i++) {
        Fixed reach = look_light(view->things[i].look);
        if (reach > 0) {
            view->lights[view->light_count++] = (LightSource){view->things[i].position, reach};
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < view->thing_count; i++) {
        ViewEntity *thing = &view->things[i];
        thing->light = view_light_at(view, thing->position);
        if (thing->light >= LIGHT_LIT || !thing_has(thing->look.kind, SHOWS_IN_LIGHT)) {
            view->things[kept++] = *thing;
        }
    }
    view->thing_count = kept;
}

void client_world_view(const ClientWorld *world, View *view) {
    view->status = *client_world_status(world);
    view->snapshot_tick = world->snapshot.head.tick;
    view->is_own = client_world_is_own(world);
    view->walked = world->walked;
    view->arrivals = world->arrivals;
    view->hurt_age = MIN((float)(world->sync.local - world->hurt_at) / FIXED_ONE, LONG_AGO);
    view->hurt_health = MAX(world->hurt_health, 0);
    view->negative =
        view->hurt_age < NEGATIVE_TICKS || (view->status.life == LIFE_DEAD && !view_is_home(view));
    if (view->is_own) {
        view_own_body(world, view);
    } else {
        view_watched_body(world, view);
    }
    view->status.stats = body_stats_now(&view->status.stats, &view->body);
    view->thing_count = interpolator_sample(&world->interpolator, CATEGORY_NONE, world->sync.view,
                                            view->body.position, view->things);
    if (view->is_own) {
        view_own_projectile(view);
    }
    view_ghosts(world, view);
    view->plan = view->status.journey.depth > 0 ? world->plan : NULL;
    if (view->plan) {
        view_fixtures(view);
    }
    view_add_hazards(view);
    view_light(view);
}
