#include "client/core/replica.h"

#include "client/core/own_shots.h"

#include <math.h>
#include <string.h>

/* A correction is spread over about this many ticks, unless it is so large that gliding would look wrong. */
#define SMOOTHING_TICKS 6
#define SMOOTHING_LIMIT FIXED_ONE

/* Ticks missed in a stall are filled as the server fills them, but for this many at the end. */
#define FRESH_TICKS 4

#define WALK_WRAP 1024.0F

void replica_start(Replica *replica, const Welcome *welcome, Micros round_trip) {
    snapshot_history_clear(&replica->history);
    replica->own_id = welcome->id;
    replica->first_round_trip = round_trip;
    replica->has_snapshot = false;
    replica->sync.newest_snapshot = welcome->tick;
}

void replica_free(Replica *replica) {
    snapshot_history_clear(&replica->history);
    tracks_clear(&replica->tracks);
    maze_destroy(replica->maze);
}

static const VaultDoors *find_doors(const void *owner, Cell sector) {
    const VaultDoors *doors = &((const Replica *)owner)->snapshot.head.doors[snapshot_vault_index(sector)];
    return cell_equal(doors->sector, sector) ? doors : NULL;
}

Terrain replica_terrain(const Replica *replica, Tick tick) {
    return (Terrain){replica->maze, find_doors, replica, tick};
}

GhostState replica_ghost_state(const Replica *replica, const Ghost *ghost, Tick tick) {
    /* Ghosts have the highest ids, so they come last. */
    const Snapshot *snapshot = &replica->snapshot;
    for (size_t i = snapshot->head.entity_count;
         i-- > 0 && snapshot->entities[i].id >= ghost_entity_id(ghost);) {
        if (snapshot->entities[i].id == ghost_entity_id(ghost)) {
            return ghost_state_at(entity_ghost_state(&snapshot->entities[i], tick), tick);
        }
    }
    return ghost_undisturbed(ghost, replica_status(replica)->mode);
}

Tick replica_shown_tick(const Replica *replica) {
    for (size_t i = 0; i < GLIMPSES_KEPT; i++) {
        if (moment_of_tick(replica->glimpses[i].tick) <= replica->sync.view) {
            return replica->glimpses[i].tick;
        }
    }
    return 0;
}

static bool is_same_maze(MazeDesc a, MazeDesc b) {
    return a.seed == b.seed && a.density_x == b.density_x && a.density_y == b.density_y;
}

/* The view has jumped, so nothing from before may be blended with what follows. */
static void arrive(Replica *replica) {
    const Status *status = replica_status(replica);
    if (!replica->maze || !is_same_maze(maze_desc(replica->maze), status->maze)) {
        maze_destroy(replica->maze);
        replica->maze = maze_create(status->maze, MAZE_VIEWER_SECTORS);
        tracks_clear(&replica->tracks);
    }
    for (size_t i = 0; i < GLIMPSES_KEPT; i++) {
        replica->glimpses[i].body = status->body;
    }
    replica->wish.heading = status->vitals.placed_heading;
    replica->error = (Offset){0};
    replica->shot.age = LONG_AGO;
    replica->shot_tick = 0;
    replica->arrivals++;
}

static void begin(Replica *replica, Micros now) {
    const SnapshotHead *head = &replica->snapshot.head;
    sync_start(&replica->sync, head->tick, replica->first_round_trip, now);
    prediction_start(&replica->prediction, head->tick, head->status.body);
    replica->prediction.stats = head->status.stats;
    tracks_clear(&replica->tracks);
    memset(replica->glimpses, 0, sizeof replica->glimpses);
    memset(replica->open_shots, 0, sizeof replica->open_shots);
    replica->next_packet = replica->newest_arrived = 0;
    replica->hurt_at = INT64_MIN / 2;
    replica->has_snapshot = true;
    arrive(replica);
}

