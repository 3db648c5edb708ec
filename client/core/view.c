#include "client/core/client_world.h"
#include "common/world/shot.h"

/* Just over a third of a second. */
#define NEGATIVE_TICKS 23

static Position blend(Position from, Position to, Fixed share) {
    return position_add(from, offset_scale(position_offset(from, to), share));
}

ViewShot client_world_trace_shot(const ClientWorld *world, const Body *body, Tick tick) {
    Terrain terrain = client_world_terrain(world, tick);
    Fixed range = thing_row(client_world_status(world)->stats.weapon)->weapon.range;
    Shot shot = shot_of_body(body, range, &terrain);
    EntityId target = 0;

    ViewEntity hunters[VIEW_ENTITIES_MAX];
    size_t count =
        interpolator_sample(&world->interpolator, CATEGORY_ENEMY, world->sync.view, body->position, hunters);
    for (size_t i = 0; i < count; i++) {
        if (look_can_be_shot(hunters[i].look) &&
            shot_stop_at_hunter(&shot, hunters[i].position, thing_row(hunters[i].look.kind)->radius)) {
            target = hunters[i].id;
        }
    }

    GhostSighting ghosts[GHOSTS_NEAR_MAX];
    count = ghosts_near(client_world_status(world)->maze.seed, shot.origin,
                        shot.reach + THING_GREATEST(CATEGORY_GHOST, ghost.burst_radius), tick, ghosts,
                        COUNT_OF(ghosts));
    for (size_t i = 0; i < count; i++) {
        const Ghost *ghost = &ghosts[i].ghost;
        GhostState state = client_world_ghost_state(world, ghost, tick);
        if (ghost_is_solid(state) &&
            shot_stop_at_ghost(&shot, ghosts[i].position, ghost_radius(ghost, state, tick))) {
            target = ghost_entity_id(ghost);
        }
    }
    return (ViewShot){0, target != 0, target, shot_end(&shot), shot_end_height(&shot)};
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
    view->body.position = blend(done->position, view->body.position, view->tick_fraction);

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
        view->shot.age = (float)((int)view->status.stats.shot_ticks - view->body.cooldown_ticks) +
                         (float)since / FIXED_ONE;
    }
}

static void view_ghosts(const ClientWorld *world, View *view) {
    Tick tick = view->terrain.tick;
    GhostSighting near[GHOSTS_NEAR_MAX];
    view->ghost_count = view->status.journey.is_in_camp
                            ? 0
                            : ghosts_near(view->status.maze.seed, view->body.position, VIEW_DISTANCE, tick,
                                          near, COUNT_OF(near));
    for (size_t i = 0; i < view->ghost_count; i++) {
        const Ghost *ghost = &near[i].ghost;
        GhostState state = client_world_ghost_state(world, ghost, tick);
        view->ghosts[i] =
            (ViewGhost){*ghost, blend(near[i].position, ghost_position(ghost, tick + 1), view->tick_fraction),
                        state, ghost_radius(ghost, state, tick),
                        view->shot.target == ghost_entity_id(ghost) ? view->shot.age : LONG_AGO};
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
    return view->body.is_shuttered ? 0 : light_hero_reach(mode_rules(status->mode), &status->build, fuel);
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
    view->negative = view->hurt_age < NEGATIVE_TICKS || view->status.life == LIFE_DEAD;
    if (view->is_own) {
        view_own_body(world, view);
    } else {
        view_watched_body(world, view);
    }
    view->thing_count = interpolator_sample(&world->interpolator, CATEGORY_NONE, world->sync.view,
                                            view->body.position, view->things);
    view_ghosts(world, view);
    view->plan = view->status.journey.depth > 0 ? world->plan : NULL;
    if (view->plan) {
        view_fixtures(view);
    }
    view_light(view);
}
