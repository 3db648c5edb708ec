#include "client/core/own_shots.h"
#include "common/world/ray.h"

/* Just over a third of a second. */
#define NEGATIVE_TICKS 23

static Position blend(Position from, Position to, Fixed share) {
    return position_add(from, offset_scale(position_offset(from, to), share));
}

/* The tick under way is tried with the controls as they are now, so that they show in the very next frame. */
static void view_own_body(const Replica *replica, View *view) {
    const Prediction *prediction = &replica->prediction;
    const Body *done = prediction_body(prediction);
    Terrain next = replica_terrain(replica, prediction->newest + 1);
    bool is_current = moment_tick(replica->sync.input) == prediction->newest;
    view->terrain = replica_terrain(replica, prediction->newest);
    view->tick_fraction = is_current ? moment_fraction(replica->sync.input) : 0;
    view->shot = replica->shot;
    view->shot.age =
        MIN((float)(prediction->newest - replica->shot_tick) + fixed_cells(view->tick_fraction), LONG_AGO);
    view->shot.age = replica->shot_tick ? MAX(view->shot.age, 0) : LONG_AGO;

    view->body = *done;
    if (next.tick < replica_acts_until(replica) &&
        body_step(&view->body, replica->wish, &view->status.stats, &next)) {
        view->shot = own_shots_trace(replica, &view->body, next.tick);
    }
    view->body.heading = replica->wish.heading;
    view->body.pitch = replica->wish.pitch;
    view->body.position = blend(done->position, view->body.position, view->tick_fraction);

    /* Smoothing must not carry the eye into a wall. */
    Position smoothed = position_add(view->body.position, replica->error);
    Offset reach = offset_scale(replica->error, 2 * FIXED_ONE);
    if (offset_square(reach) > 0 &&
        ray_is_clear(&next, view->body.position, position_add(view->body.position, reach))) {
        view->body.position = smoothed;
    }
}

static void view_watched_body(const Replica *replica, View *view) {
    Moment moment = replica->sync.view;
    size_t back = 0;
    while (back + 1 < GLIMPSES_KEPT && moment_of_tick(replica->glimpses[back].tick) > moment) {
        back++;
    }
    const Glimpse *before = &replica->glimpses[back];
    const Glimpse *after = &replica->glimpses[back - (back > 0)];
    Moment since = MAX(moment - moment_of_tick(before->tick), 0);
    Fixed share = (Fixed)MIN(since / MAX(after->tick - before->tick, 1), FIXED_ONE);
    view->terrain = replica_terrain(replica, moment_tick(moment));
    view->tick_fraction = moment_fraction(moment);
    view->body = before->body;
    view->body.position = blend(before->body.position, after->body.position, share);
    view->body.heading = (Angle)(before->body.heading +
                                 fixed_mul(angle_turn(before->body.heading, after->body.heading), share));
    view->body.pitch =
        (int8_t)(before->body.pitch + fixed_mul(after->body.pitch - before->body.pitch, share));

    view->shot = (SeenShot){.age = LONG_AGO};
    if (view->body.cooldown_ticks > 0 && view->status.vitals.health > 0) {
        view->shot = own_shots_trace(replica, &view->body, view->terrain.tick);
        view->shot.age = (float)((int)view->status.stats.shot_ticks - view->body.cooldown_ticks) +
                         (float)since / FIXED_ONE;
    }
}

static void view_ghosts(const Replica *replica, View *view) {
    Tick tick = view->terrain.tick;
    GhostSighting near[GHOSTS_NEAR_MAX];
    view->ghost_count =
        ghosts_near(view->status.maze.seed, view->body.position, VIEW_DISTANCE, tick, near, COUNT_OF(near));
    for (size_t i = 0; i < view->ghost_count; i++) {
        const Ghost *ghost = &near[i].ghost;
        GhostState state = replica_ghost_state(replica, ghost, tick);
        view->ghosts[i] =
            (SeenGhost){*ghost, blend(near[i].position, ghost_position(ghost, tick + 1), view->tick_fraction),
                        state, ghost_radius(ghost, state, tick),
                        view->shot.target == ghost_entity_id(ghost) ? view->shot.age : LONG_AGO};
    }
}

void replica_view(const Replica *replica, View *view) {
    view->status = *replica_status(replica);
    view->snapshot_tick = replica->snapshot.head.tick;
    view->is_own = replica_is_own(replica);
    view->walked = replica->walked;
    view->arrivals = replica->arrivals;
    view->hurt_age = MIN((float)(replica->sync.local - replica->hurt_at) / FIXED_ONE, LONG_AGO);
    view->negative = view->hurt_age < NEGATIVE_TICKS || view->status.life == LIFE_DEAD;
    if (view->is_own) {
        view_own_body(replica, view);
    } else {
        view_watched_body(replica, view);
    }
    view->thing_count =
        tracks_look(&replica->tracks, CATEGORY_NONE, replica->sync.view, view->body.position, view->things);
    view_ghosts(replica, view);
}
