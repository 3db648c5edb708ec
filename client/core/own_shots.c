#include "client/core/own_shots.h"

#include "common/world/shot.h"

ViewShot own_shots_trace(const ClientWorld *world, const Body *body, Tick tick) {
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

void own_shots_note(ClientWorld *world, ClientCounts *counts) {
    Tick tick = world->prediction.newest;
    world->shot = own_shots_trace(world, prediction_body(&world->prediction), tick);
    world->shot_tick = tick;
    world->pending_shots[counts->shots++ % PENDING_SHOTS_KEPT] = (PendingShot){tick, world->shot.hit};
}

void own_shots_judge(ClientWorld *world, Tick earlier_shot, ClientCounts *counts) {
    const Vitals *vitals = &client_world_status(world)->vitals;
    counts->hits += vitals->shot_tick != earlier_shot && vitals->outcome == SHOT_HIT;
    for (size_t i = 0; i < PENDING_SHOTS_KEPT; i++) {
        PendingShot *shot = &world->pending_shots[i];
        if (shot->tick == 0 || shot->tick > world->snapshot.head.tick) {
            continue;
        }
        /* A shot that the server never fired, because its input came too late, is a miss. */
        ShotOutcome outcome = shot->tick == vitals->shot_tick ? vitals->outcome : SHOT_MISSED;
        counts->hits_seen += shot->hit;
        counts->hits_confirmed += shot->hit && outcome == SHOT_HIT;
        counts->hits_forestalled += shot->hit && outcome == SHOT_FORESTALLED;
        shot->tick = 0;
    }
}