static void reconcile(Replica *replica, const SnapshotHead *before, ClientCounts *counts) {
    const SnapshotHead *head = &replica->snapshot.head;
    const Status *status = &head->status;
    bool arrived = status->subject != before->status.subject ||
                   !is_same_maze(status->maze, before->status.maze) ||
                   status->vitals.placements != before->status.vitals.placements;
    if (arrived) {
        arrive(replica);
    }
    replica->prediction.stats = status->stats;
    bool changed = arrived || memcmp(&status->stats, &before->status.stats, sizeof status->stats) != 0 ||
                   status->life != before->status.life ||
                   status->vitals.fall_tick != before->status.vitals.fall_tick;
    for (size_t i = 0; i < SNAPSHOT_VAULTS; i++) {
        changed |= head->doors[i].opening_tick != before->doors[i].opening_tick;
    }
    Offset moved = prediction_confirm(&replica->prediction, head->tick, status->body,
                                      replica_terrain(replica, 0), replica_acts_until(replica), changed);
    if (!arrived && replica_is_own(replica) && (moved.x != 0 || moved.y != 0)) {
        counts->corrections++;
        Offset error = {replica->error.x - moved.x, replica->error.y - moved.y};
        replica->error = offset_square(error) < fixed_square(SMOOTHING_LIMIT) ? error : (Offset){0};
    }
    if (status->vitals.hurt.tick != before->status.vitals.hurt.tick &&
        status->subject == before->status.subject) {
        replica->hurt_at = replica->sync.local;
    }
    if (replica_is_own(replica)) {
        own_shots_judge(replica, before->status.vitals.shot_tick, counts);
    }
}

static void count_snapshot(const Replica *replica, ClientCounts *counts) {
    const Snapshot *snapshot = &replica->snapshot;
    Position here = snapshot->head.status.body.position;
    counts->snapshots_used++;
    counts->alive += replica_is_alive(replica);
    for (size_t i = 0; i < snapshot->head.entity_count; i++) {
        /* Only mates are listed when out of view or dead. */
        const Entity *entity = &snapshot->entities[i];
        counts->players_in_view +=
            thing_is(entity->look.kind, CATEGORY_PLAYER) &&
            (!entity->look.is_mate || (entity->look.pose != POSE_SPENT &&
                                       position_within(here, entity_position(entity, here), VIEW_DISTANCE)));
    }
}

bool replica_take_snapshot(Replica *replica, const uint8_t *bytes, size_t size, Micros now,
                           ClientCounts *counts) {
    Snapshot snapshot;
    SnapshotResult result =
        snapshot_read(&replica->history, &snapshot, replica->sync.newest_snapshot, bytes, size);
    counts->snapshots++;
    if (result != SNAPSHOT_READ) {
        sync_note_snapshot(&replica->sync, NULL);
        return result == SNAPSHOT_OVERTAKEN;
    }
    SnapshotHead before = replica->snapshot.head;
    replica->snapshot.head = snapshot.head;
    memcpy(replica->snapshot.entities, snapshot.entities, snapshot.head.entity_count * sizeof(Entity));
    if (replica->has_snapshot) {
        sync_note_snapshot(&replica->sync, &snapshot.head);
        reconcile(replica, &before, counts);
        replica->is_fresh = true;
    } else {
        begin(replica, now);
    }
    replica->newest_arrived = MAX(replica->newest_arrived, snapshot.head.input_tick);
    memmove(replica->glimpses + 1, replica->glimpses, (GLIMPSES_KEPT - 1) * sizeof(Glimpse));
    replica->glimpses[0] = (Glimpse){snapshot.head.tick, snapshot.head.status.body};
    tracks_add_snapshot(&replica->tracks, &replica->snapshot, replica->sync.view);
    count_snapshot(replica, counts);
    return true;
}

