#include "client/core/own_shots.h"

#include "common/world/shot.h"

SeenShot own_shots_trace(const Replica *replica, const Body *body, Tick tick) {
    Terrain terrain = replica_terrain(replica, tick);
    Fixed range = thing_row(replica_status(replica)->stats.weapon)->weapon.range;
    Shot shot = shot_of_body(body, range, &terrain);
    EntityId target = 0;

    Seen hunters[TRACKS_MAX];
    size_t count = tracks_look(&replica->tracks, CATEGORY_ENEMY, replica->sync.view, body->position, hunters);
    for (size_t i = 0; i < count; i++) {
        if (look_can_be_shot(hunters[i].look) &&
            shot_stop_at_hunter(&shot, hunters[i].position, thing_row(hunters[i].look.kind)->radius)) {
            target = hunters[i].id;
        }
    }

    GhostSighting ghosts[GHOSTS_NEAR_MAX];
    count = ghosts_near(replica_status(replica)->maze.seed, shot.origin,
                        shot.reach + THING_GREATEST(CATEGORY_GHOST, ghost.burst_radius), tick, ghosts,
                        COUNT_OF(ghosts));
    for (size_t i = 0; i < count; i++) {
        const Ghost *ghost = &ghosts[i].ghost;
        GhostState state = replica_ghost_state(replica, ghost, tick);
        if (ghost_is_solid(state) &&
            shot_stop_at_ghost(&shot, ghosts[i].position, ghost_radius(ghost, state, tick))) {
            target = ghost_entity_id(ghost);
        }
    }
    return (SeenShot){0, target != 0, target, shot_end(&shot), shot_end_height(&shot)};
}

void own_shots_note(Replica *replica, ClientCounts *counts) {
    Tick tick = replica->prediction.newest;
    replica->shot = own_shots_trace(replica, prediction_body(&replica->prediction), tick);
    replica->shot_tick = tick;
    replica->open_shots[counts->shots++ % OPEN_SHOTS_KEPT] = (OpenShot){tick, replica->shot.hit};
}

void own_shots_judge(Replica *replica, Tick earlier_shot, ClientCounts *counts) {
    const Vitals *vitals = &replica_status(replica)->vitals;
    counts->hits += vitals->shot_tick != earlier_shot && vitals->outcome == SHOT_HIT;
    for (size_t i = 0; i < OPEN_SHOTS_KEPT; i++) {
        OpenShot *shot = &replica->open_shots[i];
        if (shot->tick == 0 || shot->tick > replica->snapshot.head.tick) {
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