static void take_controls(Replica *replica, Controls controls) {
    Input *wish = &replica->wish;
    bool alive = replica_is_alive(replica);
    if (replica_is_own(replica) && replica_status(replica)->life <= LIFE_FALLEN) {
        wish->heading = (Angle)(wish->heading + (uint32_t)controls.turn);
        wish->pitch = (int8_t)CLAMP(controls.pitch, -PITCH_LIMIT, PITCH_LIMIT);
    }
    wish->forward = (int8_t)(alive ? CLAMP(controls.forward, -INPUT_STRIDE, INPUT_STRIDE) : 0);
    wish->strafe = (int8_t)(alive ? CLAMP(controls.strafe, -INPUT_STRIDE, INPUT_STRIDE) : 0);
    wish->fire = alive && (wish->fire || controls.fire);
    wish->reload = alive && (wish->reload || controls.reload);
}

static void make_input(Replica *replica, Input input, ClientCounts *counts) {
    Prediction *prediction = &replica->prediction;
    bool fired = prediction_step(prediction, input, replica_terrain(replica, 0), replica_acts_until(replica));
    /* Only a shot that happens here is asked of the server, so that both fire in the same ticks. */
    Input *made = prediction_input(prediction, prediction->newest);
    Tick lag = prediction->newest - moment_tick(replica->sync.view + FIXED_ONE / 2);
    made->fire = fired;
    made->view_lag = (uint8_t)(fired ? CLAMP(lag, 0, REWIND_MAX_TICKS) : 0);
    if (fired) {
        own_shots_note(replica, counts);
    }
}

static void fade(Replica *replica, Moment elapsed) {
    float ticks = (float)elapsed / FIXED_ONE;
    if (replica->error.x != 0 || replica->error.y != 0) {
        replica->error = offset_scale(replica->error, (Fixed)(expf(-ticks / SMOOTHING_TICKS) * FIXED_ONE));
    }
    Offset velocity = prediction_body(&replica->prediction)->velocity;
    float speed = sqrtf((float)offset_square(velocity)) / FIXED_ONE;
    replica->walked = fmodf(replica->walked + speed * ticks, WALK_WRAP);
}

void replica_advance(Replica *replica, Micros now, Controls controls, ClientCounts *counts) {
    Moment before = replica->sync.local;
    sync_advance(&replica->sync, now, replica->is_fresh);
    replica->is_fresh = false;
    fade(replica, replica->sync.local - before);
    take_controls(replica, controls);

    Prediction *prediction = &replica->prediction;
    Tick due = MAX(moment_tick(replica->sync.input), prediction->confirmed);
    if (due < prediction->newest) {
        /* The clock has jumped back, as the server lost time. */
        prediction->newest = replica->newest_arrived = replica->next_packet = due;
    }
    if (due == prediction->newest) {
        return;
    }
    while (prediction->newest < due && !prediction_is_full(prediction)) {
        bool is_missed = due - prediction->newest > FRESH_TICKS;
        make_input(replica, is_missed ? prediction_repeat(prediction) : replica->wish, counts);
    }
    replica->wish.fire = replica->wish.reload = false;
}

bool replica_make_packet(Replica *replica, Micros now, InputPacket *packet) {
    Prediction *prediction = &replica->prediction;
    Tick clock = moment_tick(replica->sync.input);
    if (clock < replica->next_packet) {
        return false;
    }
    replica->next_packet = MAX(replica->next_packet + TICKS_PER_PACKET, clock + 1);
    /* Whatever is older than the newest snapshot is too late already. */
    Tick unsent = prediction->newest - MAX(replica->newest_arrived, prediction->confirmed);
    *packet = (InputPacket){.acknowledged = prediction->confirmed,
                            .newest = prediction->newest,
                            .count = (uint8_t)CLAMP(unsent, 1, PACKET_MAX_INPUTS)};
    /* Of those still on their way, the ones that could land in time are all that is worth repeating. */
    packet->count = (uint8_t)CLAMP(sync_useful_inputs(&replica->sync), 1, packet->count);
    for (size_t i = 0; i < packet->count; i++) {
        packet->inputs[i] = *prediction_input(prediction, packet->newest - packet->count + 1 + (Tick)i);
    }
    sync_note_sent(&replica->sync, packet->newest, now);
    return true;
}
